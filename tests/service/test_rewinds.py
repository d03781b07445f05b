import pytest

from tests.service.hosting import PASS, SECOND_STOCK_ROUND, Hosted, replayed
from wight_service.actions import creation, moves
from wight_service.errors import Refusal
from wight_service.model import undo
from wight_service.model.callers import HOST, Caller
from wight_service.model.credentials import Credentials
from wight_service.model.seats import Orders
from wight_service.store.log.codec import pack
from wight_service.store.log.snapshots import position_from, snapshot_of

# In the worked example S1 decides versions 36 to 40, and S3 version 35.
S1, S3 = Caller("seat", "S1"), Caller("seat", "S3")


@pytest.fixture
def game(service):
    return Hosted(service, to=SECOND_STOCK_ROUND)


def is_forbidden(game, to, player):
    version = game.version
    with pytest.raises(Refusal) as refused:
        game.rewind(to, player)
    return refused.value.code == "rewind_forbidden" and game.version == version


def test_an_undo_is_a_new_entry_with_an_old_position(backend, game):
    game.rewind(37, "S1")
    position = backend.service().hosted_games.read(game.id).position
    assert (position.version, game.service.log.entry(game.id, 41).parent) == (41, 37)
    assert position.game.view() == replayed("worked-example", 37).view()


def test_a_seat_can_redo_its_own_undo(game):
    undone = game.rewind(37, "S1").hosted
    assert [undo.redo_to(undone, caller) for caller in (S1, HOST, S3)] == [40, 40, None]
    redone = game.rewind(40, "S1").hosted
    assert redone.position.game.view() == replayed("worked-example", 40).view()
    assert undo.redo_to(redone, S1) is None


@pytest.mark.parametrize("caller", [S1, HOST])
def test_a_run_of_undos_is_redone_one_by_one_by_any_process(backend, game, caller):
    for to in (39, 38, 37):
        game.rewind(to, caller.player)
    for version in (38, 39, 40):
        to = undo.redo_to(backend.service().hosted_games.read(game.id), caller)
        position = game.rewind(to, caller.player).hosted.position
        assert position.game.view() == replayed("worked-example", version).view()
        assert position_from(snapshot_of(position), game.service.log.entry(game.id, game.version)).redo == position.redo
    assert undo.redo_to(game.hosted, caller) is None


def test_the_host_can_redo_a_rewind_onto_another_line_of_play(game):
    game.rewind(37)
    game.rewind(20)
    hosted = game.rewind(39).hosted
    assert [undo.redo_to(hosted, caller) for caller in (HOST, S1)] == [42, None]


def test_undo_to_walks_back_through_a_seats_decisions_and_stops_at_anothers(game):
    visited = []
    while (to := undo.undo_to(game.hosted, S1)) is not None:
        visited.append(to)
        game.rewind(to, "S1")
    assert visited == [39, 38, 37, 36, 35]
    assert [undo.undo_to(game.hosted, caller) for caller in (S3, HOST)] == [34, 34]


def test_a_seat_cannot_undo_another_persons_decision(game):
    assert is_forbidden(game, 34, "S1")
    assert is_forbidden(game, 39, "S3")


def test_a_seat_cannot_redo_what_the_host_undid(game):
    game.rewind(37)
    assert is_forbidden(game, 40, "S1")


def test_a_seat_cannot_redo_over_what_another_has_undone_or_decided_since(game):
    game.rewind(35, "S1")
    game.rewind(34, "S3")
    assert is_forbidden(game, 40, "S1")
    game.play(PASS, "S3")
    assert is_forbidden(game, 40, "S1")


def test_a_seat_may_rewind_over_bots_and_standing_orders(game):
    moves.play(game.service, game.hosted, Caller("bot", "S2"), PASS)
    moves.play(game.service, game.hosted, Caller("order", "S3"), PASS)
    assert undo.undo_to(game.hosted, S1) == 39
    assert game.rewind(39, "S1").hosted.position.game.view() == replayed("worked-example", 39).view()


