"""Playing by touch, on phones that are upright, short and sideways."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import recorded_until, replayed

pytestmark = [pytest.mark.browser, pytest.mark.slow]
GAME = "random-0022"
FINGERTIP = 38


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


UPRIGHT, SHORT, SIDEWAYS = phone(390, 720), phone(375, 553), phone(844, 340)
on_each_phone = pytest.mark.parametrize(
    "screen",
    [UPRIGHT, SHORT, SIDEWAYS],
    ids=["upright", "short", "sideways"],
)


def is_uncovered(control):
    return control.evaluate(
        """element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


@on_each_phone
def test_every_train_stays_in_sight_while_drawing_and_an_idle_one_is_named(games, visit, screen):
    file, _ = recorded_until(GAME, lambda state, command: state["phase"] >= 6 and len(command.get("routes", ())) > 1)
    best = replayed(file).best_run()
    game = games.imported(file)
    host = visit(game.link(), screen)
    host.button("Change these routes").tap()
    first, second = host.turn.get_by_role("group", name="Trains").get_by_role("button").all()
    second.tap()
    host.button("Clear").tap()
    first.tap()
    warning = host.turn.get_by_text(f"The best run earns £{best['revenue']}.")
    expect(warning).to_contain_text("No route for the")
    for each in (first, second, warning, host.button("Run for £")):
        expect(each).to_be_in_viewport(ratio=0.99)


@on_each_phone
def test_the_tiles_and_the_one_on_trial_are_in_sight_together(games, visit, screen):
    game, command = games.at(GAME, lambda _, command: command.get("tile") == "757")
    host = visit(game.link(), screen)
    host.on_map(command["hex"]).tap()
    tile = host.button("Tile 762,")
    expect(tile).to_be_in_viewport(ratio=0.99)
    assert tile.bounding_box()["height"] > 2 * FINGERTIP
    tile.tap()
    expect(host.page.locator(".trial")).to_be_in_viewport(ratio=0.99)
    assert is_uncovered(host.on_map(command["hex"]))
    with host.moving():
        host.button("Lay tile").tap()
    assert game.last_command()["tile"] == "762"


def test_a_tap_beside_a_stop_counts_for_it(games, visit):
    game, _ = games.at("worked-example", lambda _, command: command["type"] == "run_routes")
    host = visit(game.link(), UPRIGHT)
    host.button("Draw routes").tap()
    host.on_map("I3-0").tap()
    expect(host.on_map("I3-0")).to_have_class("target chosen")
    ring = host.on_map("J4-0").bounding_box()
    host.page.touchscreen.tap(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2 + 30)
    expect(host.button("Run for £50")).to_be_enabled()


def test_a_table_says_on_which_side_it_has_more_columns(games, visit):
    game, _ = games.at(GAME, lambda state, command: state["phase"] > 4 and command["type"] == "lay_tile")
    sheet = visit(game.link(), SHORT).page.get_by_role("region", name="Corporations")

    def sign():
        return sheet.evaluate("element => getComputedStyle(element, '::before').content")

    expect(sheet).to_have_attribute("data-more-right", "")
    assert "More columns →" in sign()
    sheet.evaluate("element => element.scrollBy(2000, 0)")
    expect(sheet).not_to_have_attribute("data-more-right", "")
    assert "← More columns" in sign()
