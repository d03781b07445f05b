"""Answers that come late or never, and a server that comes back with an earlier game."""

import shutil

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.games import Games
from tests.harness.processes import eventually
from tests.harness.service import RunningService, run_wight

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_move_that_came_too_late_shows_the_refusal_and_the_new_position(games, visit):
    game = games.new("Ann", "Bob")
    ann = visit()
    ann.tolerate("409")
    ann.page.route("**/games/*?after=*", lambda _: None)
    ann.page.goto(ann.page.url + game.link("Ann"))
    expect(ann.heading).to_contain_text("Your turn")
    game.play({"type": "bid", "amount": 20})
    ann.button("Pass").click()
    expect(ann.turn.get_by_role("alert")).to_have_text("Someone moved first, so nothing was done.×")
    expect(ann.heading).to_contain_text("Waiting for Bob")


def test_a_move_made_without_a_connection_goes_through_when_it_is_back(games, visit):
    game = games.new("Ann", "Bob")
    ann = visit(game.link("Ann"))
    ann.tolerate("net::ERR_")
    expect(ann.page.locator(".map[aria-busy=false]")).to_be_visible()
    ann.page.context.set_offline(True)
    ann.button("Bid", exact=True).click()
    expect(ann.page.get_by_role("alert")).to_contain_text("cannot be reached")
    ann.page.context.set_offline(False)
    expect(ann.heading).to_contain_text("Waiting for Bob")
    game.play({"type": "bid", "amount": 50})
    expect(ann.turn).to_contain_text("Bob has bid £50")
    expect(ann.page.get_by_role("alert")).to_have_count(0)


def test_a_move_whose_answer_is_lost_is_made_once(games, visit):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    game = games.new("Ann", "Bob")
    host = visit(game.link())
    host.tolerate("net::ERR_")
    host.page.route("**/commands*", lose_the_answer, times=1)
    host.press(host.button("Pass"))
    assert (game.read()["version"], len(host.errors)) == (1, 1)
    expect(host.page.get_by_role("alert")).to_have_count(0)


def test_the_warning_goes_when_the_server_is_back_though_nobody_moves(games, visit):
    polls, ann = [], visit()
    ann.tolerate("net::ERR_")
    ann.page.route("**/games/*wait=25*", lambda route: polls.append(route))
    ann.page.goto(ann.page.url + games.new("Ann", "Bob").link("Ann"))
    expect(ann.page.locator(".map[aria-busy=false]")).to_be_visible()
    ann.wait_until(lambda: polls, "a long poll")
    polls[0].abort()
    ann.wait_until(lambda: len(polls) > 1, "the next long poll")
    expect(ann.page.get_by_role("alert")).to_have_count(0)


def test_pages_follow_a_server_that_was_restored_to_an_earlier_version(visit, tmp_path):
    def bid(*amounts):
        for amount in amounts:
            game.play({"type": "bid", "amount": amount})

    with RunningService(tmp_path) as service, httpx.Client(base_url=f"{service.url}/v1", trust_env=False) as client:
        game = Games(client).new("Ann", "Bob")
        bid(5, 10)
        ann, absent = (visit(f"{service.url}/{link}") for link in (game.link("Ann"), f"#game={game.id}"))
        eventually(
            lambda: client.get(f"games/{game.id}").json()["seats"][0]["person"], "Ann's browser to take her seat"
        )
        run_wight("admin", "backup", tmp_path / "games.gz", "--data-dir", service.data_dir).check_returncode()
        bid(100, 110, 120)
        for visitor in (ann, absent):
            expect(visitor.log).to_contain_text("£120")
            visitor.tolerate("net::ERR_", "503", "401")
            visitor.press(visitor.button("Previous move"))
        absent.page.context.set_offline(True)
        service.stop()
        shutil.rmtree(service.data_dir)
        run_wight("admin", "restore", tmp_path / "games.gz", "--data-dir", service.data_dir).check_returncode()
        service.start()

        expect(ann.turn).to_contain_text("Bob has bid £10.")
        ann.press(ann.button("Bid", exact=True))
        expect(ann.log.get_by_role("listitem").last).to_contain_text("Ann bids £15.")
        # One page saw the game go back. The other finds it further on than it was, along other moves.
        bid(20, 25, 30, 35)
        absent.page.context.set_offline(False)
        lines = [f"{('Ann', 'Bob')[n % 2]} bids £{5 * n + 5}.{'' if n == 2 else 'by the host'}" for n in range(7)]
        for visitor in (ann, absent):
            expect(visitor.log.locator("li:not(:first-child) p")).to_have_text(lines)
            visitor.page.close()
