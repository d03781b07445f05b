"""Playing with no pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import of_type

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_the_keyboard_keeps_its_place_from_move_to_move(games, visit):
    game, _ = games.at("random-0022", lambda _, command: command.get("tile") == "757")
    host = visit(game.link())
    host.turn.get_by_role("button", name="J6 Brading").press("Enter")
    expect(host.heading).to_be_focused()
    host.page.keyboard.press("r")
    expect(host.button("Rotate 2/2")).to_be_visible()
    with host.moving():
        host.button("Lay tile").press("Enter")
    expect(host.heading).to_be_focused()
    with host.moving():
        host.page.keyboard.press("Control+z")
    expect(host.heading).to_contain_text("lay track")
    host.page.get_by_role("tab", name="Companies").press("ArrowRight")
    expect(host.page.get_by_role("tabpanel", name="Market")).to_be_visible()


def test_a_route_is_drawn_with_the_focus_staying_on_the_next_stop(games, visit):
    game, _ = games.at("worked-example", of_type("run_routes"))
    host = visit(game.link())
    host.button("Draw routes").press("Enter")
    host.button("+ Ryde Esp").press("Enter")
    expect(host.turn.get_by_role("group", name="Next stop").get_by_role("button").first).to_be_focused()
    expect(host.turn.locator(".pick").first).to_contain_text("no route")
    host.button("+ Ryde", exact=True).press("Enter")
    expect(host.button("Run for £50")).to_be_enabled()
    with host.moving():
        host.button("Run for £50").press("Enter")
    assert game.last_command()["routes"] == [{"train": "2+1", "path": ["I3-0", "J4-0"]}]


def test_a_held_enter_key_makes_one_move(games, visit):
    game = games.new("Ann", "Bob", "Cat")
    host = visit(game.link())
    host.button("Pass").focus()
    with host.moving():
        host.page.keyboard.down("Enter")
    host.button("Pass").focus()
    host.page.keyboard.down("Enter")
    host.page.keyboard.up("Enter")
    host.press(host.button("Bid", exact=True))
    assert (game.read()["version"], game.last_command()["type"]) == (2, "bid")


def test_no_quick_step_through_history_is_lost(games, visit):
    game, _ = games.at("worked-example", of_type("place_token"))
    host, held = visit(game.link()), []
    present = host.version
    host.page.route("**/games/*?version=*", lambda route: held.append(route))
    for _ in range(3):
        host.page.keyboard.press("[")
    host.wait_until(lambda: held and held[-1].request.url.endswith(f"={present - 3}"), "the third step")
    with host.moving():
        for route in reversed(held):
            route.continue_()
    assert host.version == present - 3
