"""A short game in Firefox and in WebKit, with the cookie as its only credential."""

from urllib.parse import parse_qs, urlsplit

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from tests.browser.other_browsers import Player, firefox, webkit

pytestmark = [
    pytest.mark.browser,
    pytest.mark.slow,
    # Selenium's driver for WebKit uses a form that Selenium has deprecated.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

# By step, the buttons that lead soonest to a dividend, best first.
LIKES = {
    "choose": ["par", "buy_private"],
    "trade": ["buy_share"],
    "track": ["lay_tile"],
    "home_tile": ["lay_tile"],
    "token": ["place_token"],
    "run": ["run_routes"],
    "dividend": ["dividend"],
    "trains": ["buy_train"],
}


@pytest.fixture
def chromium():
    """These tests do without it."""


def next_button(player, step, made):
    if step == "bid":
        return ".turn [data-command]" if "Nobody has bid" in player.find(".turn").text else "[data-command=pass]"
    if step == "run":
        return ".confirm .primary[data-command=run_routes]"
    if step == "track" and player.all(".map .target") and not player.all(".trial"):
        player.click(".map .target")
    if (step == "trade" and made.count("buy_share") >= 3) or made[-1] == "buy_train":
        return "[data-command=pass]"
    return next(each for kind in [*LIKES[step], "pass"] if player.all(each := f".turn [data-command={kind}]"))


def look_at_advice(player):
    """The advised tile stays on the map, and so is the one that is laid."""
    player.click(".turn .ask")
    player.click(".suggestion")
    player.find(".map:has(.caption) .trial")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_short_game_is_played_by_clicking(games, server_url, tmp_path, start):
    with start(tmp_path) as browser:
        player, made = Player(browser, server_url), []
        for number, name in enumerate(("Ann", "Bob"), 1):
            Select(player.find(f"[aria-label='Who is player {number}']")).select_by_value("here")
            player.find(f"[aria-label='Name of player {number}']").send_keys(name)
        player.click("button.primary.large")
        while "dividend" not in made:
            step = player.find(".turn.ours").get_dom_attribute("data-step")
            if step == "home_tile":
                look_at_advice(player)
                browser.save_screenshot(tmp_path / "advice.png")
            button = next_button(player, step, made)
            made.append(player.find(button).get_dom_attribute("data-command"))
            with player.moving():
                player.click(button)
            assert len(made) < 60

        # Safari clears what scripts have stored after a week without a visit, and keeps the cookie.
        assert browser.execute_script("localStorage.clear(); sessionStorage.clear(); return document.cookie") == ""
        player.reload()
        player.find(".turn.ours")
        with player.moving():
            player.press_control("z")
        player.find(".turn.ours[data-step=dividend]")
        player.click("[role=tab]:last-child")
        browser.find_element(By.XPATH, "//button[.='End with these scores']").click()
        player.click("dialog [value=yes]")
        player.find(".turn [aria-label='Final scores']")
        browser.save_screenshot(tmp_path / "end.png")
        assert player.errors() == []
        game_id = parse_qs(urlsplit(browser.current_url).fragment)["game"][0]

    log = games.get(f"games/{game_id}/log", after=0, limit=100)["entries"]
    assert [entry["command"]["type"] for entry in log if entry["kind"] == "command"] == made
    assert {"par", "lay_tile", "buy_train", "run_routes"} <= set(made)
