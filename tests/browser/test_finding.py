"""Connected bots, unread chat, rematches and invitations, with the other side played through the client."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.harness.processes import eventually
from wight import Client

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@pytest.fixture
def bot(server_url):
    with Client(server_url) as client:
        bot = client.with_token(client.create_person("Tortoise <b>", bot=True)["token"])
        bot.announce_presence("Slow and steady.")
        yield bot
        bot.delete_me()


def test_a_player_finds_a_bot_reads_its_chat_takes_a_rematch_and_runs_a_lobby(visit, bot):
    ann, bot_id = visit("", PHONE), bot.me()["id"]
    page, card = ann.page, ann.page.get_by_role("form", name="Players' bots")
    expect(card).to_contain_text("Tortoise <b>online")
    card.get_by_label("Your name").fill("Ann")
    ann.button("Play Tortoise").click()
    lobby = eventually(lambda: next(bot.my_invitations(), None))
    game_id = bot.join_lobby(lobby["id"])["game"]
    expect(ann.heading).to_be_visible()

    page.get_by_role("link", name="all games").click()
    bot.post_message(game_id, "Good luck!")
    bot.open_lobby(3, invite=[lobby["host"]], name="Friday")
    expect(page.get_by_role("region", name="Invitations")).to_contain_text("Friday")
    expect(page.get_by_role("link", name="1 unread message")).to_be_visible()
    ann.button("Decline").click()
    expect(page.get_by_role("region", name="Invitations")).to_have_count(0)
    assert next(bot.my_lobbies())["invitations"][0]["status"] == "declined"
    with page.expect_response("**/messages/read"):
        page.get_by_role("link", name="1 unread message").click()

    bot.resign(game_id, bot.game(game_id)["you"]["seat"])
    expect(ann.button("Rematch", exact=True)).to_be_visible()
    rematch = bot.rematch(game_id)
    ann.button("Accept the rematch").click()
    page.wait_for_url(f"**/#game={bot.wait_for_start(rematch['id'], 60)}")

    page.get_by_role("link", name="all games").click()
    expect(page.get_by_role("region", name="Your games")).not_to_contain_text("unread")
    ann.button("Find players").click()
    page.get_by_label("Number of players").select_option("4")
    ann.button("Open the lobby").click()
    seats = page.get_by_role("list", name="Seats")
    for is_kept in (False, True):
        page.get_by_label("Whom to invite").select_option(bot_id)
        ann.button("Invite", exact=True).click()
        expect(seats).to_contain_text("invited")
        bot.join_lobby(next(bot.my_invitations())["id"])
        expect(seats).not_to_contain_text("invited")
        ann.button("Start now, with 2 players" if is_kept else "Remove Tortoise").click()
    expect(ann.heading).to_be_visible()
    assert len(bot.game(ann.game_id)["players"]) == 2
    page.goto(page.url.partition("#")[0] + f"#profile={bot_id}")
    ann.button("Invite to a rated game").click()
    assert eventually(lambda: next(bot.my_invitations(), None))["rated"]
