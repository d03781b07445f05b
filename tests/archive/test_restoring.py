"""Objects are small, and a restore plays nothing again, on any number of cores."""

import gzip
import io
from dataclasses import replace

import pytest

from tests.archive.helpers import archive, archived, around, away, let_an_hour_pass, objects, tend
from tests.archive.test_admin import backup_of, wipe
from tests.ops.test_admin import opened, run
from tests.service.hosting import Hosted, all_keys, pending_work, work
from wight_cli import admin
from wight_service.admin import processes
from wight_service.admin.backup import CannotRestore, restore
from wight_service.admin.backup_games import GameLine, write_games
from wight_service.admin.verify import verify
from wight_service.errors import ArchiveAway, Unavailable
from wight_service.model.positions import Position
from wight_service.store.archive import access
from wight_service.store.archive.copies import compress, decompress, encode_copy
from wight_service.store.listing.listing import EVERYONE
from wight_service.store.log.scripts import CopyGame


def test_an_object_gives_back_every_byte_in_a_third_of_the_room(service):
    game = Hosted(service, "random-0002", to=300)
    work(service)
    copy = service.archive.read(CopyGame(game_id=game.id))
    copy = replace(
        copy, snapshots={**copy.snapshots, b"9": b"no snapshot \xff\n"}, extras=[(b"a", b"b", b"", b"\xff\n")]
    )
    back = decompress(compress(copy), "")
    assert (back.record, list(back.entries)) == (copy.record, copy.entries)
    assert (back.snapshots, back.extras) == (copy.snapshots, copy.extras)
    assert len(encode_copy("name", copy)) < 46 * len(copy.entries)  # 30 kB for 641 commands


def test_a_game_with_a_damaged_entry_is_not_compressed(service):
    copy = service.archive.read(CopyGame(game_id=Hosted(service, to=2).id))
    first, second, third = copy.entries
    for entries in ([first, replace(second, data=second.data[:-1]), third], [first, third]):
        with pytest.raises(Unavailable, match="Entry 1 "):
            compress(replace(copy, entries=entries))


def test_a_restore_plays_no_command_again(service, process, monkeypatch):
    old, live = archived(service, to=51), Hosted(service, to=9)
    work(service)
    listed, file = service.listing.page(EVERYONE, 5), backup_of(process())
    wipe(service)
    with monkeypatch.context() as patch:
        patch.setattr(Position, "replay", lambda *_: pytest.fail("A command was played."))
        restore(new := process(), file)
        work(new)
    assert new.listing.page(EVERYONE, 5) == listed
    assert (verify(process(), old.id), verify(process(), live.id)) == ([], [])


def test_a_restore_keeps_few_games_in_memory_even_those_that_an_earlier_release_archived(service, process, monkeypatch):
    games = [archived(service, to=3) for _ in range(3)]
    with monkeypatch.context() as patch:
        patch.setattr(CopyGame, "from_copy", lambda _, copy: replace(copy, compressed=None))  # as in format 1
        file = backup_of(service)
    wipe(service)
    monkeypatch.setattr(access, "CACHED_BYTES", 1)
    restore(new := process(), file)
    assert all(new.archive.stub(game.id) for game in games)
    assert not new.archive._cache
    assert [new.hosted_games.read(game.id).position.version for game in games] == [3] * 3
    assert len(new.archive._cache) == 1


def test_a_damaged_game_is_restored_as_it_is_beside_sound_ones_and_a_second_run_changes_nothing(service, process):
    games = [archived(service, to=3) for _ in range(3)]
    copies = [service.archive.read(CopyGame(game_id=game.id)) for game in games]
    copies[1] = replace(copies[1], entries=[copies[1].entries[0], *copies[1].entries[2:]], compressed=None)
    lines = [GameLine(game.id, copy, "") for game, copy in zip(games, copies, strict=True)]
    wipe(service)
    write_games(new := process(), lines)
    stubs = [new.archive.stub(game.id) for game in games]
    assert [stub is not None for stub in stubs] == [True, False, True]
    assert [bool(verify(new, game.id)) for game in games] == [False, True, False]
    assert (pending_work(new), len(new.listing.page(EVERYONE, 5)[0])) == ([], 3)
    write_games(new, lines)
    assert [new.archive.stub(game.id) for game in games] == stubs


def test_a_container_with_little_memory_on_a_large_machine_gets_few_processes(monkeypatch):
    monkeypatch.setattr(admin, "cores", lambda: 64)
    for megabytes, jobs in ((128, 1), (1024, 4), (65_536, 128)):
        monkeypatch.setattr(admin, "memory_megabytes", lambda most=megabytes: most)
        assert admin._usual_jobs() == jobs


def test_a_restore_that_is_cut_off_after_an_upload_leaves_no_object_behind(service, process, tmp_path, monkeypatch):
    def fail():
        raise ArchiveAway("it went away")

    game, file = archived(service, to=3), backup_of(service)
    wipe(service)
    new = process(archive_url=(tmp_path / "new").as_uri())
    around(monkeypatch, new.archive.objects, "put", after=fail)
    with pytest.raises(ArchiveAway):
        restore(new, file)
    restore(new, file)
    let_an_hour_pass(new)
    tend(new)
    assert (objects(tmp_path / "new"), verify(process(archive_url=new.settings.archive_url), game.id)) == (
        [new.archive.stub(game.id).name],
        [],
    )


def test_a_game_that_was_altered_in_the_file_is_refused_before_anything_is_written(service):
    archived(service, to=3)
    text = gzip.decompress(backup_of(service).getvalue())
    wipe(service)
    with pytest.raises(CannotRestore, match="damaged, at line 2"):
        restore(service, io.BytesIO(gzip.compress(text.replace(b'"compressed":"/Td6', b'"compressed":"/Td7'))))
    assert set(all_keys(service)) <= {"wight:meta"}


def test_two_processes_do_what_one_does_and_report_their_errors(redis_url, folder, monkeypatch):
    monkeypatch.setattr(processes, "CHUNK", 1)
    monkeypatch.setenv("WIGHT_ARCHIVE_URL", folder.as_uri())
    service = opened(redis_url, archive_url=folder.as_uri())
    games = [Hosted(service, to=number) for number in range(7)]
    archive(service, *games[:5])
    listed = service.listing.page(EVERYONE, 9)
    with away(folder):
        assert "Cannot use the archive: FileNotFoundError" in run(service, "backup", "-", "--jobs", 2).output
    backup = run(service, "backup", "-", "--jobs", 2).stdout_bytes
    wipe(service)
    assert "cut short" in run(service, "restore", "-", "--jobs", 2, input=backup[:-60]).output
    assert "Games: 7." in run(service, "restore", "-", "--jobs", 2, input=backup).output
    work(service)
    assert service.listing.page(EVERYONE, 9) == listed
    assert [bool(service.archive.stub(game.id)) for game in games] == [True] * 5 + [False] * 2
    assert "Games sound: 7." in run(service, "verify").output
