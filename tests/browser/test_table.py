"""People at a table: links, seats, names, and connections that fail."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.harness.service import Service

pytestmark = pytest.mark.browser
slow = pytest.mark.slow
MARKUP = "<img src=x onerror=alert(1)>"
TABS = ("Companies", "Market", "Trains and tiles", "Chart", "Forecast", "Orders", "Seats", "Game")


def test_two_browsers_at_one_table_see_each_others_moves(visit):
    ann = visit()
    ann.page.get_by_label("Who is player 2").select_option(label="Joins by a link")
    ann.button("Start the game").click()
    bob = visit(ann.page.get_by_role("textbox", name="Invitation for Bob").input_value(), PHONE)
    expect(bob.heading).to_contain_text("Waiting for Ann")
    expect(bob.turn.locator("[data-command]")).to_have_count(0)
    assert "token" not in bob.page.url

    ann.press(ann.button("Bid", exact=True))
    expect(ann.heading).to_contain_text("Waiting for Bob")
    expect(bob.heading).to_contain_text("Your turn, Bob")
    expect(bob.page).to_have_title("● Your turn · 1860")
    bob.page.reload()
    bob.press(bob.button("Pass"))
    expect(ann.heading).to_contain_text("Choose what to take")
    expect(ann.log).to_contain_text("Bob passe")


@slow
def test_names_stay_text(visit):
    host = visit()
    for seat, name in enumerate((MARKUP, "__proto__"), 1):
        host.page.get_by_label(f"Name of player {seat}").fill(name)
        host.page.get_by_label(f"Who is player {seat}").select_option(label="Plays at this screen")
    host.button("Start the game").click()
    expect(host.heading).to_contain_text(f"Your turn, {MARKUP}")
    host.press(host.button("Bid", exact=True))
    expect(host.heading).to_contain_text("Your turn, __proto__")
    host.press(host.button("Pass"))
    expect(host.log).to_contain_text(MARKUP)
    for tab in ("Companies", "Chart", "Orders", "Seats"):
        expect(host.open_tab(tab)).to_contain_text(MARKUP)
        expect(host.page.locator("main img")).to_have_count(0)
    host.page.get_by_role("link", name="all games").click()
    expect(host.page.get_by_role("link", name=MARKUP)).to_be_visible()


@slow
def test_the_lobby_shows_a_refusal_and_keeps_what_was_typed(visit):
    host = visit()
    host.tolerate("422")
    host.page.get_by_label("Name of player 2").fill("Ann")
    host.page.get_by_text("Optional rules").click()
    host.page.get_by_label("Two player map").check()
    host.button("Start the game").click()
    expect(host.page.get_by_role("alert")).to_have_text("Two players are called 'Ann'.")
    host.page.get_by_label("Name of player 2").fill("Zoë")
    host.button("Start the game").click()
    expect(host.page.locator("[data-hex=B4]")).to_be_attached()
    expect(host.page.locator("[data-hex=A5]")).to_have_count(0)


@slow
def test_the_lobby_asks_for_an_api_key_when_the_server_wants_one(visit, tmp_path):
    secret = "a-secret-of-a-decent-length"
    with Service(tmp_path, api_keys=f"club:{secret}") as service:
        host = visit(service.url)
        host.tolerate("401")
        host.button("Start the game").click()
        host.page.get_by_label("API key").fill(secret)
        host.button("Start the game").click()
        expect(host.heading).to_contain_text("Your turn, Ann")
        host.page.close()


@slow
def test_a_move_that_came_too_late_shows_the_refusal_and_the_new_position(games, visit):
    game = games.new("Ann", "Bob")
    ann = visit()
    ann.tolerate("409")
    ann.page.route("**/games/*?after=*", lambda _: None)
    ann.page.goto(ann.page.url + game.link("Ann"))
    expect(ann.heading).to_contain_text("Your turn")
    game.play({"type": "bid", "amount": 20})
    with ann.page.expect_response("**/commands*") as refusal:
        ann.button("Pass").click()
    expect(ann.turn.get_by_role("alert")).to_contain_text(refusal.value.json()["detail"])
    expect(ann.heading).to_contain_text("Waiting for Bob")


@slow
def test_a_move_made_without_a_connection_goes_through_when_it_is_back(games, visit):
    game = games.new("Ann", "Bob")
    ann = visit(game.link("Ann"))
    ann.tolerate("net::ERR_")
    expect(ann.page.locator(".map[aria-busy=false]")).to_be_visible()
    ann.page.context.set_offline(True)
    ann.button("Bid", exact=True).click()
    expect(ann.page.get_by_role("alert")).to_contain_text("cannot be reached")
    ann.page.context.set_offline(False)
    expect(ann.heading).to_contain_text("Waiting for Bob")
    game.play({"type": "bid", "amount": 50})
    expect(ann.turn).to_contain_text("Bob has bid £50")
    expect(ann.page.get_by_role("alert")).to_have_count(0)


@slow
def test_a_move_whose_answer_is_lost_is_made_once(games, visit):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    game = games.new("Ann", "Bob")
    host = visit(game.link())
    host.tolerate("net::ERR_")
    host.page.route("**/commands*", lose_the_answer, times=1)
    host.press(host.button("Pass"))
    assert (game.read()["version"], len(host.errors)) == (1, 1)
    expect(host.page.get_by_role("alert")).to_have_count(0)


@slow
def test_a_double_click_makes_one_move(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    host.press(host.button("Pass"))
    host.button("Pass").dispatch_event("click", {"detail": 2})
    host.press(host.button("Bid", exact=True))
    assert (game.read()["version"], game.last_command()["type"]) == (2, "bid")


@slow
def test_the_host_renames_a_seat_replaces_its_link_and_hands_it_to_a_bot(games, visit):
    game = games.new("Ann", "Bob")
    host, bob = visit(game.link()), visit(game.link("Bob"))
    bob.tolerate("401")
    expect(bob.heading).to_contain_text("Waiting for Ann")
    seat = host.open_tab("Seats").get_by_role("group").nth(1)
    seat.get_by_label("Name shown").fill("Robert")
    seat.get_by_role("button", name="Rename").click()
    expect(host.page.locator("main[aria-busy=false] .players")).to_contain_text("Robert")
    seat.get_by_role("button", name="New link").click()
    expect(seat.get_by_role("textbox", name="Link for Robert")).to_be_visible()
    expect(host.page.locator("main[aria-busy=false]")).to_be_visible()
    host.press(host.button("Bid", exact=True))
    expect(bob.turn.get_by_role("alert")).to_contain_text("has been replaced")
    seat.get_by_label("Who plays").select_option(label="Bot: greedy")
    expect(host.heading).to_contain_text("Your turn, Ann")


@slow
def test_the_host_abandons_and_deletes_a_game(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    host.tolerate("404")
    host.open_tab("Game").get_by_role("button", name="Abandon").click()
    expect(host.page.locator("main[aria-busy=false] #turn-heading")).to_contain_text("abandoned")
    host.button("Delete the game").click()
    expect(host.button("Start the game")).to_be_visible()
    expect(host.page.get_by_text("Your games")).to_have_count(0)
    latecomer = visit(f"#game={game.id}")
    latecomer.tolerate("404")
    expect(latecomer.page.get_by_role("link", name="Back to the start")).to_be_visible()


@slow
def test_the_keyboard_keeps_its_place_from_move_to_move(games, visit):
    game, _ = games.at("random-0022", lambda _, command: command.get("tile") == "757")
    host = visit(game.link())
    host.turn.get_by_role("button", name="J6 Brading").press("Enter")
    expect(host.heading).to_be_focused()
    host.page.keyboard.press("r")
    expect(host.button("Turn 2/2")).to_be_visible()
    with host.moving():
        host.button("Lay tile").press("Enter")
    expect(host.heading).to_be_focused()
    with host.moving():
        host.page.keyboard.press("Control+z")
    expect(host.heading).to_contain_text("lay track")
    host.page.get_by_role("tab", name="Companies").press("ArrowRight")
    expect(host.page.get_by_role("tabpanel", name="Market")).to_be_visible()


@slow
def test_on_a_phone_nothing_is_wider_than_the_screen_and_the_turn_is_always_in_sight(games, visit):
    game, _ = games.at("random-0009", lambda state, command: state["phase"] > 5 and command["type"] == "lay_tile")
    host = visit(game.link(), PHONE)
    expect(host.page.locator(".map .target").first).to_be_visible()
    for tab in TABS:
        host.open_tab(tab)
        expect(host.heading).to_be_in_viewport()
        assert host.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"], tab
