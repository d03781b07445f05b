"""No crash, no second archiver and no write that races one may lose or fork a game."""

import pytest

from tests.archive.helpers import archive, archived, around, away, let_an_hour_pass, objects, tend
from tests.service.hosting import Hosted, all_keys, listing_keys, pending_work, replayed, work
from wight_service.actions import games
from wight_service.admin.verify import verify
from wight_service.errors import ArchiveAway, Refusal, Unavailable
from wight_service.model.credentials import Credentials
from wight_service.model.stamps import now_ms
from wight_service.store.idempotency import Idempotency
from wight_service.store.keys import Key, new_id


class Crash(BaseException):
    pass


def crash():
    raise Crash


def assert_whole(process, game, version):
    fresh = process()
    assert fresh.hosted_games.read(game.id).position.game.view() == replayed("worked-example", version).view()
    assert verify(fresh, game.id) == []


def test_a_read_leaves_a_game_in_the_archive_and_a_write_brings_it_back(service, process):
    game = Hosted(service, to=46)
    head, bodies = service.hosted_games.head(game.id), game.bodies()
    archive(service, game)
    game.service = process()
    assert_whole(process, game, 46)
    assert (game.service.hosted_games.head(game.id), game.bodies()) == (head, bodies)
    assert [key for key in all_keys(service) if game.id in key] == [game.partition.name(Key.game, game.id)]
    game.play_to(47)
    assert service.archive.stub(game.id) is None
    assert game.bodies()[:-1] == bodies
    assert_whole(process, game, 47)


def test_only_games_that_are_idle_and_have_no_pending_work_are_archived(service, process):
    idle = Hosted(service, to=3)
    work(service)
    tend(process(archive_after_seconds=3600))
    assert not service.archive.stub(idle.id)
    unfolded = Hosted(service, to=3)
    tend(service)
    assert service.archive.stub(idle.id)
    assert not service.archive.stub(unfolded.id)


def test_a_game_of_a_release_without_an_archive_is_found(service):
    game = Hosted(service, to=3)
    work(service)
    service.database.client.delete(game.partition.name(Key.resident))
    tend(service)
    assert service.archive.stub(game.id)


@pytest.mark.parametrize("moment", ["before", "after"])
def test_an_archiver_that_dies_leaves_the_game_and_no_object(service, process, folder, monkeypatch, moment):
    game = Hosted(service, to=5)
    work(service)
    around(monkeypatch, service.archiver._objects, "put", **{moment: crash})
    with pytest.raises(Crash):
        service.archiver.archive(game.id)
    let_an_hour_pass(service)
    tend(process(archive_after_seconds=3600))
    assert objects(folder) == []
    assert_whole(process, game, 5)


@pytest.mark.parametrize("write", ["move", "seat"])
def test_a_write_during_the_upload_wins(service, process, folder, monkeypatch, write):
    game = Hosted(service, to=5)
    work(service)
    writes = {"move": lambda: game.play_to(6), "seat": lambda: game.seat("S1", display_name="Ann")}
    around(monkeypatch, service.archive.objects, "put", writes[write])
    assert not service.archiver.archive(game.id)
    tend(process(archive_after_seconds=3600))
    assert objects(folder) == []
    assert_whole(process, game, 6 if write == "move" else 5)


def test_an_archiver_that_another_overtakes_removes_only_its_own_object(service, process, folder, monkeypatch):
    game = Hosted(service, to=5)
    work(service)
    around(monkeypatch, service.archive.objects, "put", lambda: archive(process(), game))
    assert not service.archiver.archive(game.id)
    tend(service)
    assert objects(folder) == [service.archive.stub(game.id).name]
    assert_whole(process, game, 5)


def test_an_archiver_that_wakes_after_its_object_was_removed_changes_nothing(service, process, monkeypatch):
    game = Hosted(service, to=5)
    work(service)

    def sleep():
        let_an_hour_pass(service)
        assert process().archiver.remove_unused()

    around(monkeypatch, service.archive.objects, "put", after=sleep)
    assert not service.archiver.archive(game.id)
    assert_whole(process, game, 5)


def test_a_write_that_read_an_outdated_object_does_not_bring_that_back(service, process, monkeypatch):
    game = archived(service, to=5)
    slow = process()

    def overtake():
        game.play_to(8)
        archive(service, game)

    around(monkeypatch, slow.archive.objects, "get", after=overtake)
    slow.games.change(game.id, lambda hosted: hosted.record.with_seat(0, display_name="Ann"))
    assert_whole(process, game, 8)


