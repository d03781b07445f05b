import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.hosting import PASS, Hosted, count_round_trips, game_ids, replayed
from wight_engine import IllegalCommand
from wight_service.actions import moves
from wight_service.errors import Refusal
from wight_service.model.credentials import Credentials
from wight_service.model.work import Work


def bid(amount):
    return {"type": "bid", "amount": amount}


def refusal_of(call, *args, **kwargs):
    with pytest.raises((Refusal, IllegalCommand)) as refused:
        call(*args, **kwargs)
    return refused.value.code


def test_another_process_finds_the_same_game(backend, service):
    game = Hosted(service, to=51)
    assert backend.service().hosted_games.read(game.id).position.game.view() == replayed("worked-example", 51).view()


def test_two_processes_can_take_turns_at_one_game(backend):
    game, stores = Hosted(backend.service()), [backend.service(), backend.service()]
    for version, line in enumerate(game.lines[1:]):
        moves.submit(
            stores[version % 3 % 2], Credentials(game.token(line["player"])), game.id, version, line["command"]
        )
    assert game.hosted.position.game.view() == replayed("worked-example", 51).view()


def test_of_sixteen_racing_commands_one_wins(backend, service):
    game, start = Hosted(service), threading.Barrier(16)

    def race(number):
        own = backend.service()
        own.hosted_games.read(game.id)
        start.wait()
        try:
            return moves.submit(
                own, Credentials(game.token("S2")), game.id, 0, bid(5 + 5 * number)
            ).hosted.position.version
        except Refusal as refusal:
            return refusal.code

    with ThreadPoolExecutor(16) as pool:
        outcomes = list(pool.map(race, range(16)))
    assert sorted(map(str, outcomes)) == ["1", *["stale_version"] * 15]
    assert [body.get("command") for body in game.bodies()] == [None, bid(5 + 5 * outcomes.index(1))]


def test_a_retry_gets_the_first_answer_and_adds_nothing(backend, service):
    game = Hosted(service)
    first = game.play(bid(10), "S2")
    game.play_to(5)
    again = moves.submit(backend.service(), Credentials(game.token("S2")), game.id, 0, bid(10))
    assert (first.is_retry, again.is_retry) == (False, True)
    assert again.events == first.events
    assert again.hosted.position.stamp == first.hosted.position.stamp
    assert again.hosted.position.game.view() == first.hosted.position.game.view()
    assert game.version == 5


@pytest.mark.parametrize(("player", "command"), [("S2", bid(15)), ("S3", bid(10)), (None, bid(10))])
def test_another_command_or_another_caller_is_no_retry(service, player, command):
    game = Hosted(service, to=1)
    with pytest.raises(Refusal) as refused:
        moves.submit(service, Credentials(game.token(player)), game.id, 0, command)
    assert refused.value.code == "stale_version"
    assert refused.value.details == {"version": 1, "stamp": game.hosted.position.stamp}


def test_a_script_that_is_sent_twice_writes_once(service, monkeypatch):
    run = service.database.run
    monkeypatch.setattr(service.database, "run", lambda *call: [run(*call), run(*call)][1])
    game = Hosted(service, to=3)
    game.seat("S1", display_name="Sam")
    assert len(game.bodies()) == 4
    assert list(game_ids(service)) == [game.id]


def test_the_checks_come_in_the_order_token_version_turn_rules(service):
    game, illegal = Hosted(service, to=1), bid(1_000)
    assert refusal_of(moves.submit, service, Credentials(None), game.id, 7, illegal) == "token_required"
    assert refusal_of(moves.submit, service, Credentials("guess"), game.id, 7, illegal) == "unknown_token"
    assert refusal_of(moves.submit, service, Credentials(game.token("S1")), game.id, 7, illegal) == "stale_version"
    assert refusal_of(moves.submit, service, Credentials(game.token("S1")), game.id, 1, illegal) == "not_your_turn"
    assert refusal_of(moves.submit, service, Credentials(game.token("S3")), game.id, 1, illegal) == "bid_too_high"
    assert game.version == 1


def test_the_host_acts_for_any_seat_and_the_log_says_so(service):
    game = Hosted(service)
    game.play(bid(10))
    game.play(PASS, "S3")
    assert [(body["by"], body["player"]) for body in game.bodies()[1:]] == [("host", "S2"), ("seat", "S3")]


def test_a_wrong_stamp_is_stale(service):
    game = Hosted(service)
    assert (
        refusal_of(moves.submit, service, Credentials(game.token()), game.id, 0, bid(10), "0" * 12) == "stale_version"
    )
    assert not moves.submit(
        service, Credentials(game.token()), game.id, 0, bid(10), game.hosted.position.stamp
    ).is_retry


def test_a_log_cut_back_and_continued_differently_is_seen_through_a_warm_cache(backend, service):
    game, other = Hosted(service), backend.service()
    cut_back = game.save(game.partition.game(game.id)[0])
    lost = game.play(bid(10)).hosted.position
    service.folds.fold(game.id)
    cut_back()
    moves.submit(other, Credentials(game.token()), game.id, 0, bid(100))

    assert refusal_of(moves.submit, service, Credentials(game.token()), game.id, 1, bid(15)) == "bid_too_low"
    assert refusal_of(moves.submit, service, Credentials(game.token()), game.id, 1, PASS, lost.stamp) == "stale_version"
    for reader in (service, backend.service()):
        assert reader.hosted_games.read(game.id).position.game.view()["auction"]["bid"] == 100


def test_a_command_that_only_a_stale_cache_would_refuse_is_accepted(backend, service):
    game = Hosted(service)
    cut_back = game.save(game.partition.game(game.id)[0])
    game.play(bid(100))
    cut_back()
    moves.submit(backend.service(), Credentials(game.token()), game.id, 0, bid(10))
    assert moves.submit(service, Credentials(game.token()), game.id, 1, bid(15)).hosted.position.version == 2


def test_a_cache_that_is_ahead_of_the_log_is_dropped(service):
    game = Hosted(service, to=2)
    cut_back = game.save(game.partition.game(game.id)[0])
    game.play_to(10)
    cut_back()
    assert game.hosted.position.game.view() == replayed("worked-example", 2).view()


def test_many_commands_ask_for_one_fold(backend, service):
    game = Hosted(service)
    service.folds.fold(game.id)
    backend.sent.clear()
    game.play_to(20)
    assert backend.sent == [Work("games", game.id)]


def test_a_command_in_a_cached_game_is_one_call_to_redis(service, monkeypatch):
    game, calls = Hosted(service, to=1), count_round_trips(service, monkeypatch)
    moves.submit(service, Credentials(game.token()), game.id, 1, PASS)
    assert len(calls) == 1


def test_the_cache_keeps_only_the_latest_games(backend):
    service = backend.service(cached_games=2)
    games = [Hosted(service) for _ in range(3)]
    assert [service.hosted_games.guess(game.id) is not None for game in games] == [False, True, True]
    assert games[0].version == 0
