from collections import Counter

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# By step, the buttons that a keen beginner would press, best first.
LIKES = {
    "choose": ["par", "buy_private"],
    "trade": ["buy_share", "par", "pass", "sell_shares"],
    "token": ["place_token"],
    "dividend": ["dividend"],
    "discard": ["discard_train"],
    "consent": ["decline"],
}


def next_click(player, step, has_railway):
    """The button that makes the move, after any clicks that lead up to it."""
    turn = player.turn
    if step == "run":
        return turn.locator(".confirm [data-command=run_routes]")
    if step == "bid" and "Nobody has bid" in turn.inner_text():
        return turn.locator("[data-command]").first
    if step == "trade" and has_railway:
        # One railway is enough to meet every step again and again, and more would only make the test longer.
        wanted = ["[data-command=pass]", "[data-command=sell_shares]"]
    elif step == "trains":
        wanted = [".body > .row > [data-command=buy_train]"]
    elif step in ("track", "home_tile") and "No tile can be laid" not in turn.inner_text():
        if not player.page.locator(".trial").count():
            player.page.locator(".map .target").last.click()
        wanted = ["[data-command=lay_tile]"]
    else:
        wanted = [f"[data-command={kind}]" for kind in LIKES.get(step, [])]
    return next(found.first for each in [*wanted, "[data-command=pass]"] if (found := turn.locator(each)).count())


@pytest.mark.timeout(1200)
def test_a_game_against_a_bot_is_played_from_the_auction_to_the_final_scores_by_clicking(games, visit):
    ann = visit()
    ann.name_players("Ann", "Bob")
    ann.page.get_by_label("Who is player 2").select_option("bot:greedy")
    ann.button("Start the game").click()
    steps = []
    while True:
        expect(ann.page.locator(".turn.ours, .turn:not([data-step])")).to_be_visible()
        expect(ann.page.locator(".map[aria-busy=false]")).to_be_visible()
        if (step := ann.turn.get_attribute("data-step")) is None:
            break
        ann.press(next_click(ann, step, has_railway="track" in steps))
        steps.append(step)

    # The bot's choices differ from game to game, so only what holds of every game is asserted.
    game = games.get(f"games/{ann.game_id}")
    log = games.get(f"games/{ann.game_id}/log", after=0, limit=1000)["entries"]
    assert Counter((entry["player"], entry["by"]) for entry in log) == {
        ("Ann", "seat"): len(steps),
        ("Bob", "bot"): game["version"] - len(steps),
    }
    expect(ann.heading).to_contain_text("Game over")
    scores = ann.turn.get_by_role("region", name="Final scores")
    for player, score in game["state"]["result"]["scores"].items():
        expect(scores.get_by_role("row", name=player)).to_contain_text(f"£{score:,}")
