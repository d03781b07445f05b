from tests.model.games import PASS, S1, S2, S3, InMemory, refusal_of
from wight_service.model import orders, undo
from wight_service.model.callers import HOST, Caller
from wight_service.model.seats import Orders

BID = {"type": "bid", "amount": 10}


def test_a_command_gives_a_new_game_and_leaves_the_old_one_as_it_was():
    hosted = InMemory().hosted
    hosted = hosted.with_record(hosted.record.opened_by(["S2"]))
    view = hosted.position.game.view()
    entry, after = hosted.play(HOST, BID)
    assert (entry.version, entry.parent, entry.body["by"], entry.body["player"]) == (1, 0, "host", "S2")
    assert (after.position.game.player, after.record_version) == ("S3", hosted.record_version)
    assert hosted.position.game.view() == view


def test_a_seat_moves_only_in_its_turn():
    hosted = InMemory().hosted
    assert [refusal_of(hosted.play, caller, BID) for caller in (S1, S2)] == ["not_your_turn", None]


def test_a_full_or_abandoned_game_takes_no_entry():
    hosted = InMemory(3).hosted
    assert [refusal_of(hosted.require_open, most) for most in (4, 5)] == ["log_full", None]
    assert refusal_of(hosted.with_record(hosted.abandoned()).require_open, 5) == "game_abandoned"


def test_a_seat_undoes_its_own_decision_with_the_answers_of_bots_and_may_redo_them():
    game = InMemory()
    game.play(S2, BID)
    game.play(Caller("bot", "S3"), PASS)
    assert [undo.undo_to(game.hosted, caller) for caller in (S2, S1, HOST)] == [0, None, 0]
    game.rewind(S2, 0)
    assert [undo.redo_to(game.hosted, caller) for caller in (S2, S1, HOST)] == [2, None, 2]
    game.rewind(S2, 2)
    assert game.hosted.position.game.view() == game.positions[2].game.view()


def test_only_the_host_undoes_the_decision_of_another_person():
    game = InMemory()
    game.play(S2, BID)
    game.play(S3, PASS)
    assert [refusal_of(game.rewind, caller, 0) for caller in (S2, S3, HOST)] == ["rewind_forbidden"] * 2 + [None]


def test_a_seat_may_not_redo_what_the_host_undid():
    game = InMemory(1)
    game.rewind(HOST, 0)
    assert [refusal_of(game.rewind, S2, to) for to in (1, 2)] == ["rewind_forbidden", "bad_rewind"]


def test_an_order_to_buy_lapses_when_the_corporation_floats_and_the_other_orders_stay():
    game = InMemory(32)
    game.seat(2, orders=Orders(buy_until_floated="IOW", run="total"))
    before = game.hosted
    command = orders.command_for(before.record.seat(2).orders, before.position.game)
    assert command == {"type": "buy_share", "corporation": "IOW", "source": "ipo"}
    game.play(Caller("order", "S1"), command)
    assert game.hosted.record.seat(2).orders == Orders(run="total")
    assert game.hosted.record_version != before.record_version


def test_a_rewind_ends_every_order():
    game = InMemory(1)
    game.seat(0, orders=Orders(pass_when_forced=True))
    game.rewind(HOST, 0)
    assert not game.hosted.record.needs_workers
