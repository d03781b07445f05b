"""`wight admin` on a real server, with games made and spoilt through the store."""

import gzip
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.recordings import recording
from tests.service.hosting import all_keys, listing_keys
from wight_cli.admin import admin
from wight_engine import Game
from wight_service.actions import batches, creation, moves
from wight_service.model.credentials import Credentials
from wight_service.model.work import Work
from wight_service.service import Service
from wight_service.settings import Settings
from wight_service.store.log.codec import pack
from wight_service.store.log.file_history import opening_history
from wight_service.store.log.snapshots import snapshot_of

SETUP, *MOVES = recording("random-0002")
PLAN = {"games": 3, "bots": ["random", "random"], "options": [], "seed": 0, "first": 0}


def opened(url, **settings):
    return Service(Settings(redis_url=url, **settings), notify=lambda task: None)


def run(service, *arguments, **options):
    result = CliRunner().invoke(
        admin, list(map(str, arguments)), env={"WIGHT_REDIS_URL": service.settings.redis_url}, **options
    )
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return result


@pytest.fixture
def service(redis_url):
    return opened(redis_url)


@pytest.fixture
def game(service):
    """The id of a folded game: 60 commands, a rewind to version 30, and ten of them again."""
    history = opening_history(Game(SETUP["players"], SETUP["options"]))
    hosted, tokens = creation.host(service, lambda: history, {})
    for version in range(60):
        moves.submit(service, Credentials(tokens.host), hosted.id, version, MOVES[version]["command"])
    moves.rewind(service, Credentials(tokens.host), hosted.id, 60, 30)
    for number in range(10):
        moves.submit(service, Credentials(tokens.host), hosted.id, 61 + number, MOVES[30 + number]["command"])
    service.folds.fold(hosted.id)
    return hosted.id


def key(service, kind, game):
    return service.database.partition(game).key(kind, game)


def rewrite_entry(service, game, version, change):
    entries, client, log = service.log.entries(game, 0, 100), service.database.client, key(service, "log", game)
    entries[version] = change(entries[version])
    client.delete(log)
    for entry in filter(None, entries):
        client.xadd(log, dict(zip(("stamp", "parent", "data"), entry.to_stream(), strict=True)), f"{entry.version}-1")


def with_body(**changes):
    return lambda entry: replace(entry, data=pack(entry.body() | changes))


def test_a_sound_game_verifies(service, game):
    result = run(service, "verify")
    assert (result.exit_code, result.output) == (0, "Games sound: 1. Games with faults: 0.\n")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda entry: None, "it is missing"),
        (lambda entry: replace(entry, data=entry.data[:-3]), "cut short"),
        (lambda entry: replace(entry, parent=50), "its parent"),
        (with_body(events=[]), "its events"),
        (with_body(player="Nobody"), "out of turn"),
        (with_body(command={"type": "bid", "amount": 5}), "cannot be played"),
    ],
)
def test_damage_is_found_even_in_an_entry_that_was_undone(service, game, change, cause):
    rewrite_entry(service, game, 45, change)
    result = run(service, "verify")
    assert result.exit_code == 1 and f"{game}: Entry 45 " in result.output and cause in result.output


@pytest.mark.parametrize(("kind", "cause"), [("log", "a record but no log"), ("game", "a log but no record")])
def test_half_a_game_is_found(service, game, kind, cause):
    service.database.client.delete(key(service, kind, game))
    assert cause in run(service, "verify").output


def test_a_wrong_snapshot_and_a_lost_listing_are_found_and_rebuilt(service, game):
    position = service.hosted_games.read(game).position
    wrong = snapshot_of(replace(position, game=Game(SETUP["players"], SETUP["options"])))
    service.database.client.hset(key(service, "snapshots", game), "1", wrong)
    service.database.client.delete(*listing_keys(service.database.partition(game)))
    found = run(service, "verify", game).output
    assert "The snapshot of version 71 differs" in found and "listing" in found and "wight admin rebuild" in found
    assert run(service, "rebuild").output == "Games rebuilt: 1. Games that cannot be read: 0.\n"
    assert run(service, "verify").exit_code == 0


@pytest.mark.parametrize("command", ["verify", "rebuild"])
def test_an_unknown_game_is_named(service, command):
    assert "There is no game" in run(service, command, "0" * 32).output
    assert "not the id of a game" in run(service, command, "*").output


def test_a_folder_with_no_games_is_not_taken_for_an_empty_store(tmp_path):
    result = CliRunner().invoke(admin, ["verify", "--data-dir", str(tmp_path / "typo")], env={"WIGHT_REDIS_URL": None})
    assert "holds no games" in result.output and not list(tmp_path.iterdir())


