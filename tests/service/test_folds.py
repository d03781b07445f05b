import orjson
import pytest

from tests.service.hosting import PASS, Hosted, listing_keys, pending_work, replayed, work
from wight_engine import REVISION, Game
from wight_service.errors import Unavailable
from wight_service.model.work import Work
from wight_service.store.archive.stubs import MARKER
from wight_service.store.keys import META
from wight_service.store.listing.listing import EVERYONE
from wight_service.store.log.codec import pack

LONG = "random-0002"


@pytest.fixture
def commands_played(monkeypatch):
    played, play = [], Game.play
    monkeypatch.setattr(Game, "play", lambda game, command: played.append(command) or play(game, command))
    return played


def snapshots(game):
    return game.service.database.client.hgetall(game.partition.snapshots(game.id))


def test_a_cold_process_plays_only_what_came_after_the_snapshot(backend, service, commands_played):
    game = Hosted(service, to=30)
    assert service.folds.fold(game.id)
    game.play_to(33)
    commands_played.clear()
    backend.service().hosted_games.read(game.id)
    assert len(commands_played) == 3


@pytest.mark.parametrize(("folded", "last"), [(0, 0), (30, 33), (48, 52), (52, 52)])
def test_a_cold_process_reads_a_game_in_one_call(backend, service, monkeypatch, folded, last):
    game, cold, scripts = Hosted(service, LONG, to=folded), backend.service(), []
    service.folds.fold(game.id)
    game.play_to(last)
    run = cold.database.run
    monkeypatch.setattr(cold.database, "run", lambda script: scripts.append(script) or run(script))
    assert cold.hosted_games.read(game.id).position.game.view() == replayed(LONG, last).view()
    assert len(scripts) == 1


def test_games_that_are_folded_together_end_as_if_each_was_folded_alone(service):
    games = [Hosted(service, LONG, to=last) for last in (0, 1, 2, 51)]
    ids = [game.id for game in games]
    work(service, "games")
    for game in games[1:]:
        game.play_to(game.version + 1)
    assert service.folds.fold_together(ids) == dict.fromkeys(ids, True)
    together = list(map(snapshots, games)), service.listing.page(EVERYONE, 10)
    assert pending_work(service) == []
    for each in ids:
        service.folds.rebuild(each)
    assert (list(map(snapshots, games)), service.listing.page(EVERYONE, 10)) == together


def test_a_game_that_needs_more_is_left_out_of_a_shared_fold_and_holds_up_no_other(service):
    sound, damaged, unlisted, archived = games = [Hosted(service) for _ in range(4)]
    work(service, "games")
    for game in games:
        game.play_to(1)
    service.database.client.hset(damaged.partition.game(damaged.id)[1], "record", "{")
    unlisted.seat("S1", person="f" * 32)
    service.database.client.delete(*archived.partition.game(archived.id))
    service.database.client.set(archived.partition.game(archived.id)[1], MARKER)
    assert service.folds.fold_together([game.id for game in games]) == {sound.id: True}
    assert {each.name for each in pending_work(service)} == {damaged.id, unlisted.id, archived.id}


def test_any_past_version_is_near_a_snapshot(service, commands_played):
    game = Hosted(service, LONG, to=130)
    service.folds.fold(game.id)
    for version in (0, 49, 50, 105, 129):
        commands_played.clear()
        view = service.hosted_games.read(game.id, version).position.game.view()
        assert len(commands_played) < 50
        assert view == replayed(LONG, version).view()


