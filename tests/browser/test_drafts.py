"""No work is lost: Undo takes back the last thing done, and a move that is being put together survives."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.games import of_type
from tests.browser.visitor import PHONE
from tests.recordings import recording

pytestmark = [pytest.mark.browser, pytest.mark.slow]
GAME = "random-0022"
ROUTES = "all => all.map(route => `${route.parentNode.dataset.ends} ${route.dataset.route}`)"


def test_routes_survive_a_misclick_clear_escape_a_reload_and_an_undone_run(games, visit):
    game, _ = games.at(GAME, lambda state, command: state["phase"] >= 6 and len(command.get("routes", ())) > 1)
    host = visit(game.link())
    version, press = host.version, host.page.keyboard.press

    def on_map():
        return host.page.locator(".map .route").evaluate_all(ROUTES)

    def is_back():
        expect(host.button("Run for £")).to_be_enabled()
        host.wait_until(lambda: on_map() == drawn, "the routes")

    host.button("Change these routes").click()
    host.button("Drop the last stop").click()
    host.button("Step back").click()
    expect(host.button("Step back")).to_be_disabled()
    drawn = on_map()
    assert {route[-1] for route in drawn} == {"0", "1"}
    for mistake in (host.page.locator(".map .target.on").first, host.button("Clear"), host.button("Cancel")):
        mistake.click()
        after = on_map()
        assert after != drawn or not host.button("Run for").count()
        press("Control+z")
        is_back()
        press("Control+Shift+Z")
        assert on_map() == after
        press("Control+z")

    host.button("go to…").click()
    press("Escape")
    expect(host.page.get_by_label("Move number")).to_be_hidden()
    is_back()

    host.button("Clear").click()
    after = on_map()
    host.page.reload()
    host.wait_until(lambda: on_map() == after, "the other train's route")
    press("Control+z")
    is_back()
    assert game.read()["version"] == version

    host.press(host.button("Run for £"))
    host.press(host.button("Undo"))
    is_back()
    host.press(host.button("Redo"))
    assert game.read()["state"]["to_act"]["step"] == "dividend"


def test_undo_takes_back_the_steps_of_a_tile_on_trial_before_it_takes_back_a_move(games, visit):
    game, command = games.at(GAME, lambda _, command: command.get("tile") == "757")
    host = visit(game.link())
    version, press = host.version, host.page.keyboard.press
    host.on_map(command["hex"]).click()
    press("r")
    expect(host.button("Rotate 2/2")).to_be_visible()
    press("Control+z")
    expect(host.button("Rotate 1/2")).to_be_visible()
    press("Control+z")
    expect(host.page.locator(".trial")).to_have_count(0)
    assert game.read()["version"] == version
    host.press(host.button("Undo"))
    host.press(host.button("Redo"))
    press("Control+y")
    expect(host.button("Rotate 1/2")).to_be_visible()


def test_a_second_enter_does_not_skip_the_next_corporations_track(games, visit):
    last = next(
        before["state"]
        for before, line in pairwise(recording(GAME))
        if line["command"]["type"] == "pass"
        and (before["state"]["to_act"]["step"], line["state"]["to_act"]["step"]) == ("trains", "track")
    )
    game, _ = games.at(GAME, lambda state, _: state == last)
    host = visit(game.link())
    with host.moving():
        host.turn.locator("[data-command=pass]").press("Enter")
    expect(host.heading).to_contain_text("lay track")
    expect(host.heading).to_be_focused()
    host.page.keyboard.press("Enter")
    expect(host.page.locator("main.table")).to_have_attribute("aria-busy", "false")
    assert game.read()["state"]["to_act"]["step"] == "track"


def test_on_a_phone_a_token_is_seen_up_close_and_confirmed(games, visit):
    game, command = games.at("worked-example", of_type("place_token"))
    host = visit(game.link(), PHONE)
    version, token = host.version, host.page.locator(".map.zoomed .trial")
    expect(host.on_map(command["stop"])).to_be_in_viewport(ratio=0.99)
    ring = host.on_map(command["stop"]).bounding_box()
    assert ring["width"] > 24
    host.page.touchscreen.tap(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2 + 28)
    expect(token).to_have_text("IOW")
    host.button("Undo").tap()
    expect(token).to_have_count(0)
    host.button("J4 Ryde").tap()
    expect(token).to_be_in_viewport(ratio=0.99)
    assert game.read()["version"] == version
    with host.moving():
        host.button("Place it for £40").tap()
    assert game.last_command() == command
