"""Every screen is legible, in light and in dark. A new tab is found by itself; any other screen needs a `@screen`."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import before_a_sale_between_presidents, of_type, recorded_whole
from tests.browser.legibility import faint_controls, faults, needs_axe
from tests.browser.reviews import reviewing
from tests.browser.visitor import DESKTOP, PHONE

pytestmark = [pytest.mark.browser, pytest.mark.slow]
GAME = "random-0022"
SCREENS = []


def screen(show):
    """`show(games, visit)` yields the visitor each time that there is something new to look at."""
    SCREENS.append(show)
    return show


def settled(visitor):
    expect(visitor.page.locator(".map[aria-busy=false] .board")).to_be_visible()
    expect(visitor.page.locator(".turn .body, [role=tabpanel]").get_by_text("…")).to_have_count(0)
    return visitor


@screen
def home(games, visit):
    visitor = visit()
    expect(visitor.button("Start the game")).to_be_visible()
    yield visitor


@screen
def a_players_home_and_lobby(games, visit):
    ann = visit(games.new("Ann", "Bob", name="Friday").link("Ann"))
    expect(ann.heading).to_contain_text("Your turn")
    ann.page.get_by_role("link", name="all games").click()
    ann.button("Sign in on another device").click()
    expect(ann.page.locator(".qr svg")).to_be_visible()
    ann.button("Get a recovery code").click()
    expect(ann.page.locator("code.recovery")).to_be_visible()
    for summary in ann.page.locator("summary").all():
        summary.click()
    ann.button("Find players").click()
    yield ann
    ann.page.get_by_label("Your name", exact=True).fill("Ann")
    ann.button("Open the lobby").click()
    expect(ann.page.get_by_role("list", name="Seats")).to_be_visible()
    yield ann


@screen
def a_rated_result_a_profile_and_the_ladder(games, visit):
    visitor = visit(f"#game={games.rated('Ann', 'Bob')}")
    expect(visitor.page.get_by_role("region", name="New ratings")).to_be_visible()
    yield settled(visitor)
    visitor.turn.get_by_role("link", name="Ann").click()
    expect(visitor.page.get_by_text("Rated games")).to_be_visible()
    yield visitor
    visitor.page.get_by_role("link", name="Ladder").click()
    expect(visitor.page.get_by_role("region", name="Ladder")).to_be_visible()
    yield visitor


@screen
def a_host_moving_for_a_friend(games, visit):
    ann = visit()
    ann.name_players("Ann", "Bob")
    ann.page.get_by_label("Who is player 2").select_option(label="Joins by a link")
    ann.button("Start the game").click()
    ann.page.get_by_label("Message").fill("Good luck")
    ann.button("Send", exact=True).click()
    for name in ("Bid", "Undo", "Redo"):
        ann.press(ann.button(name, exact=True))
    ann.button("Move for Bob").click()
    expect(ann.heading).to_contain_text("as host")
    yield ann


@screen
def a_tile_on_trial(games, visit):
    game, command = games.at(GAME, lambda _, command: command.get("tile") == "757")
    host = visit(game.link())
    host.on_map(command["hex"]).click()
    yield settled(host)


@screen
def drawing_on_a_phone(games, visit):
    game, _ = games.at(GAME, lambda _, command: len(command.get("routes", ())) > 1)
    host = visit(game.link(), PHONE)
    host.button("Change these routes").tap()
    host.button("Clear").tap()
    yield settled(host)


@screen
def a_token_on_trial_on_a_phone(games, visit):
    game, command = games.at("worked-example", of_type("place_token"))
    host = visit(game.link(), PHONE)
    host.on_map(command["stop"]).tap()
    yield settled(host)


@screen
def consent(games, visit):
    file, command = before_a_sale_between_presidents(GAME)
    game = games.imported(file)
    game.play(command)
    yield settled(visit(game.link()))


@screen
def the_end(games, visit):
    yield settled(visit(games.imported(recorded_whole("random-0009")).link()))


@screen
def learning(games, visit):
    host = reviewing(games, visit, DESKTOP)
    host.press(host.button("Look at the position").nth(2))
    host.button("Advice").click()
    expect(host.page.get_by_role("region", name="Advice")).to_contain_text("estimates")
    host.button("Fork from here").click()
    host.panel.get_by_role("slider").press("Home")
    yield settled(host)
    host.button("Start the fork").click()
    expect(host.page.locator(".forked")).to_be_visible()
    host.button("go to…").click()
    yield host


@needs_axe
@pytest.mark.parametrize("show", SCREENS, ids=lambda show: show.__name__)
def test_a_screen_is_legible(games, visit, show):
    found = {fault for visitor in show(games, visit) for fault in faults(visitor.page)}
    assert not found, "\n".join(sorted(found))


@needs_axe
@pytest.mark.parametrize(
    "step", ["bid", "choose", "trade", "home_tile", "discard", "track", "token", "run", "dividend", "trains"]
)
def test_a_step_is_legible(games, visit, step):
    def is_wanted(state, _):
        return state["to_act"]["step"] == step and (step != "trade" or state["phase"] > 4)

    game, _ = games.at(GAME, is_wanted)
    found = faults(settled(visit(game.link(game.read()["state"]["to_act"]["player"]))).page)
    assert not found, "\n".join(found)


@needs_axe
def test_each_tab_is_legible(games, visit):
    game, _ = games.at(GAME, lambda state, command: state["phase"] > 3 and command["type"] == "buy_train")
    host, found = settled(visit(game.link())), []
    for name in host.page.get_by_role("tab").all_inner_texts():
        host.open_tab(name)
        found += [f"{name}, {fault}" for fault in faults(settled(host).page, "[role=tabpanel]")]
    assert not found, "\n".join(found)


def test_a_button_that_goes_blank_under_the_mouse_is_found(games, visit):
    game, _ = games.at("worked-example", of_type("dividend"))
    page = settled(visit(game.link())).page
    page.evaluate("document.styleSheets[0].insertRule('.primary:hover { background: var(--sunken) !important }')")
    assert {fault.split(",")[0] for fault in faint_controls(page)} == {"hovered"}