def test_snapshots_and_the_listing_can_be_deleted_and_rebuilt(backend, service):
    game = Hosted(service, LONG, to=60)
    service.folds.fold(game.id)
    before = snapshots(game), service.listing.page(EVERYONE, 10)
    service.database.client.delete(game.partition.snapshots(game.id), *listing_keys(game.partition))
    assert backend.service().hosted_games.read(game.id).position.game.view() == replayed(LONG, 60).view()
    service.folds.rebuild(game.id)
    assert (snapshots(game), service.listing.page(EVERYONE, 10)) == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: b"rubbish",
        lambda good: good[:-9],
        lambda good: b" ".join([*good.split(b" ", 3)[:3], pack({"game": {}})]),
        lambda good: b" ".join([*good.split(b" ", 3)[:3], pack({"game": [], "last_decision": 1, "undone_by": 2})]),
    ],
)
def test_an_unreadable_snapshot_is_ignored_and_replaced(backend, service, spoil):
    game = Hosted(service, to=9)
    service.folds.fold(game.id)
    good = snapshots(game)
    service.database.client.hset(game.partition.snapshots(game.id), mapping={0: spoil(good[b"0"]), "latest": "?"})
    assert backend.service().hosted_games.read(game.id).position.game.view() == replayed("worked-example", 9).view()
    service.folds.fold(game.id)
    assert snapshots(game) == good


def test_a_fold_that_is_not_of_the_last_entry_stays_pending(service):
    game = Hosted(service, to=3)
    slow = service.folds.prepare(game.id)
    game.play_to(4)
    assert not service.folds.write(*slow)
    assert pending_work(service) == [Work("games", game.id)]
    assert service.folds.fold(game.id)
    assert pending_work(service) == []


def test_a_slow_fold_does_not_replace_a_later_one(service):
    game = Hosted(service, to=3)
    slow = service.folds.prepare(game.id)
    game.play_to(6)
    service.folds.fold(game.id)
    later = snapshots(game)
    service.folds.write(*slow)
    assert snapshots(game) == later
    assert service.listing.page(EVERYONE, 1)[0][0]["version"] == 6


def test_a_fold_of_an_entry_that_was_lost_writes_nothing(service):
    game = Hosted(service, to=1)
    cut_back = game.save(game.partition.game(game.id)[0])
    game.play_to(2)
    slow = service.folds.prepare(game.id)
    cut_back()
    game.play({"type": "bid", "amount": 50})
    assert not service.folds.write(*slow)
    assert snapshots(game) == {}


def test_the_snapshot_of_a_lost_entry_does_not_block_earlier_ones(service):
    game = Hosted(service, to=1)
    cut_back = game.save(game.partition.game(game.id)[0])
    game.play_to(9)
    service.folds.fold(game.id)
    cut_back()
    game.play(PASS)
    assert service.folds.fold(game.id)
    assert snapshots(game)[b"latest"].startswith(b"2 ")


def rewrite_first_entry(game, data):
    client, (log, _) = game.service.database.client, game.partition.game(game.id)
    client.delete(log)
    client.xadd(log, {"stamp": "0" * 12, "parent": "", "data": data}, id="0-1")


def code_of_reading(service, game):
    with pytest.raises(Unavailable) as unavailable:
        service.hosted_games.read(game.id)
    return unavailable.value.code


def test_a_damaged_entry_is_reported_and_never_guessed_at(service):
    game = Hosted(service)
    data = service.log.entry(game.id, 0).data
    rewrite_first_entry(game, data[:-1] + bytes([data[-1] ^ 1]))
    assert code_of_reading(service, game) == "damaged_game"


def test_a_newer_rules_revision_is_left_to_a_newer_process(service):
    game = Hosted(service)
    rewrite_first_entry(game, pack(game.bodies()[0] | {"revision": REVISION + 1}))
    assert code_of_reading(service, game) == "newer_release_needed"


def test_a_game_of_a_newer_format_is_left_to_a_newer_process(backend, service):
    game = Hosted(service)
    service.database.client.hset(game.partition.game(game.id)[1], "record", orjson.dumps({"format": 99}))
    assert code_of_reading(backend.service(), game) == "newer_release_needed"


def test_a_store_of_a_newer_format_is_left_alone(backend, service):
    game = Hosted(service)
    service.database.client.hset(META, "format", 2)
    assert code_of_reading(backend.service(), game) == "newer_release_needed"


def test_the_first_start_decides_the_number_of_partitions(backend):
    game = Hosted(backend.service(partitions=5))
    later = backend.service(partitions=64)
    assert len(later.database.partitions) == 5
    assert later.hosted_games.read(game.id).id == game.id
