"""The home page: your games, lobbies, other devices, notices, and the rules of a new game."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.browser
PASS = {"type": "pass"}
FAKE_NOTICES = """
window.notices = [];
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  // As in a browser, one with the tag of an earlier one makes no sound.
  static tags = new Set();
  constructor(title, { body, tag }) {
    if (!tag || !Notification.tags.has(tag)) notices.push(`${title}: ${body}`);
    Notification.tags.add(tag);
  }
  close() {}
};
document.hasFocus = () => false;
"""


def go_home(visitor):
    visitor.page.get_by_role("link", name="all games").click()
    return visitor.page.get_by_role("region", name="Your games").get_by_role("listitem")


def remember_as_the_release_did(visitor, game, seat, seen):
    players = game.read()["players"]
    tokens = {seat: game.tokens["seats"][players[seat]]}
    wallet = {"host": None, "seats": tokens, "here": [seat], "invite": [], "players": players, "seen": seen}
    visitor.page.evaluate(
        "([key, value]) => localStorage.setItem(key, value)", [f"wight.game.{game.id}", json.dumps(wallet)]
    )


def test_games_that_the_release_remembered_are_listed_with_those_that_wait_for_you_first(games, visit):
    waiting, other = games.new("Ann", "Bob", name="Friday"), games.new("Cat", "Dan")
    other.order("Dan", {"run": "total"})
    visitor = visit()
    remember_as_the_release_did(visitor, waiting, seat=0, seen=1)
    remember_as_the_release_did(visitor, other, seat=1, seen=2)
    visitor.page.reload()
    listed = visitor.page.get_by_role("region", name="Your games").get_by_role("listitem")
    expect(listed).to_contain_text(["FridayYour turnAnn, Bob · Opening auction", "Cat, DanWaiting for Cat"])

    listed.last.get_by_role("link").click()
    expect(visitor.turn).to_contain_text("You are Dan")
    assert other.read()["seats"][1]["person"]
    assert other.orders("Dan")["run"] == "total"


@pytest.mark.slow
def test_another_device_signs_in_by_a_link_and_plays_on(games, visit):
    game, addresses = games.new("Ann", "Bob", name="Friday"), []
    desk = visit(game.link("Bob"))
    desk.page.on("request", lambda request: addresses.append(request.url))
    expect(desk.heading).to_contain_text("Waiting for Ann")
    listed = go_home(desk)
    desk.button("Sign in on another device").click()
    expect(desk.page.get_by_role("img", name="QR code").locator("svg")).to_be_visible()
    link = desk.page.get_by_role("textbox", name="Link to sign in").input_value()
    assert not any(link.partition("#signin=")[2] in address for address in addresses)
    game.play(PASS)
    expect(listed).to_contain_text("Your turn")

    phone = visit(link, PHONE)
    expect(phone.page.get_by_role("status")).to_have_text("You are signed in.")
    assert "signin" not in phone.page.url
    phone.page.get_by_role("link", name="Friday").tap()
    phone.press(phone.button("Bid", exact=True))
    assert game.last_entry()["by"] == "seat"


@pytest.mark.slow
def test_a_stranger_finds_a_lobby_and_its_game_starts_for_both(games, visit):
    ann = visit()
    ann.button("Find players").click()
    ann.page.get_by_label("Name of the game").fill("All welcome")
    ann.button("First edition").click()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.button("Open the lobby").click()
    expect(ann.page.get_by_role("status")).to_contain_text("Waiting for 1 more player")
    zoe = visit(screen=PHONE)
    zoe.page.get_by_role("link", name="All welcome").tap()
    zoe.page.get_by_label("Your name").fill("Zoë")
    zoe.button("Join").tap()
    for visitor, name in ((ann, "Ann"), (zoe, "Zoë")):
        expect(visitor.page.locator(".players li", has_text="you")).to_contain_text(name)
    game = games.get(f"games/{zoe.game_id}")
    assert (ann.game_id, game["options"]) == (game["id"], ["original_game"])
    first = ann if game["state"]["to_act"]["player"] == "Ann" else zoe
    first.press(first.button("Bid", exact=True))


@pytest.mark.slow
def test_a_game_is_started_with_a_preset_house_rules_and_a_deadline(games, visit):
    host = visit(screen=PHONE)
    host.tolerate("422")
    expect(host.page.get_by_label("Who is player 2")).to_have_value("bot:greedy")
    host.button("First edition").click()
    host.page.get_by_text("Optional rules", exact=False).first.click()
    expect(host.page.get_by_label("Two-player map")).to_be_checked()
    host.page.get_by_label("Simplified insolvency").check()
    host.page.get_by_text("House rules").click()
    host.page.get_by_label("Price of trains: 3+2").fill("280")
    host.page.get_by_label("Deadline").select_option(label="1 day a move")
    host.button("Start the game").click()
    alert = host.page.get_by_role("alert")
    expect(alert).to_contain_text("“Simplified insolvency” cannot be combined with “First-edition insolvency”")
    expect(alert).to_be_in_viewport(ratio=1)
    host.button("18xx.games").click()
    host.button("Start the game").click()
    expect(host.turn).to_contain_text("Due by")
    game = games.get(f"games/{host.game_id}")
    assert (game["options"], game["house_rules"]) == (["site_rules"], {"trains": {"3+2": {"price": 280}}})
    assert game["deadline"] == {"seconds": 86400, "then": "remind"}
    expect(host.open_tab("Game")).to_contain_text("Price of trains, 3+2: 280 instead of")


@pytest.mark.slow
def test_a_webhook_is_refused_in_plain_words_or_added_and_removed(visit):
    """The person has no game, so nothing is ever sent."""
    visitor = visit()
    visitor.tolerate("422")
    visitor.page.get_by_text("Tell me when it is my turn").click()
    visitor.page.get_by_label("Webhook address").fill("http://127.0.0.1/hook")
    visitor.button("Add the webhook").click()
    expect(visitor.page.get_by_role("alert")).to_contain_text("only sends notices to public addresses")
    visitor.page.get_by_label("Webhook address").fill("https://chat.invalid/secret")
    visitor.button("Add the webhook").click()
    hooks = visitor.page.get_by_role("list", name="Webhooks")
    expect(hooks).to_have_text("Discord at chat.invalidRemove")
    visitor.button("Remove chat.invalid").click()
    expect(hooks).to_have_count(0)


@pytest.mark.slow
def test_the_browser_gives_one_notice_of_a_turn_on_any_screen(games, visit):
    here, elsewhere = games.new("Ann", "Bob", name="Friday"), games.new("Ann", "Bob", name="Monday")
    bob = visit()
    bob.page.add_init_script(FAKE_NOTICES)
    bob.page.clock.install()
    bob.page.reload()
    bob.page.get_by_text("Tell me when it is my turn").click()
    bob.page.get_by_label("while a tab is open").click()
    for game in (elsewhere, here):
        bob.page.goto(bob.page.url.partition("#")[0] + game.link("Bob"))
        bob.wait_until(lambda game=game: game.read()["seats"][1]["person"], "the seat to be claimed")
        expect(bob.heading).to_contain_text("Waiting for Ann")
    here.play({"type": "bid", "amount": 5})
    elsewhere.play(PASS)
    expect(bob.heading).to_contain_text("Your turn")
    bob.page.clock.fast_forward(20_000)
    bob.page.wait_for_function("() => notices.length > 1")
    assert bob.page.evaluate("notices") == ["Your turn in 1860: Friday", "Your turn in 1860: Monday"]
    for amount in (10, 15):
        here.play({"type": "bid", "amount": amount})
    bob.page.wait_for_function("() => notices[2] === 'Your turn in 1860: Friday'")