def test_the_host_may_rewind_anywhere(game):
    assert game.rewind(0).hosted.position.game.view() == replayed("worked-example", 0).view()
    assert game.rewind(20).hosted.position.game.view() == replayed("worked-example", 20).view()


@pytest.mark.parametrize("to", [40, 41])
def test_a_rewind_must_go_to_an_earlier_version(game, to):
    with pytest.raises(Refusal, match="before the latest"):
        game.rewind(to)


def test_a_repeated_rewind_adds_nothing(game):
    game.rewind(37, "S1")
    assert moves.rewind(game.service, Credentials(game.token("S1")), game.id, 40, 37).is_retry
    with pytest.raises(Refusal, match="at version 41"):
        moves.rewind(game.service, Credentials(game.token("S1")), game.id, 40, 38)
    assert game.version == 41


@pytest.mark.parametrize("rewinder", ["S1", None])
def test_a_rewind_ends_the_rewinders_orders_and_everyones_for_the_stock_round(backend, game, rewinder):
    for player in ("S1", "S3"):
        game.seat(player, orders=Orders(True, "total", pass_stock_round=True, buy_until_floated="IOW"))
    assert game.rewind(39, rewinder).hosted.to_act == "S1"
    record = backend.service().hosted_games.record(game.id)
    assert (record.seat_of("S1").orders, record.seat_of("S3").orders) == (Orders(), Orders(True, "total"))


def test_a_snapshot_remembers_who_may_undo_and_redo(backend, game):
    game.rewind(38, "S1")
    game.service.folds.fold(game.id)
    hosted = backend.service().hosted_games.read(game.id)
    assert (undo.undo_to(hosted, S1), undo.redo_to(hosted, S1)) == (37, 40)


def test_a_redo_outlasts_the_moves_of_bots_and_orders_but_not_a_persons(backend, game):
    game.rewind(39, "S1")
    game.rewind(38, "S1")
    for by, line in zip(("bot", "order"), game.lines[39:41], strict=True):
        moves.play(game.service, game.hosted, Caller(by, "S1"), line["command"])
    from_the_log = backend.service().hosted_games.read(game.id)
    game.service.folds.fold(game.id)
    from_a_snapshot = backend.service().hosted_games.read(game.id)
    assert [undo.redo_to(each, S1) for each in (game.hosted, from_the_log, from_a_snapshot)] == [41] * 3
    assert undo.redo_to(game.rewind(41, "S1").hosted, S1) == 40
    assert undo.redo_to(game.play(game.lines[40]["command"], "S1").hosted, S1) is None


def test_a_snapshot_before_format_3_is_used_unless_it_may_have_forgotten_a_redo(game):
    def read_as_it_was_written():
        position, entry = game.hosted.position, game.service.log.entry(game.id, game.version)
        data = {"at": position.at, "last_decision": None, "undone_by": None, "game": position.game.snapshot()}
        return position_from(f"1 {entry.version} {entry.stamp} ".encode() + pack(data), entry)

    assert read_as_it_was_written().redo is None
    game.rewind(39, "S1")
    assert read_as_it_was_written().redo == (40, S1)
    moves.play(game.service, game.hosted, Caller("bot", "S1"), game.lines[40]["command"])
    assert read_as_it_was_written() is None


def test_in_a_fork_undo_stops_at_the_fork_and_only_the_host_goes_further(game):
    game.rewind(39, "S1")
    fork, game.tokens = creation.fork(game.service, Credentials(), game.id, {})
    game.id = fork.id
    assert {offer(fork, caller) for offer in (undo.undo_to, undo.redo_to) for caller in (S1, HOST)} == {None}
    assert is_forbidden(game, 38, "S1") and is_forbidden(game, 40, "S1")
    assert undo.undo_to(game.play(game.lines[40]["command"], "S1").hosted, S1) == 41
    undone = game.rewind(41, "S1").hosted
    assert (undo.undo_to(undone, S1), undo.redo_to(undone, S1)) == (None, 42)
    assert undo.redo_to(game.rewind(20).hosted, HOST) == 43
