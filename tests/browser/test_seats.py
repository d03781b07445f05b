"""It is always plain whose seat this is, and who did what."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser
MARKUP = "<img src=x onerror=alert(1)>"


def host_with_an_invitation(visit):
    ann = visit()
    ann.name_players("Ann", "Bob")
    ann.page.get_by_label("Who is player 2").select_option(label="Joins by a link")
    ann.button("Start the game").click()
    return ann, ann.page.get_by_role("textbox", name="Invitation for Bob").input_value()


def test_a_host_who_opens_a_friends_invitation_stays_who_they_are(games, visit):
    ann, invitation = host_with_an_invitation(visit)
    ann.page.goto(invitation)
    expect(ann.page.get_by_role("status")).to_contain_text("That link is for Bob")
    ann.button("Stay Ann").click()
    ann.press(ann.button("Bid", exact=True))
    expect(ann.heading).to_contain_text("Waiting for Bob")
    expect(ann.turn).to_contain_text("You are Ann, and the host.")
    assert games.get(f"games/{ann.game_id}")["seats"][1]["person"] is None


@pytest.mark.slow
def test_the_hosts_link_waits_for_a_friend_and_the_log_says_when_the_host_moved(visit):
    ann, _ = host_with_an_invitation(visit)
    host = visit(ann.open_tab("Seats").get_by_role("textbox", name="Host's link").input_value())
    ann.press(ann.button("Bid", exact=True))
    expect(host.heading).to_contain_text("Waiting for Bob")
    expect(host.turn.locator("[data-command]")).to_have_count(0)
    ann.button("Move for Bob").click()
    expect(ann.heading).to_contain_text("Moving for Bob as host")
    ann.press(ann.button("Bid", exact=True))
    expect(host.log.get_by_role("listitem").filter(has_text="by the host")).to_contain_text(["Bob bids £10."])
    ann.press(ann.button("Bid", exact=True))
    expect(ann.heading).to_contain_text("Waiting for Bob")


@pytest.mark.slow
def test_a_bare_hosts_link_gives_up_a_seat_once_its_player_has_come(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    expect(host.turn).to_contain_text("You move for each seat as host")
    visit(game.link("Ann"))
    expect(host.heading).to_contain_text("Waiting for Ann")
    expect(host.turn).to_contain_text("You are the host, and move for Bob.")
    expect(host.page.locator(".players").get_by_text("you", exact=True)).to_have_count(0)
    game.play({"type": "bid", "amount": 5})
    host.button("I am Bob").click()
    expect(host.heading).to_contain_text("Your turn, Bob")


@pytest.mark.slow
def test_a_bare_hosts_link_moves_for_a_free_seat_without_calling_it_yours(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    expect(host.heading).to_contain_text("Moving for Ann as host")
    expect(host.page).to_have_title("● Ann's turn · Ann, Bob · 1860")
    host.press(host.button("Bid", exact=True))
    expect(host.heading).to_contain_text("Moving for Bob as host")
    assert host.questions == []
    listed = host.page.get_by_role("region", name="Your games")
    host.page.get_by_role("link", name="all games").click()
    listed.get_by_role("link", name="Waiting for Bob").click()
    host.button("I am only Bob").click()
    expect(host.heading).to_contain_text("Your turn, Bob")
    host.page.get_by_role("link", name="all games").click()
    expect(listed).to_contain_text("Your turn")


@pytest.mark.slow
def test_a_dead_link_is_not_offered_and_says_so_when_it_is_opened(visit):
    ann, invitation = host_with_an_invitation(visit)
    bob = visit(invitation)
    expect(ann.page.get_by_text("Send each player their link")).to_have_count(0)
    for visitor in (ann, bob):
        visitor.tolerate("401", "403")
    link = bob.open_tab("Seats").get_by_role("textbox", name="Link for Bob")
    expect(link).to_have_value(invitation)
    bob.button("New link").click()
    expect(link).not_to_have_value(invitation)
    ann.open_tab("Seats")
    expect(ann.panel.get_by_role("textbox", name="Link for Ann")).to_be_visible()
    expect(ann.panel.get_by_role("textbox", name="Link for Bob")).to_have_count(0)
    expect(bob.turn).to_contain_text("You are Bob.")
    late = visit(invitation)
    late.tolerate("401")
    expect(late.turn.get_by_role("alert")).to_contain_text("no longer works")


@pytest.mark.slow
def test_a_click_on_new_link_counts_although_the_old_link_appears_meanwhile(games, visit):
    game, checks = games.new("Ann", "Bob"), []
    bob = visit(game.link("Bob"))
    bob.agrees = False
    bob.page.route(re.compile(r"/games/\w+\?version=0$"), lambda route: checks.append(route))
    link = bob.open_tab("Seats").get_by_role("textbox", name="Link for Bob")
    bob.wait_until(lambda: checks, "the check of the link")
    bob.button("New link").hover()
    bob.page.mouse.down()
    bob.page.unroute_all()
    expect(link).to_be_visible()
    bob.page.mouse.up()
    bob.wait_until(lambda: bob.questions, "the question")
    assert "Make a new link?" in bob.questions[0]


def test_the_log_has_the_chat_the_times_and_who_undid_what(games, visit):
    game = games.new("Ann", "Bob")
    ann, bob = visit(game.link("Ann")), visit(game.link("Bob"), PHONE)
    ann.press(ann.button("Bid", exact=True))
    bob.page.get_by_label("Message").fill(MARKUP)
    bob.button("Send").tap()
    expect(ann.log).to_contain_text(MARKUP)
    ann.press(ann.button("Undo"))
    expect(bob.log.locator("li:not(:first-child) p")).to_have_text([f"Bob: {MARKUP}", "Ann undid “Ann bids £5”."])
    expect(bob.log.locator("time")).to_have_text([re.compile(r"\d\d:\d\d$")] * 3)


@pytest.mark.slow
def test_a_late_player_sends_their_stand_in_away(games, visit):
    game = games.new("Ann", "Bob")
    ann = visit(game.link("Ann"))
    expect(ann.heading).to_contain_text("Your turn")
    game.change({"deadline": {"seconds": 3, "then": "bot"}})
    ann.wait_until(lambda: game.read()["seats"][0]["stand_in"], "a stand-in")
    game.change({"deadline": {"seconds": 3600, "then": "bot"}})
    expect(ann.log).to_contain_text("by a bot")
    expect(ann.turn).to_contain_text("No clock runs until Bob has opened their link.")
    home = ann.page.context.new_page()
    home.goto(ann.page.url.partition("#")[0])
    expect(home.get_by_label("Your games")).to_contain_text("A bot is playing for you")
    home.close()
    ann.button("I am back").click()
    expect(ann.button("I am back")).to_have_count(0)
    assert game.read()["seats"][0]["stand_in"] is None
