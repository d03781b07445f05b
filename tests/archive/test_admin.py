"""Backups, restores and rebuilds of archived games, a game's further keys, and the settings."""

import io
from dataclasses import replace
from functools import cache

import pytest

from tests.archive.helpers import archive, archived, around, away, objects, tend
from tests.service.hosting import Hosted, all_keys, listing_keys, work
from wight_service.admin.backup import back_up, restore
from wight_service.admin.verify import rebuild, verify
from wight_service.errors import ArchiveAway
from wight_service.settings import BadSetting, Settings
from wight_service.store import script as base
from wight_service.store.keys import Key
from wight_service.store.listing.listing import EVERYONE
from wight_service.store.log.scripts import CopyGame
from wight_service.store.log.snapshots import snapshot_of


def backup_of(service):
    back_up(service, file := io.BytesIO(), lambda *why: pytest.fail(str(why)))
    return file


def wipe(service):
    for key in all_keys(service):
        service.database.client.delete(key)


@pytest.mark.parametrize("has_archive", [True, False])
def test_a_backup_needs_no_archive_to_be_restored(service, process, tmp_path, has_archive):
    old, live = archived(service), Hosted(service, to=3)
    bodies, file = old.bodies(), backup_of(process())
    wipe(service)
    old.service = new = process(archive_url=(tmp_path / "new").as_uri() if has_archive else "")
    assert restore(new, file)["game"] == 2
    work(new)
    assert (bool(new.archive.stub(old.id)), new.archive.stub(live.id)) == (has_archive, None)
    assert (old.bodies(), verify(new, old.id), len(new.listing.page(EVERYONE, 5)[0])) == (bodies, [], 2)
    old.play_to(old.version + 1)


def test_a_backup_fails_without_the_archive_and_names_a_game_whose_object_is_lost(service, process, folder):
    lost, _ = archived(service, to=0), archived(service, to=0)
    with away(folder), pytest.raises(ArchiveAway):
        backup_of(process())
    next(folder.rglob(f"{lost.id}*")).unlink()
    left_out = {}
    assert back_up(process(), io.BytesIO(), left_out.__setitem__)["game"] == 1
    assert list(left_out) == [lost.id]


def test_rebuild_lists_an_archived_game_again_without_bringing_it_back(service):
    game = archived(service, owner="club")
    listed = service.listing.page("club", 5, "active")
    service.database.client.delete(*listing_keys(game.partition))
    assert verify(service, game.id)[0].rebuildable
    rebuild(service, game.id)
    assert (service.listing.page("club", 5, "active"), verify(service, game.id)) == (listed, [])
    assert service.archive.stub(game.id)


@pytest.mark.parametrize("row", [b"{", b"7", b'{"people": 7}'])
def test_rebuild_mends_a_damaged_row_of_the_listing(service, row):
    game = Hosted(service, to=5)
    work(service)
    service.database.client.hset(game.partition.name(Key.summaries), game.id, row)
    assert [finding.rebuildable for finding in verify(service, game.id)] == [True]
    rebuild(service, game.id)
    assert verify(service, game.id) == []


def test_rebuild_mends_a_wrong_snapshot_in_an_object(service, process):
    game = Hosted(service, to=5)
    work(service)
    wrong = replace(game.hosted.position, game=service.hosted_games.read(game.id, 2).position.game)
    service.database.client.hset(game.partition.snapshots(game.id), 0, snapshot_of(wrong))
    archive(service, game)
    assert verify(service, game.id)[0].rebuildable
    rebuild(process(), game.id)
    assert verify(service, game.id) == []


@pytest.fixture
def further_keys(monkeypatch):
    """Two keys that these games do not otherwise use stand in for a hash and a list."""
    bind, extras = base.bind, "local EXTRAS = {a_hash = KEYS.jobs, a_list = KEYS.open_jobs, "

    def with_extras(script, lua):
        lua = lua.replace("redis.call('ZRANGE', KEYS.jobs, 0, -1)", "{}").replace(", KEYS.jobs, KEYS.open_jobs)", ")")
        return bind(script, lua.replace("local EXTRAS = {", extras))

    monkeypatch.setattr(base, "bind", with_extras)
    for cached in ("load", "_key_parts"):
        monkeypatch.setattr(base, cached, cache(getattr(base, cached).__wrapped__))


def test_further_keys_follow_their_game_everywhere(further_keys, service, process, folder, monkeypatch):
    game, client = Hosted(service), service.database.client
    a_hash, a_list = (game.partition.name(key, game.id) for key in (Key.jobs, Key.open_jobs))
    client.hset(a_hash, "field", b"\xff")
    client.rpush(a_list, "first")
    work(service)
    around(monkeypatch, service.archive.objects, "put", lambda: client.rpush(a_list, "second"))
    assert not service.archiver.archive(game.id)
    archive(service, game)
    assert not client.exists(a_hash, a_list)
    assert len(process().archive.read(CopyGame(game_id=game.id)).extras) == 3
    tend(service)
    file = backup_of(service)
    service.games.delete(game.id)
    restore(service, file)
    game.play_to(1)
    assert (client.hgetall(a_hash), client.lrange(a_list, 0, -1)) == ({b"field": b"\xff"}, [b"first", b"second"])
    service.games.delete(game.id)
    tend(service)
    assert (objects(folder), all_keys(service)) == ([], ["wight:meta"])


@pytest.mark.parametrize("url", ["archive", "file://archive", "s3://", "s3://key:secret@bucket", "https://example.org"])
def test_an_address_that_is_no_folder_and_no_bucket_is_refused(url):
    with pytest.raises(BadSetting, match="WIGHT_ARCHIVE_URL must be file:///") as raised:
        Settings.from_env({"WIGHT_ARCHIVE_URL": url})
    assert "secret" not in str(raised.value)


def test_s3_without_boto3_names_the_extra(monkeypatch):
    monkeypatch.setattr("wight_service.settings.archive_address.find_spec", lambda name: None)
    with pytest.raises(BadSetting, match=r"wight-1860\[s3\]"):
        Settings.from_env({"WIGHT_ARCHIVE_URL": "s3://bucket"})
