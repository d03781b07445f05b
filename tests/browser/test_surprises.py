"""Nothing costly happens unasked, and what is undone can be redone."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import before_a_sale_between_presidents, of_type
from wight import GameFile

pytestmark = [pytest.mark.browser, pytest.mark.slow]
GAME = "random-0022"


def declines(visitor, action):
    """Does something that must ask first, says no, and gives the question."""
    visitor.agrees, asked = False, len(visitor.questions)
    action()
    visitor.wait_until(lambda: len(visitor.questions) > asked, "a question")
    visitor.agrees = True
    return visitor.questions[-1]


def test_a_train_that_rusts_others_says_so_and_asks_first(games, visit):
    game, command = games.at(GAME, lambda _, command: command["type"] == "buy_train" and command["train"] == "4+2")
    host = visit(game.link())
    buy, before = host.turn.get_by_role("button", name=f"{command['train']} from the depot"), host.version
    expect(host.turn.locator(".effects.serious").first).to_contain_text("rust")
    assert "rust" in declines(host, buy.click)
    assert game.read()["version"] == before
    host.press(buy)
    assert game.last_command() == command


def test_laying_no_track_is_not_blamed_for_a_price_that_falls_anyway(games, visit):
    def has_no_train(state, _):
        turn = state["to_act"]
        return turn["step"] == "track" and not state["corporations"][turn["corporation"]]["trains"]

    host = visit(games.at("worked-example", has_no_train)[0].link())
    expect(host.button("Lay no track")).to_be_visible()
    expect(host.turn).not_to_contain_text("price falls")
    host.press(host.button("Lay no track"))
    expect(host.log).to_contain_text("price falls")


def test_taking_a_rivals_train_under_the_sites_rules_asks_first(games, visit):
    file, command = before_a_sale_between_presidents(GAME)
    host = visit(games.imported(GameFile(file.players, [*file.options, "site_rules"], 1, file.commands)).link())
    host.page.get_by_text("Buy from another corporation").click()
    sale = host.turn.get_by_role("listitem").filter(has_text=f"{command['train']} from {command['seller']}")
    sale.get_by_role("spinbutton").fill(str(command["price"]))
    question = declines(host, sale.get_by_role("button", name="Buy").click)
    assert f"£{command['price']}. The seller's president is not asked." in question


def test_handing_a_seat_to_a_bot_asks_first(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    who = host.open_tab("Seats").get_by_label("Who plays").first
    assert "Ann's seat" in declines(host, lambda: who.select_option("bot:greedy"))
    expect(who).to_have_value("here")
    assert game.read()["seats"][0]["bot"] is None


def test_redo_brings_back_every_undo(games, visit):
    game = games.new("Ann", "Bob")
    for amount in (5, 10, 15):
        game.play({"type": "bid", "amount": amount})
    host, state = visit(game.link()), game.read()["state"]
    for name in ("Undo", "Undo", "Undo", "Redo", "Redo", "Redo"):
        host.press(host.button(name))
    expect(host.button("Redo")).to_be_disabled()
    assert game.read()["state"] == state


def test_a_host_who_plays_by_a_seats_token_redoes_their_rewind(games, visit):
    game = games.new("Ann", "Bob")
    for amount in (5, 10, 15):
        game.play({"type": "bid", "amount": amount})
    ann, state = visit(game.link("Ann")), game.read()["state"]
    expect(ann.heading).to_contain_text("Waiting for Bob")
    ann.page.goto(ann.page.url.partition("#")[0] + game.link())
    expect(ann.turn).to_contain_text("You are Ann, and the host.")
    ann.press(ann.button("Look at move 1", exact=True))
    ann.button("Rewind to here").click()
    expect(ann.log).to_contain_text("The host undid “Bob bids £10” and 1 later move.")
    ann.press(ann.button("Redo"))
    assert game.read()["state"] == state


def test_an_order_says_when_it_lapses_and_that_it_has(games, visit):
    game, command = games.at(GAME, of_type("sell_shares"))
    now = game.read()
    name = next(player for player in now["players"] if player != now["state"]["to_act"]["player"])
    rival = visit(game.link(name))
    expect(rival.open_tab("Orders")).to_contain_text("Lapses when the stock round ends")
    rival.page.get_by_label("Sit out this stock round").check()
    rival.wait_until(lambda: game.orders(name)["pass_stock_round"], "the order to be stored")
    game.play(command)
    lapsed = f"Your order “Sit out this stock round” has lapsed. {now['state']['to_act']['player']} sells"
    expect(rival.turn.get_by_role("status")).to_contain_text(lapsed)
    expect(rival.page.get_by_label("Sit out this stock round")).not_to_be_checked()
