"""What must be in sight, on a wide screen and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.slow]
LAPTOP = {"viewport": {"width": 1366, "height": 680}}

# Each tab, and some text that it shows once it has all that it needs.
TABS = {
    "Companies": "Private companies",
    "Market": "A par price",
    "Trains and tiles": "Tiles left",
    "Chart": "Where the money came from",
    "Forecast": "the game would end like this",
    "Orders": "When my trains run",
    "Seats": "For watching",
    "Game": "Take it with you",
}


def test_the_tabs_are_in_sight_at_first_and_the_turn_stays_in_sight_below(games, visit):
    host = visit(games.new("Ann", "Bob").link(), LAPTOP)
    expect(host.page.locator(".map .board")).to_be_visible()
    expect(host.page.get_by_role("tablist")).to_be_in_viewport(ratio=1)
    place = host.heading.bounding_box()
    host.page.get_by_role("contentinfo").scroll_into_view_if_needed()
    assert host.heading.bounding_box() == place


def test_on_a_phone_nothing_is_wider_than_the_screen_and_the_turn_is_always_in_sight(games, visit):
    game, _ = games.at("random-0009", lambda state, command: state["phase"] > 5 and command["type"] == "lay_tile")
    player = visit(game.link(game.read()["state"]["to_act"]["player"]), PHONE)
    expect(player.page.locator(".map .target").first).to_be_visible()
    for tab, text in TABS.items():
        expect(player.open_tab(tab)).to_contain_text(text)
        expect(player.heading).to_be_in_viewport()
        assert player.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"], tab


def test_a_hidden_turn_panel_comes_back_when_a_hex_is_tapped(games, visit):
    game, command = games.at("random-0022", lambda _, command: command.get("tile") == "757")
    host = visit(game.link(), PHONE)
    host.button("Hide").tap()
    expect(host.turn.get_by_role("group", name="Hexes")).to_be_hidden()
    host.on_map(command["hex"]).tap()
    with host.moving():
        host.button("Lay tile").tap()
    assert game.last_command()["hex"] == command["hex"]


def test_buying_stays_on_the_right_and_selling_on_the_left_when_the_buttons_wrap(games, visit):
    def has_all_three(state, _):
        player = state["players"][state["to_act"]["player"]]
        held = (state["corporations"][id_] for id_, count in player["shares"].items() if count > 2)
        trading = state["to_act"]["step"] == "trade"
        return trading and player["cash"] > 300 and any(each["ipo"] and each["market"] for each in held)

    game, _ = games.at("random-0022", has_all_three)
    host = visit(game.link(), PHONE)
    company = host.turn.get_by_role("group").filter(has_text="Buy IPO").filter(has_text="Buy market").first
    sell, buy = (company.get_by_role("button", name=name).bounding_box() for name in ("Sell", "Buy market"))
    whole = company.bounding_box()
    assert buy["y"] > sell["y"]
    assert buy["x"] + buy["width"] == pytest.approx(whole["x"] + whole["width"], abs=1)


def test_the_map_is_dimmed_from_side_to_side_around_the_hexes_on_offer(games, visit):
    game, _ = games.at("random-0022", lambda _, command: command.get("tile") == "757")
    page = visit(game.link(), LAPTOP).page
    veil, board = (page.locator(each).bounding_box() for each in (".map .veil", ".map .board"))
    assert veil["x"] <= board["x"]
    assert veil["x"] + veil["width"] >= board["x"] + board["width"]
