"""Advice and reviews, and their moves on the map."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.games import of_type
from tests.browser.reviews import BETTER_TILE, FILE, REASON, RUN, TILE, TOKEN, finish, review, reviewing
from tests.browser.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.browser


def ask_for_advice(visitor):
    """The rows on the page, and the moves that the server advised."""
    answers = []
    visitor.page.on("response", lambda response: "/jobs" in response.url and answers.append(response))
    visitor.button("Advice").click()
    advice = visitor.page.get_by_role("region", name="Advice")
    expect(advice).to_contain_text("estimates")
    jobs = (answer.json() for answer in reversed(answers))
    return advice.get_by_role("listitem"), next(job for job in jobs if job["type"] == "advice")["result"]["moves"]


def tile_on_map(visitor):
    """Its hex, and what it looks like."""
    trial = visitor.page.locator(".map .trial")
    return trial.get_attribute("data-place"), trial.locator(".turned").evaluate("tile => tile.outerHTML")


def test_an_advised_tile_is_on_the_map_while_pointed_at_and_is_played_with_a_click(games, visit):
    game, _ = games.at("worked-example", of_type("lay_tile"))
    host = visit(game.link())
    caption = host.page.locator(".map .caption")
    expect(host.button("Advice")).to_have_attribute("aria-expanded", "false")
    host.button("Tile 57,").click()
    own = tile_on_map(host)
    rows, moves = ask_for_advice(host)
    index, move = next((n, each) for n, each in enumerate(moves) if each["command"].get("tile", "57") != "57")
    row, command = rows.nth(index), move["command"]
    show, words = row.locator(".suggestion"), f"Tile {command['tile']} on J4 Ryde{move['reason']}"
    advised = command["hex"], show.locator(".turned").evaluate("tile => tile.outerHTML")
    assert f"rotate({60 * command['rotation']})" in advised[1]
    expect(row).to_have_text(re.compile(rf"\d+%± \d+\d*{re.escape(words)}Play"))

    show.hover()
    expect(caption).to_have_text(words)
    assert tile_on_map(host) == advised
    host.heading.hover()
    expect(caption).to_have_count(0)
    assert tile_on_map(host) == own

    row.get_by_role("button", name="Play").focus()
    host.page.keyboard.press("Shift+Tab")
    expect(caption).to_have_text(words)
    for back in ("Escape", "Control+z"):
        host.page.keyboard.press("Enter")
        expect(host.button("Lay tile", exact=True)).to_have_count(0)
        assert tile_on_map(host) == advised
        host.page.keyboard.press(back)
        expect(show).to_have_attribute("aria-pressed", "false")
        assert tile_on_map(host) == own

    host.press(row.get_by_role("button", name="Play"))
    assert game.last_command() == command
    expect(rows).to_have_count(0)


@pytest.mark.slow
def test_on_a_phone_a_tap_shows_an_advised_token_or_run(games, visit):
    game, command = games.at("worked-example", of_type("place_token"))
    host = visit(game.link(), PHONE)
    rows, _ = ask_for_advice(host)
    rows.locator(".suggestion", has_text=re.compile("^Place a token")).tap()
    token = host.page.locator(f".map.zoomed .trial[data-place='{command['stop']}']")
    expect(token).to_have_text("IOW")
    expect(token).to_be_in_viewport(ratio=0.99)
    with host.moving():
        host.button("Play this move").tap()
    assert game.last_command() == command

    for later in FILE.commands[TOKEN + 1 : RUN]:
        game.play(later)
    host.button("Draw routes").tap()
    expect(host.page.locator(".map .route")).to_have_count(0)
    rows, _ = ask_for_advice(host)
    rows.locator(".suggestion").first.tap()
    expect(host.page.locator(".map .route").first).to_be_in_viewport()
    host.button("Back to your own move").tap()
    expect(host.page.locator(".map .route")).to_have_count(0)


@pytest.mark.slow
def test_a_game_without_advice_offers_none(games, visit):
    ann = visit(games.new("Ann", "Bob", advice=False).link("Ann"))
    expect(ann.open_tab("Review")).to_contain_text("Advice is switched off")
    expect(ann.button("Advice")).to_have_count(0)


@pytest.mark.slow
def test_the_curve_marks_the_position_on_show_and_leads_to_any_other(games, visit):
    host = reviewing(games, visit, DESKTOP)
    curve, picker = host.panel.get_by_role("img", name="Estimated chance to win"), host.panel.get_by_role("slider")
    expect(curve.locator("polyline")).to_have_count(3)
    across = [point.split(",")[0] for point in curve.locator("polyline").first.get_attribute("points").split()]
    assert len(across) == len(FILE.commands) + 1

    def is_at(position):
        expect(host.page.locator("main.table")).to_have_attribute("data-version", str(position))
        expect(curve.locator(".here")).to_have_attribute("d", re.compile(f"^M{across[position]} "))

    expect(curve.locator(".here")).to_have_attribute("d", re.compile(f"^M{across[-1]} "))
    # As in Safari, which does not hold the page still when something above comes or goes, as the sheet of shares does.
    host.page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    picker.hover()
    top = picker.bounding_box()["y"]
    picker.click(position={"x": float(across[38]) * curve.evaluate("svg => svg.getScreenCTM().a"), "y": 30})
    is_at(38)
    assert picker.bounding_box()["y"] == pytest.approx(top, abs=2)
    for key in ("ArrowRight", "Enter"):
        picker.press(key)
    is_at(39)
    host.page.keyboard.press("]")
    is_at(40)
    curve.locator(".flag", has_text="2").click()
    is_at(TILE)
    expect(host.turn.get_by_role("region", name="Turning point")).to_contain_text(REASON)
    for key in ("End", "Enter"):
        picker.press(key)
    expect(host.heading).to_contain_text("Game over")


@pytest.mark.slow
def test_a_turning_point_shows_both_moves_and_says_whose_seat_a_new_try_has(games, visit):
    host = reviewing(games, visit, DESKTOP)
    bid, tile, token, run = (host.panel.locator(".turning-points li").nth(index) for index in range(4))
    expect(bid.locator(".suggestion")).to_have_text(["Played: 10% to winBid £10", "Better: 50% to winPass"])
    expect(bid).to_contain_text("It looks better by 40 points.")
    expect(tile).to_contain_text(f"{REASON} Playouts found it better by at least 40 points (± 6).")
    expect(tile.locator(".detail .trial")).to_have_count(2)
    expect(token.locator(".suggestion:has(.trial)")).to_contain_text("Better")
    expect(run.locator(".suggestion:has(.route)")).to_have_count(2)

    played, better = tile.locator(".suggestion").all()
    better.hover()
    expect(host.page.locator(".map .caption")).to_have_text(f"Tile {BETTER_TILE['tile']} on J4 Ryde{REASON}")
    expect(host.page.locator(".map [data-hex=J4][data-tile]")).to_have_count(0)
    looks = tile_on_map(host)
    host.press(played)
    assert host.version == TILE
    expect(host.page.locator(".map .trial")).to_be_in_viewport()
    expect(host.page.locator(".map .caption")).to_have_text("Tile 57 on J4 Ryde")
    assert tile_on_map(host) != looks
    on_show = host.turn.get_by_role("region", name="Turning point")
    on_show.get_by_role("button", name="Better").hover()
    expect(host.page.locator(".map .caption")).to_contain_text(REASON)
    assert tile_on_map(host) == looks

    player = review()["turning_points"][1]["player"]
    expect(on_show).to_contain_text(f"You get the seat of {player} in a new game")
    on_show.get_by_role("button", name=f"Try again as {player}").click()
    expect(host.heading).to_contain_text(f"Your turn, {player}")
    fork = games.get(f"games/{host.game_id}")
    assert (fork["version"], fork["forked_at"]) == (TILE, TILE)
    assert [seat["bot"] for seat in fork["seats"]] == [None if each == player else "expert" for each in FILE.players]


@pytest.mark.slow
def test_on_a_small_screen_a_review_opens_in_sight_at_full_size_and_leaves_a_way_back(games, visit):
    host = reviewing(games, visit, {"viewport": {"width": 375, "height": 553}})
    curve = host.panel.get_by_role("img", name="Estimated chance to win")
    for size in (None, {"width": 844, "height": 340}, {"width": 1280, "height": 800}):
        if size:
            host.page.set_viewport_size(size)
            host.press(host.button("Back to the present"))
            host.button("Review the game").click()
        expect(curve).to_be_in_viewport(ratio=0.6)
        assert curve.evaluate("(svg) => svg.getScreenCTM().a") == pytest.approx(1, abs=0.1)
        host.press(host.button("Look at the position").nth(1))
        expect(host.page.locator(".map .trial")).to_be_in_viewport(ratio=0.99)
        expect(host.button("Back to the present")).to_be_in_viewport()
        host.button("Back to the review").click()
        expect(curve).to_be_in_viewport(ratio=0.6)


@pytest.mark.slow
def test_a_review_shows_its_progress_and_can_be_asked_for_again_after_a_failure(games, visit):
    """The second review is the server's own, of a game too short to need playouts."""
    game, held = games.new("Ann", "Bob"), []
    game.play({"type": "pass"})
    host = visit(finish(game).link())
    host.page.route("**/jobs", lambda route: route.fulfill(json={"id": "a", "status": "running", "progress": 0.4}))
    host.page.route("**/jobs/a?*", lambda route: held.append(route))
    expect(host.open_tab("Review").get_by_role("progressbar")).to_have_attribute("value", "0.4")
    host.wait_until(lambda: held, "the page to read the job")
    curve = {"chances": [{"Ann": 0.5, "Bob": 0.5}] * 2, "versions": [0, 1], "note": "Estimates."}
    held[0].fulfill(json={"id": "a", "type": "review", "status": "running", "progress": 0.5, "curve": curve})
    expect(host.panel.get_by_role("img", name="Estimated chance to win")).to_be_visible()
    expect(host.panel.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    host.wait_until(lambda: held[1:], "the page to read the job again")
    held[1].fulfill(json={"status": "failed", "error": {"message": "The worker died."}})
    expect(host.panel.get_by_role("alert")).to_have_text("The worker died.")
    host.page.unroute("**/jobs")
    host.button("Ask again").click()
    expect(host.panel.get_by_role("figure")).to_be_visible()
    expect(host.panel).to_contain_text("estimates")
    expect(host.panel.get_by_role("region", name="Points lost")).to_contain_text("Auction")
