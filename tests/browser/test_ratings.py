"""A rated game, from its lobby to the ladder."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_rated_game_changes_the_ratings_on_the_table_the_profiles_and_the_ladder(games, visit):
    ann = visit()
    ann.button("Find players").click()
    ann.page.get_by_label("Your name").fill("<b>Ada</b>")
    ann.page.get_by_label("Name of the game").fill("For points")
    ann.page.get_by_label("The result counts for the ladder").check()
    expect(ann.page.get_by_text("House rules")).to_have_count(0)
    ann.button("Open the lobby").click()
    expect(ann.page.get_by_text("3 days a move, then the seat resigns")).to_be_visible()
    zoe = visit(screen=PHONE)
    expect(listed := zoe.page.get_by_role("link", name="For points")).to_contain_text("Rated")
    listed.tap()
    expect(zoe.page.get_by_text("Its result is final")).to_be_visible()
    zoe.page.get_by_label("Your name").fill("Zoë")
    zoe.button("Join").tap()
    expect(ann.turn).to_contain_text("or the seat resigns")
    for visitor in (zoe, ann) if games.get(f"games/{ann.game_id}")["players"][0] == "Zoë" else (ann, zoe):
        expect(visitor.heading).to_contain_text("Your turn")
        visitor.press(visitor.button("Bid", exact=True))

    expect(zoe.open_tab("Game").get_by_role("button", name="Resign")).to_be_visible()
    for barred in ("Hand to this bot", "Delete the game"):
        expect(zoe.button(barred)).to_have_count(0)
    zoe.button("Resign").click()
    rows = ann.page.get_by_role("region", name="New ratings").get_by_role("row")
    expect(rows).to_have_text(["PlayerRatingChange", "<b>Ada</b>1579?+79", "Zoë1421?−79"])
    ann.page.get_by_role("list", name="Players").get_by_role("link", name="Rating: 1421 ± 242, after 1 game").click()
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("Zoë")
    expect(ann.page.get_by_role("link", name="Place 2 of 2 · resigned")).to_contain_text("−79")
    ann.page.get_by_role("link", name="Ladder").click()
    expect(ann.page.locator("tr[aria-current=true]")).to_contain_text("<b>Ada</b>you1579?")
