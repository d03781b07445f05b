"""People at a table: links, seats and names."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.harness.service import RunningService

pytestmark = pytest.mark.browser
MARKUP = "<img src=x onerror=alert(1)>"


def test_two_browsers_at_one_table_see_each_others_moves(visit):
    ann = visit()
    ann.name_players("Ann", "Bob")
    ann.page.get_by_label("Who is player 2").select_option(label="Joins by a link")
    ann.button("Start the game").click()
    bob = visit(ann.page.get_by_role("textbox", name="Invitation for Bob").input_value(), PHONE)
    expect(bob.heading).to_contain_text("Waiting for Ann")
    expect(bob.turn.locator("[data-command]")).to_have_count(0)
    assert "token" not in bob.page.url

    ann.press(ann.button("Bid", exact=True))
    expect(ann.heading).to_contain_text("Waiting for Bob")
    expect(bob.heading).to_contain_text("Your turn, Bob")
    expect(bob.page).to_have_title("● Your turn · Ann, Bob · 1860")
    bob.page.reload()
    bob.press(bob.button("Pass"))
    expect(ann.heading).to_contain_text("Choose what to take")
    expect(ann.log).to_contain_text("Bob passe")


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


@pytest.mark.slow
def test_the_lobby_shows_a_refusal_and_keeps_what_was_typed(visit):
    host = visit()
    host.tolerate("422")
    host.name_players("Ann", "Ann")
    host.page.get_by_text("Optional rules").click()
    host.page.get_by_label("Two-player map").check()
    host.button("Start the game").click()
    expect(host.page.get_by_role("alert")).to_have_text("Two players are called 'Ann'.")
    host.page.get_by_label("Name of player 2").fill("Zoë")
    host.button("Start the game").click()
    expect(host.page.locator("[data-hex=B4]")).to_be_attached()
    expect(host.page.locator("[data-hex=A5]")).to_have_count(0)


@pytest.mark.slow
def test_the_lobby_asks_for_an_api_key_when_the_server_wants_one(visit, tmp_path):
    secret = "a-secret-of-a-decent-length"
    with RunningService(tmp_path, api_keys=f"club:{secret}") as service:
        host = visit(service.url)
        host.tolerate("401")
        host.button("Start the game").click()
        host.page.get_by_label("API key").fill(secret)
        host.button("Start the game").click()
        expect(host.heading).to_contain_text("Your turn, Player 1")
        host.page.close()


def test_a_double_click_makes_one_move(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    host.press(host.button("Pass"))
    host.button("Pass").dispatch_event("click", {"detail": 2})
    host.press(host.button("Bid", exact=True))
    assert (game.read()["version"], game.last_command()["type"]) == (2, "bid")


@pytest.mark.slow
def test_the_host_renames_a_seat_replaces_its_link_and_hands_it_to_a_bot(games, visit):
    game = games.new("Ann", "Bob")
    host, bob = visit(game.link()), visit(game.link("Bob"))
    bob.tolerate("401", "403")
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
    seat.get_by_label("Who plays").select_option("bot:greedy")
    expect(host.heading).to_contain_text("Moving for Ann as host")


@pytest.mark.slow
def test_the_host_abandons_and_deletes_a_game(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    host.tolerate("404")
    host.open_tab("Game").get_by_role("button", name="Abandon").click()
    expect(host.page.locator("main[aria-busy=false] #turn-heading")).to_contain_text("abandoned")
    host.button("Delete the game").click()
    expect(host.button("Start the game")).to_be_visible()
    expect(host.page.get_by_role("heading", name="Your games")).to_have_count(0)
    latecomer = visit(f"#game={game.id}")
    latecomer.tolerate("404")
    expect(latecomer.page.get_by_role("link", name="Back to the start")).to_be_visible()
