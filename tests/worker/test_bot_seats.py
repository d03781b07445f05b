import sys
from contextlib import nullcontext

import pytest

import wight
from tests.service.hosting import Hosted, pending_work, work
from wight_service.actions import turns
from wight_service.model import undo
from wight_service.model.callers import Caller
from wight_service.model.work import Work
from wight_worker.tasks import attend

ALL_BOTS = {"S1": "random", "S2": "random", "S3": "random"}


def test_a_table_of_bots_plays_itself_to_the_end(service):
    game = Hosted(service, bots=ALL_BOTS)
    work(service)
    assert game.hosted.status == "finished"
    assert {body["by"] for body in game.bodies()[1:]} == {"bot"}
    assert game.tokens.seats == {}


def test_a_table_of_bots_takes_turns_with_other_games(backend, service, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    game = Hosted(service, bots=ALL_BOTS)
    backend.sent.clear()
    turns.take_turns(service, Work("bots", game.id))
    assert (game.version, backend.sent) == (1, [Work("bots", game.id)])


def test_a_person_undoes_their_move_and_the_bots_answers_with_it(service):
    game = Hosted(service, bots={"S1": "random", "S3": "random"})
    opening = game.hosted.position.game.view()
    game.play({"type": "bid", "amount": 5}, "S2")
    work(service)
    assert game.version >= 3
    game.rewind(undo.undo_to(game.hosted, Caller("seat", "S2")), "S2")
    undone = game.version
    work(service)
    assert (game.version, game.hosted.position.game.view()) == (undone, opening)


def test_a_bot_moves_again_after_a_rewind_to_its_turn(service):
    game = Hosted(service, bots={"S2": "random"})
    work(service)
    game.rewind(0)
    work(service)
    assert [body["kind"] for body in game.bodies()] == ["created", "command", "rewind", "command"]


def test_a_bot_whose_seat_was_taken_back_while_it_thought_does_not_move(service, monkeypatch):
    game, bot = Hosted(service, bots={"S2": "random"}), wight.load_bot("random")
    monkeypatch.setattr(bot, "decide", lambda *_: game.seat("S2", bot=None) and {"type": "bid", "amount": 5})
    work(service)
    assert game.version == 0


@pytest.mark.parametrize("decide", [lambda *_: 1 / 0, lambda *_: {"type": "accept"}, lambda *_: "pass"])
def test_the_stand_in_moves_for_a_bot_that_fails(service, monkeypatch, caplog, decide):
    game, bid = Hosted(service, bots={"S2": "random"}), {"type": "bid", "amount": 33}
    monkeypatch.setattr(wight.RandomBot, "decide", decide)
    monkeypatch.setattr(wight.GreedyBot, "decide", lambda *_: bid)
    attend(service, Work("bots", game.id))
    assert [body["command"] for body in game.bodies()[1:]] == [bid]
    assert [record.levelname for record in caplog.records if "random failed" in record.message] == ["ERROR"]


@pytest.mark.slow
def test_a_game_ends_though_every_bot_spoils_its_copy_and_fails(service, monkeypatch):
    def decide(bot, game, rng):
        game.apply(game.moves()[0])
        raise IndexError

    game = Hosted(service, bots=ALL_BOTS)
    monkeypatch.setattr(turns.logger, "disabled", True)
    for bot in (wight.RandomBot, wight.GreedyBot):
        monkeypatch.setattr(bot, "decide", decide)
    work(service)
    assert game.hosted.status == "finished"


def test_a_bot_that_kills_its_workers_is_not_asked_for_that_move_again(service, monkeypatch):
    game = Hosted(service, bots={"S2": "random"})
    monkeypatch.setattr(wight.RandomBot, "decide", lambda *_: sys.exit())
    monkeypatch.setattr(service.outbox, "_lock_seconds", 0)  # so that the lock of a dead worker has run out
    monkeypatch.setattr(service.outbox, "_renewing", lambda _: nullcontext())
    for _ in range(turns.MOST_DEATHS):
        with pytest.raises(SystemExit):
            attend(service, Work("bots", game.id))
    attend(service, Work("bots", game.id))
    assert game.version == 1


def test_bots_stop_at_a_full_log_and_go_on_after_a_rewind(backend):
    service = backend.service(max_entries=10)
    game = Hosted(service, bots=ALL_BOTS)
    work(service)
    assert (game.version, pending_work(service)) == (9, [])
    game.rewind(0)
    work(service)
    assert (game.version, pending_work(service)) == (19, [])
