"""Each kind of command, made by clicking, reaches the server as the player meant it."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import before_a_sale_between_presidents, of_type

pytestmark = pytest.mark.browser
GAME = "random-0022"


def test_an_auction_is_bid_in_passed_and_chosen_from(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    host.turn.get_by_role("spinbutton").fill("35")
    host.press(host.button("Bid", exact=True))
    assert game.last_command() == {"type": "bid", "amount": 35}
    expect(host.heading).to_contain_text("Moving for Bob as host")
    expect(host.turn).to_contain_text("Ann has bid £35")
    host.press(host.button("Pass"))
    host.company("IOW").get_by_role("combobox").select_option(label="Par £90")
    host.press(host.company("IOW").get_by_role("button", name="Start for £180"))
    assert game.last_command() == {"type": "par", "corporation": "IOW", "price": 90}


@pytest.mark.parametrize(
    ("fields", "label"),
    [
        ({"type": "buy_private"}, "Buy for £"),
        ({"type": "sell_private"}, "Sell for £"),
        ({"type": "exchange_private"}, "Exchange for a share"),
        ({"type": "buy_share", "source": "ipo"}, "Buy IPO £"),
        ({"type": "buy_share", "source": "market"}, "Buy market £"),
    ],
)
@pytest.mark.slow
def test_a_company_is_traded_by_its_button(games, visit, fields, label):
    game, command = games.at(GAME, lambda _, command: fields.items() <= command.items())
    host = visit(game.link())
    host.press(host.company(command.get("private") or command["corporation"]).get_by_role("button", name=label))
    assert game.last_command() == command


@pytest.mark.slow
def test_several_shares_are_sold_at_once(games, visit):
    game, command = games.at(GAME, lambda _, command: command.get("count", 0) > 1)
    host = visit(game.link())
    company = host.company(command["corporation"])
    company.get_by_role("combobox", name="to sell").select_option(label=str(command["count"]))
    host.press(company.get_by_role("button", name=f"Sell {command['count']} for £"))
    assert game.last_command() == command


def test_a_home_tile_needs_no_hex_to_be_picked(games, visit):
    game, command = games.at(GAME, lambda state, _: state["to_act"]["step"] == "home_tile")
    host = visit(game.link())
    expect(host.heading).to_contain_text("lay the home tile")
    host.press(host.button("Lay tile"))
    assert game.last_command()["hex"] == command["hex"]


def test_a_tile_is_picked_turned_on_the_map_and_laid_as_shown(games, visit):
    game, _ = games.at(GAME, lambda _, command: command.get("tile") == "757")
    host = visit(game.link())
    host.on_map("J6").click()
    host.button("Tile 762,").click()
    trial = host.page.locator(".map .trial .turned")
    expect(trial).to_have_attribute("transform", "rotate(120)")
    host.on_map("J6").click()
    expect(trial).to_have_attribute("transform", "rotate(300)")
    host.press(host.button("Lay tile"))
    assert game.last_command() == {"type": "lay_tile", "hex": "J6", "tile": "762", "rotation": 5}
    expect(host.page.locator("[data-hex=J6]")).to_have_attribute("data-tile", "762")


def test_a_token_is_placed_on_the_map(games, visit):
    game, command = games.at("worked-example", of_type("place_token"))
    host = visit(game.link())
    host.press(host.on_map(command["stop"]))
    assert game.last_command() == command
    expect(host.page.locator(f"[data-stop='{command['stop']}'] .token")).to_have_text("IOW")


@pytest.mark.parametrize(("kind", "label"), [("payout", "Pay"), ("withhold", "Withhold")])
@pytest.mark.slow
def test_revenue_is_paid_out_or_withheld(games, visit, kind, label):
    game, _ = games.at("worked-example", of_type("dividend"))
    host = visit(game.link())
    expect(host.turn).to_contain_text("The run earned £50")
    expect(host.page.locator(".map .route")).to_have_count(2)
    host.press(host.turn.get_by_role("button", name=label))
    assert game.last_command() == {"type": "dividend", "kind": kind}


@pytest.mark.parametrize("kind", ["buy_train", "discard_train"])
@pytest.mark.slow
def test_a_train_is_bought_from_the_depot_or_given_back(games, visit, kind):
    game, command = games.at(GAME, of_type(kind))
    host = visit(game.link())
    host.press(host.turn.get_by_role("button", name=command["train"]))
    assert game.last_command() == command


@pytest.mark.parametrize("answer", ["accept", "decline"])
@pytest.mark.slow
def test_another_president_is_asked_for_a_train_and_answers(games, visit, answer):
    file, command = before_a_sale_between_presidents(GAME)
    game = games.imported(file)
    state = game.read()["state"]
    buyer = visit(game.link(state["to_act"]["player"]))
    seller = visit(game.link(state["corporations"][command["seller"]]["president"]))
    buyer.page.get_by_text("Buy from another corporation").click()
    sale = buyer.turn.get_by_role("listitem").filter(has_text=f"{command['train']} from {command['seller']}")
    sale.get_by_role("spinbutton").fill(str(command["price"]))
    buyer.press(sale.get_by_role("button"))
    assert game.last_command() == command
    expect(buyer.heading).to_contain_text("Waiting for")
    expect(seller.turn).to_contain_text(f"offers £{command['price']} for the {command['train']}")
    seller.press(seller.turn.locator(f"[data-command={answer}]"))
    assert game.last_command() == {"type": answer}
