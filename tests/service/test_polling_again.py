"""A client who was just answered waits again without a read, and still misses nothing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.processes import eventually
from tests.service.hosting import Hosted
from wight_service.actions import feed, games
from wight_service.errors import Refusal
from wight_service.model.credentials import Credentials
from wight_service.model.followers import Follower
from wight_service.store.followers import changes
from wight_service.store.followers.announcements import follower_id

LONG = 200
CLUB = Credentials(key_name="club")


@pytest.fixture
def service(backend, monkeypatch):
    monkeypatch.setattr(changes, "PING_SECONDS", LONG)  # so that no channel is dropped
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", LONG)
    return backend.service(max_wait_seconds=LONG, api_keys=(("club", "x" * 32),))


@pytest.fixture
def pool(service):
    with ThreadPoolExecutor(1) as pool:
        yield pool
        service.changes.close()


@pytest.fixture
def game(backend):
    """It is played on another replica."""
    return Hosted(backend.service(), owner="club")


def subscribe(service, any_id):
    service.changes.wait(any_id, 0.01, None, lambda: None, bool)
    eventually(lambda: service.changes.is_quiet_since(any_id, float("inf")))


def counted(monkeypatch, owner, name):
    calls, call = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(None) or call(*given))
    return calls


def test_a_game_is_read_once_for_each_move_that_is_waited_for(service, pool, game, monkeypatch):
    subscribe(service, game.id)
    service.hosted_games.read(game.id)
    reads = counted(monkeypatch, service.hosted_games, "_latest")
    for version in (0, 1):
        waiting = pool.submit(games.wait, service, Credentials(), game.id, version, LONG)
        eventually(lambda: service.changes.waiting)
        game.play_to(version + 1)
        assert (waiting.result(60).hosted.position.version, len(reads)) == (version + 1, version + 1)
    game.play_to(3)
    assert pool.submit(games.wait, service, Credentials(), game.id, 2, LONG).result(60).hosted.position.version == 3


def test_tokens_are_judged_by_the_store_even_before_their_change_is_heard_of(service, game, monkeypatch):
    service.hosted_games.read(game.id)
    monkeypatch.setattr(service.changes, "is_quiet_since", lambda *_: True)
    player, old = next(iter(game.tokens.seats.items()))
    game.service.games.change(game.id, lambda hosted: hosted.record.with_only_token(0, "new"))
    with pytest.raises(Refusal, match="not one of this game's"):
        games.wait(service, Credentials(old), game.id, 0, 0.05)
    game.service.games.change(game.id, lambda hosted: hosted.record.with_only_token(0, "newer"))
    assert games.wait(service, Credentials("newer"), game.id, 0, 0.05).role.players == (player,)


def test_a_feed_is_read_once_for_each_change_that_is_waited_for(service, pool, game, monkeypatch):
    cursor = feed.read(service, CLUB, None).next
    subscribe(service, follower_id(Follower("key", "club")))
    assert feed.read(service, CLUB, cursor, 0.01).changes == []
    reads = counted(monkeypatch, service.feeds, "read")
    for version in (1, 2):
        waiting = pool.submit(feed.read, service, CLUB, cursor, LONG)
        eventually(lambda: service.changes.waiting)
        game.play_to(version)
        [(change, cursor)] = waiting.result(60).changes
        assert (change["version"], len(reads)) == (version, version)
    game.play_to(3)
    [(change, _)] = pool.submit(feed.read, service, CLUB, cursor, LONG).result(60).changes
    assert change["version"] == 3
