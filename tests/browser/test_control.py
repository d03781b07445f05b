"""Games between equals: who has power, proposals, and leaving."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def meet(games, visit):
    """The two players of a lobby's game, the first to act first. The one who joins has a phone."""
    ann = visit()
    ann.button("Find players").click()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_label("Name of the game").fill("Equals")
    ann.page.get_by_label("Deadline").select_option(label="3 days a move")
    ann.page.get_by_label("When it passes").select_option(label="then the seat resigns")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.button("Open the lobby").click()
    expect(ann.page.get_by_role("status")).to_contain_text("Waiting for 1 more player")
    zoe = visit(screen=PHONE)
    expect(listed := zoe.page.get_by_role("link", name="Equals")).to_contain_text("the players control it")
    listed.tap()
    expect(zoe.page.get_by_text("The players control the game")).to_be_visible()
    zoe.page.get_by_label("Your name").fill("Zoë")
    zoe.button("Join").tap()
    for visitor in (ann, zoe):
        expect(visitor.turn).to_contain_text("or the seat resigns")
    return (ann, zoe) if games.get(f"games/{ann.game_id}")["players"][0] == "Ann" else (zoe, ann)


def proposal(visitor):
    return visitor.page.get_by_role("status", name="Proposal")


def test_strangers_agree_to_an_undo_decline_an_end_and_one_resigns(games, visit):
    first, second = meet(games, visit)
    first.press(first.button("Bid", exact=True))
    expect(second.heading).to_contain_text("Your turn")
    second.press(second.button("Bid", exact=True))
    expect(first.heading).to_contain_text("Your turn")
    first.button("Undo").click()
    expect(proposal(second)).to_contain_text("proposes to take back 2 moves")
    second.press(second.button("Agree"))
    expect(first.log).to_contain_text("The players undid")

    first.open_tab("Game").get_by_role("button", name="End with these scores").click()
    expect(proposal(first).get_by_role("button", name="Withdraw")).to_be_visible()
    second.open_tab("Game")
    second.button("Resign").scroll_into_view_if_needed()
    expect(proposal(second)).to_be_in_viewport()
    second.button("Decline").click()
    expect(proposal(first)).to_have_count(0)

    second.open_tab("Game").get_by_role("button", name="Hand to this bot").click()
    second.turn.get_by_role("button", name="Take the seat back").click()
    expect(second.turn).not_to_contain_text("bot plays for")
    second.button("Resign").click()
    assert "the game ends" in second.questions[-1]
    expect(first.heading).to_contain_text("Everyone else has resigned")
    expect(first.page.get_by_role("region", name="Final scores").get_by_role("row").last).to_contain_text("resigned")

    second.button("Delete the game").click()
    first.button("Agree").click()
    expect(first.page.get_by_role("heading", name="Start a game")).to_be_visible()
    first.tolerate("404"), second.tolerate("404")


def test_an_invited_player_is_told_of_the_host_until_they_move(games, visit):
    ann = visit(games.new("Ann", "Bob").link("Ann"))
    expect(ann.turn).to_contain_text("The host controls the game: whoever set it up can move for anyone")
    ann.press(ann.button("Bid", exact=True))
    expect(ann.turn).not_to_contain_text("The host controls")
