"""Signing in and out, as a player who has several devices and loses one would."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_home import FAKE_NOTICES, PASS, go_home, remember_as_the_release_did
from tests.browser.visitor import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.slow]
TOKEN = re.compile(r"w[tp]_[\w-]{20,}")
STORED = "JSON.stringify([{...localStorage}, document.cookie])"
REQUEST = """async ([method, path, authorization, json]) => {
  const headers = authorization ? { Authorization: authorization } : {};
  return (await fetch(`v1/${path}`, { method, headers, body: json ? JSON.stringify(json) : null })).status;
}"""


def sign_in_link(visitor):
    visitor.button("Sign in on another device").click()
    return visitor.page.get_by_role("textbox", name="Link to sign in").input_value()


def open_account(visitor):
    visitor.page.get_by_text("Your name and devices").click()
    return visitor.page.get_by_role("list", name="Devices").get_by_role("listitem")


def test_a_lost_laptop_can_do_nothing_that_a_stranger_cannot(games, visit, server_url):
    laptop, theirs = visit(), games.new("Cat", "Ann")
    laptop.tolerate("401")
    laptop.name_players("Ann", "Bob")
    laptop.page.get_by_label("Who is player 2").select_option(label="Joins by a link")
    with laptop.page.expect_response("**/v1/games") as created:
        laptop.button("Start the game").click()
    seen, own = {*TOKEN.findall(created.value.text()), theirs.tokens["seats"]["Ann"]}, created.value.json()["id"]
    bob = visit(laptop.page.get_by_role("textbox", name="Invitation for Bob").input_value())
    expect(bob.heading).to_contain_text("Waiting for Ann")
    laptop.page.goto(f"{server_url}/{theirs.link('Ann')}")
    expect(laptop.turn).to_contain_text("You are Ann.")
    assert TOKEN.findall(laptop.page.evaluate(STORED)) == []
    go_home(laptop)
    phone = visit(link := sign_in_link(laptop), PHONE)
    devices = open_account(phone)
    expect(devices).to_have_count(2)
    devices.get_by_role("button", name="Sign it out").tap()
    expect(phone.page.get_by_role("status")).to_contain_text("is signed out")

    seen.add(laptop.page.context.cookies()[0]["value"])
    assert len(seen) == 5
    for authorization in (None, f"Session {server_url}/", *(f"Bearer {token}" for token in seen)):
        for game, seat in ((own, 0), (own, 1), (theirs.id, 1)):
            for method, path, body in (
                ("POST", "/commands", {"version": 0, "command": PASS}),
                ("POST", "/messages", {"text": "Mine now"}),
                ("POST", f"/seats/{seat}/tokens", None),
                ("DELETE", "", None),
            ):
                assert laptop.page.evaluate(REQUEST, [method, f"games/{game}{path}", authorization, body]) == 401
    laptop.page.goto(link)
    expect(laptop.page.get_by_role("alert")).to_contain_text(re.compile("no longer signs anyone in|signed out"))
    laptop.page.reload()
    expect(laptop.page.get_by_text("There is no sign-up")).to_be_visible()
    expect(laptop.page.get_by_role("region", name="Your games")).to_have_count(0)
    phone.page.get_by_role("link", name="Your turn").tap()
    phone.press(phone.button("Bid", exact=True))
    expect(bob.heading).to_contain_text("Your turn, Bob")


def test_signing_out_leaves_nothing_and_a_recovery_code_brings_it_back(games, visit):
    game = games.new("Ann", "Bob", name="Friday")
    ann = visit(game.link("Ann"), PHONE)
    ann.tolerate("401")
    expect(ann.heading).to_contain_text("Your turn")
    go_home(ann)
    expect(ann.page.get_by_role("region", name="You", exact=True).get_by_role("heading")).to_have_text("You")
    ann.button("Get a recovery code").tap()
    code = ann.page.get_by_role("textbox", name="Your recovery code").input_value()
    open_account(ann)
    ann.button("Sign out", exact=True).tap()
    expect(ann.page.get_by_text("There is no sign-up")).to_be_visible()
    assert (ann.page.evaluate(STORED), ann.page.context.cookies()) == ('[{},""]', [])
    assert ann.page.evaluate(REQUEST, ["GET", f"games/{game.id}", f"Bearer {game.tokens['seats']['Ann']}", None]) == 401
    ann.page.get_by_text("Use a recovery code").tap()
    ann.page.get_by_label("Recovery code").fill(code.upper())
    ann.button("Recover", exact=True).tap()
    expect(ann.page.get_by_role("link", name="Friday")).to_contain_text("Your turn")
    ann.page.evaluate("localStorage.clear()")  # as Safari does after a week
    ann.page.reload()
    expect(ann.page.get_by_role("link", name="Friday")).to_contain_text("Your turn")


def test_an_invitation_works_in_a_second_browser_which_then_signs_in_with_its_own_seats(games, visit, server_url):
    friday, monday = games.new("Ann", "Bob", name="Friday"), games.new("Ann", "Bob", name="Monday")
    first = visit(friday.link("Bob"))
    expect(first.heading).to_contain_text("Waiting for Ann")
    second = visit()
    second.page.add_init_script(FAKE_NOTICES)
    second.page.clock.install()
    second.page.reload()
    second.page.get_by_text("Tell me when it is my turn").click()
    second.page.get_by_label("while a tab is open").click()
    for game in (friday, monday):
        second.page.goto(f"{server_url}/{game.link('Bob')}")
        expect(second.page.get_by_role("banner")).to_be_visible()
        second.wait_until(lambda game=game: game.id in second.page.evaluate(STORED), "the game to be opened")
        expect(second.heading).to_contain_text("Waiting for Ann")
    friday.play(PASS)
    expect(first.heading).to_contain_text("Your turn, Bob")
    second.page.clock.fast_forward(20_000)
    second.page.wait_for_function("() => notices.includes('Your turn in 1860: Friday')")

    listed = go_home(first)
    second.page.goto(sign_in_link(first))
    expect(second.page.get_by_role("status")).to_have_text("You are signed in.")
    assert "bring its games along" in second.questions[0]
    expect(listed).to_contain_text(["Friday", "Monday"])
    assert friday.read()["seats"][1]["person"] == monday.read()["seats"][1]["person"]


def test_the_person_and_tokens_that_the_releases_stored_move_into_the_cookie(games, visit):
    seated, hosted = games.new("Ann", "Bob", name="Friday"), games.new("Cat", "Dan", name="Monday")
    person, visitor = games.client.post("people", json={"name": "Annie"}).json(), visit()
    expect(visitor.button("Start the game")).to_be_visible()
    remember_as_the_release_did(visitor, seated, seat=0, seen=1)
    tokens = {"host": hosted.tokens["host"], "seats": dict(enumerate(hosted.tokens["seats"].values()))}
    for key, value in (
        ("wight.person", {key: person[key] for key in ("id", "name", "token")}),
        (f"wight.game.{hosted.id}", tokens | {"here": [0], "invite": [1], "players": ["Cat", "Dan"], "seen": 2}),
    ):
        visitor.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(value)])
    visitor.page.reload()
    visitor.wait_until(lambda: not TOKEN.search(visitor.page.evaluate(STORED)), "the tokens to be traded in")
    assert [seat["person"] for game in (seated, hosted) for seat in game.read()["seats"]] == [person["id"], None] * 2
    visitor.page.get_by_role("link", name="Monday").click()
    expect(visitor.page.get_by_label("Invitation for Dan", exact=True)).to_have_value(re.compile(tokens["seats"][1]))
    visitor.press(visitor.button("Bid", exact=True))
    expect(visitor.turn).to_contain_text("You are Cat, and the host.")
