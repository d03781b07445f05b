"""The whole position can be read at a glance."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.games import recorded_until, recorded_whole, replayed
from wight import GameFile, components

pytestmark = [pytest.mark.browser, pytest.mark.slow]
GAME = "random-0022"
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


def without_its_last_move(file):
    return GameFile(file.players, file.options, file.revision, file.commands[:-1])


def cells(row):
    return row.get_by_role("cell")


def test_a_stock_round_shows_every_holding_the_market_and_the_bank_at_once(games, visit):
    def crowded(state, _):
        halved = any(each["price"] and not each["trains"] for each in state["corporations"].values())
        return state["to_act"]["step"] == "trade" and len(state["market_order"]) >= 7 and halved

    game, _ = games.at("random-0012", crowded)
    state = game.read()["state"]
    page = visit(game.link(state["to_act"]["player"]), LAPTOP).page
    sheet = page.get_by_role("region", name="Corporations")
    expect(sheet.get_by_role("table")).to_be_in_viewport(ratio=0.999)
    expect(page.locator(".ledger .market")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("tablist")).to_be_in_viewport(ratio=1)
    expect(sheet.locator("tbody tr")).to_have_count(8)
    for row, id_ in enumerate(state["market_order"]):
        price, *held = cells(sheet.locator("tbody tr").nth(row)).all_inner_texts()
        corporation = state["corporations"][id_]
        half = "" if corporation["trains"] else f"½ £{corporation['price'] // 2} "
        assert price == f"{half}£{corporation['price']}"
        for text, (name, player) in zip(held, state["players"].items(), strict=False):
            assert text == f"{'★ ' * (name == corporation['president'])}{player['shares'].get(id_, '')}"
    cash = sum(player["cash"] for player in state["players"].values())
    expect(page.locator(".commons")).to_contain_text(f"Bank£{10_000 - cash:,}")
    counts = [f"{player['certificates']}/{state['certificate_limit']} certs" for player in state["players"].values()]
    expect(page.locator(".players .purse")).to_contain_text(counts)

    market = page.locator(".market ol li")
    first, second, third = (market.nth(n).bounding_box() for n in range(3))
    assert first["y"] == third["y"] < second["y"]
    assert first["x"] < second["x"] < third["x"] < second["x"] + second["width"]
    expect(market.first).to_have_attribute("title", "Bankruptcy")
    expect(market.last).to_have_attribute("title", "The game ends")


def test_the_ferry_and_the_phases_are_explained(games, visit):
    host = visit(games.new("Ann", "Bob").link())
    expect(host.panel).to_contain_text("Buying it closes all other privates")
    expect(host.open_tab("Trains and tiles").locator(".phases li")).to_contain_text(
        ["Green tiles", "2+1 trains rust", "Fishbourne Ferry", "certificate limit is lifted", "Southern Railway"]
    )


def test_each_players_dividend_is_shown_before_it_is_paid(games, visit):
    file, command = recorded_until(GAME, lambda state, command: state["phase"] > 4 and command.get("kind") == "payout")
    position = replayed(file)
    share, corporation = position.view()["earnings"]["revenue"] // 10, position.corporation
    host = visit(games.imported(file).link())
    row = host.turn.get_by_role("region", name="Dividends").get_by_role("row", name="Dividend")
    expect(cells(row)).to_have_text([f"£{share * position.shares(each, corporation)}" for each in position.players])
    position.apply(command)
    expect(host.button("Pay out")).to_contain_text(f"The price rises to £{position.price(corporation)}")
    expect(host.button("Withhold")).to_contain_text("The price falls to £")


def test_the_parts_of_each_final_score_add_up_to_it(games, visit):
    game = games.imported(recorded_whole("random-0009"))
    parts = visit(game.link()).turn.get_by_role("region", name="The parts of each score")
    expect(parts.get_by_role("row", name="Cash")).to_be_visible()
    rows = [cells(row).all_inner_texts() for row in parts.locator("tbody tr").all()]
    sums = [sum(int(each.strip("£–").replace(",", "") or 0) for each in column) for column in zip(*rows, strict=True)]
    assert sums == sorted(game.read()["state"]["result"]["scores"].values(), reverse=True)


def test_a_token_changes_its_look_when_its_corporation_goes_bankrupt(games, visit):
    def bankrupt(state):
        return [id_ for id_, each in state["corporations"].items() if "bankrupt" in each["status"] and each["tokens"]]

    file, _ = recorded_until("random-0002", lambda state, _: bankrupt(state))
    (corporation,) = bankrupt(replayed(file).view())
    game = games.imported(without_its_last_move(file))
    token = visit(game.link()).page.locator(f".map .token[data-corporation='{corporation}']").first
    expect(token).to_have_class("token")
    game.play(file.commands[-1])
    expect(token).to_have_class("token bankrupt")


@pytest.mark.parametrize("cities", [1, 2])
def test_a_tile_on_trial_has_its_tokens_where_they_will_be(games, visit, cities):
    tiles = components()["tiles"]

    def covers_a_token(state, command):
        if command["type"] != "lay_tile" or state["to_act"]["step"] != "track":
            return False
        tokened = {stop.split("-")[0] for each in state["corporations"].values() for stop in each["tokens"]}
        return command["hex"] in tokened and sum("slots" in stop for stop in tiles[command["tile"]]["stops"]) == cities

    game, command = games.at("random-0009", covers_a_token)
    host = visit(game.link())
    host.on_map(command["hex"]).click()
    expect(host.page.locator(".trial .token").first).to_be_visible()
    tried = host.page.locator(".trial .stop.city").all_text_contents()
    host.press(host.turn.locator("[data-command=lay_tile]"))
    laid = host.page.locator(f"[data-hex={command['hex']}][data-tile='{game.last_command()['tile']}'] .stop.city")
    expect(laid).to_have_text(tried)


def test_newports_two_cities_have_names_of_their_own(games, visit):
    def reaches_both(state, command):
        return {"G5-0", "G5-1"} <= {stop for route in command.get("routes", ()) for stop in route["path"]}

    game, _ = games.at("random-0009", reaches_both)
    host = visit(game.link())
    host.button("Draw routes").click()
    expect(host.on_map("G5-0")).to_have_accessible_name(re.compile("^Newport north"))
    expect(host.on_map("G5-1")).to_have_accessible_name(re.compile("^Newport south"))


def test_no_forecast_is_shown_for_an_earlier_position(games, visit):
    game, command = games.at(GAME, lambda state, command: state["phase"] > 3 and command["type"] == "buy_share")
    watcher, held = visit(f"#game={game.id}"), []
    scores = watcher.open_tab("Forecast").get_by_role("region", name="Forecast scores")
    expect(scores).to_be_visible()
    watcher.page.route("**/jobs", lambda route: held.append(route))
    game.play(command)
    watcher.wait_until(lambda: held, "a new forecast to be asked for")
    expect(scores).to_be_hidden()
    held[0].continue_()
    expect(scores).to_be_visible()


def test_no_nationalisation_is_forecast_once_the_game_is_to_end_otherwise(games, visit):
    file = recorded_whole("random-0020")
    game = games.imported(without_its_last_move(file))
    assert game.read()["state"]["ending"] == "bank"
    expect(visit(game.link()).open_tab("Forecast")).to_contain_text("no nationalisation is forecast")