@pytest.fixture
def backup(service, game):
    """The bytes of a backup, after which the store is emptied."""
    batch = batches.enqueue(service, PLAN | {"start": {"at": 1, "digest": "k1"}}, 1, "club", start=b"a game file")
    service.batches.add_chunk(batch, 1, [{"index": 1}])
    before = service.log.entries(game, 0, 100), service.hosted_games.read(game).record, service.batches.read(batch.id)
    data = run(service, "backup", "-").stdout_bytes
    service.database.client.flushall()
    return data, before


def check_restored(service, game, before):
    entries, record, batch = before
    assert (service.log.entries(game, 0, 100), service.hosted_games.read(game).record) == (entries, record)
    assert replace(service.batches.read(batch.id), expires_at=batch.expires_at) == batch
    assert service.batches.start_file(batch) == b"a game file"
    assert [each.id for each in service.batches.page("club", 9)[0]] == [batch.id]
    assert [service.outbox.is_pending(Work("batches", f"{batch.id}/{chunk}")) for chunk in range(3)] == [
        True,
        False,
        True,
    ]
    assert service.outbox.is_pending(Work("games", game))


def test_a_backup_restores_entry_for_entry_into_other_partitions(redis_url, game, backup):
    other = opened(redis_url, partitions=7)
    other.database.check()
    assert "Games: 1. Batches: 1." in run(other, "restore", "-", input=backup[0]).output
    check_restored(other, game, backup[1])


@pytest.mark.slow
def test_a_backup_moves_games_to_a_cluster_and_back(service, cluster_url, game, backup, monkeypatch):
    monkeypatch.setenv("WIGHT_BROKER_URL", service.settings.redis_url)
    cluster = opened(cluster_url)
    run(cluster, "restore", "-", input=backup[0])
    check_restored(cluster, game, backup[1])
    run(service, "restore", "-", input=run(cluster, "backup", "-").stdout_bytes)
    check_restored(service, game, backup[1])


def test_a_restore_that_an_earlier_release_left_unfinished_is_found(service):
    service.database.client.set("wight:restoring", "0" * 32)
    for result in (run(service, "verify"), run(service, "backup", "-")):
        assert result.exit_code == 1 and "only partly restored" in result.output


def test_a_store_with_games_is_never_overwritten(service, backup):
    assert run(service, "restore", "-", input=backup[0]).exit_code == 0
    assert "The store is not empty" in run(service, "restore", "-", input=backup[0]).output


def test_a_restore_that_was_cut_off_goes_on_when_run_again(service, game, backup, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            "wight_service.admin.backup._Batch.write", lambda *_: service.database.client.execute_command("BREAK")
        )
        assert "Run it again" in run(service, "restore", "-", input=backup[0]).output
    other = gzip.compress(re.sub(rb'(?<="backup":")\w+', b"0" * 32, gzip.decompress(backup[0])))
    assert "part of another backup" in run(service, "restore", "-", input=other).output
    assert "cut short" in run(service, "restore", "-", input=backup[0][:-4]).output
    for command in (["verify"], ["rebuild"], ["backup", "-"]):
        result = run(service, *command)
        assert result.exit_code == 1 and "only partly restored" in result.output
    assert run(service, "restore", "-", input=backup[0]).exit_code == 0
    check_restored(opened(service.settings.redis_url), game, backup[1])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a backup"),
        (lambda data: b"hello", "not a backup"),
        (lambda data: gzip.compress(b"[]\n"), "not a backup"),
        (lambda data: data[:-4], "cut short"),
        (lambda data: data[:-400] + bytes([data[-400] ^ 255]) + data[-399:], "damaged"),
        (lambda data: gzip.compress(gzip.decompress(data).rsplit(b"\n", 2)[0]), "cut short"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b'"format":2', b'"format":3', 1)), "later release"),
    ],
)
def test_a_spoilt_backup_is_refused_before_anything_is_written(service, backup, spoil, cause):
    result = run(service, "restore", "-", input=spoil(backup[0]))
    assert result.exit_code == 1 and cause in result.output
    assert set(all_keys(service)) <= {"wight:meta"}


def test_a_backup_that_fails_leaves_the_last_one_as_it_was(service, game, tmp_path):
    run(service, "backup", file := tmp_path / "games.gz")
    yesterday = file.read_bytes()
    service.database.client.set(key(service, "log", game), "not a stream")
    assert run(service, "backup", file).exit_code == 1
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [yesterday]
    assert "Cannot write the file" in run(service, "backup", tmp_path / "no" / "folder").output