def test_every_script_may_be_sent_twice(service, process, folder, monkeypatch):
    game = Hosted(service, to=5)
    work(service)
    run = service.database.run
    monkeypatch.setattr(service.database, "run", lambda *call: (run(*call), run(*call))[1])
    archive(service, game)
    game.play_to(6)
    archive(service, game)
    let_an_hour_pass(service)
    tend(service)
    assert objects(folder) == [service.archive.stub(game.id).name]
    assert_whole(process, game, 6)


def test_a_failover_that_puts_the_stub_back_still_finds_the_object(service, process):
    game = archived(service, to=5)
    client, stub = service.database.client, game.partition.name(Key.game, game.id)
    fail_over = game.save(stub, *listing_keys(game.partition))
    game.play_to(6)
    work(service)
    tend(process(archive_after_seconds=3600))
    lost = Key.log, Key.snapshots, Key.unused_of_game
    client.delete(*(game.partition.name(key, game.id) for key in lost), game.partition.name(Key.unused))
    fail_over()
    assert_whole(process, game, 5)


def test_the_object_of_a_game_that_came_back_stays_for_as_long_as_a_game_must_be_idle(service, process):
    game = archived(service, to=5)
    name, game.service = service.archive.stub(game.id).name, process(archive_after_seconds=7 * 86_400)
    game.play_to(6)
    removed_at = service.database.client.zscore(game.partition.name(Key.unused), name)
    assert (removed_at - now_ms()) / 86_400_000 == pytest.approx(7, abs=0.01)


def test_late_work_for_an_archived_game_ends(service):
    game = archived(service, to=5)
    for queue in ("games", "bots"):
        service.database.client.zadd(game.partition.outbox(queue)[0], {game.id: 1})
    work(service)
    assert pending_work(service) == []
    assert service.archive.stub(game.id)


def test_deleting_removes_every_object_once_the_archive_is_back(service, process, folder):
    game = archived(service, to=5, owner="club", idempotency=Idempotency(new_id(), "request"))
    game.play_to(6)
    archive(service, game)
    assert len(objects(folder)) == 2
    with away(folder):
        with pytest.raises(ArchiveAway):
            games.delete(process(), Credentials(game.token("S1")), game.id)
        games.delete(process(), Credentials(game.token()), game.id)
        tend(service)
    with pytest.raises(Refusal):
        service.hosted_games.read(game.id)
    tend(service)
    assert (objects(folder), all_keys(service)) == ([], ["wight:meta"])


def test_an_upload_that_arrives_after_its_game_was_deleted_is_removed(service, process, folder, monkeypatch):
    game = Hosted(service, to=5)
    work(service)
    around(monkeypatch, service.archive.objects, "put", lambda: (service.games.delete(game.id), tend(process())), crash)
    with pytest.raises(Crash):
        service.archiver.archive(game.id)
    assert objects(folder)
    let_an_hour_pass(service)
    tend(service)
    assert (objects(folder), all_keys(service)) == ([], ["wight:meta"])


def test_an_archived_game_expires_while_the_archive_is_away(service, process, folder):
    game = archived(service, to=5)
    service.database.client.zadd(game.partition.name(Key.touched), {game.id: 1})
    with away(folder):
        assert process(game_ttl_seconds=60).games.expire() == 1
    tend(service)
    assert (objects(folder), all_keys(service)) == ([], ["wight:meta"])


def test_nothing_is_written_to_a_volume_that_is_not_mounted(service, process, folder):
    archived(service, to=0)
    game = Hosted(service, to=5)
    work(service)
    with away(folder):
        tend(process())
        assert list(folder.iterdir()) == []
        game.play_to(6)
    assert_whole(process, game, 6)


@pytest.mark.parametrize("harm", [lambda file: file.unlink(), lambda file: file.write_bytes(file.read_bytes()[:-1])])
def test_a_lost_or_damaged_object_is_named_and_its_game_can_be_deleted(service, process, folder, harm):
    game = archived(service, to=5)
    harm(next(folder.rglob(f"{game.id}*")))
    with pytest.raises(Unavailable) as raised:
        process().hosted_games.read(game.id)
    assert raised.value.code == "damaged_game"
    assert "object in the archive" in verify(process(), game.id)[0].message
    games.delete(process(), Credentials(game.token()), game.id)
    tend(service)
    assert (objects(folder), all_keys(service)) == ([], ["wight:meta"])
