"""`wight admin` on a real server, with games made and spoilt through the store."""

import gzip
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.recordings import recording
from wight_cli.admin import admin
from wight_engine import Game
from wight_service.outbox.flags import Flag
from wight_service.service import Store
from wight_service.settings import Settings
from wight_service.store import histories
from wight_service.store.codec import pack

SETUP, *MOVES = recording("random-0002")
PLAN = {"games": 3, "bots": ["random", "random"], "options": [], "seed": 0, "first": 0}


def opened(url, **settings):
    return Store(Settings(redis_url=url, **settings), notify=lambda flag: None)


def run(store, *arguments, **options):
    result = CliRunner().invoke(
        admin, list(map(str, arguments)), env={"WIGHT_REDIS_URL": store.settings.redis_url}, **options
    )
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return result


@pytest.fixture
def store(redis_url):
    return opened(redis_url)


@pytest.fixture
def game(store):
    """The id of a folded game: 60 commands, a rewind to version 30, and ten of them again."""
    history = histories.of_new_game(Game(SETUP["players"], SETUP["options"]))
    table, tokens = store.games.create(lambda: history, {})
    for version in range(60):
        store.moves.submit(table.id, tokens.host, version, MOVES[version]["command"])
    store.moves.rewind(table.id, tokens.host, 60, 30)
    for number in range(10):
        store.moves.submit(table.id, tokens.host, 61 + number, MOVES[30 + number]["command"])
    store.folds.fold(table.id)
    return table.id


def key(store, kind, game):
    return store.database.partition(game).key(kind, game)


def rewrite_entry(store, game, version, change):
    entries, client, log = store.log.entries(game, 0, 100), store.database.client, key(store, "log", game)
    entries[version] = change(entries[version])
    client.delete(log)
    for entry in filter(None, entries):
        client.xadd(log, dict(zip(("stamp", "parent", "data"), entry.to_stream(), strict=True)), f"{entry.version}-1")


def with_body(**changes):
    return lambda entry: replace(entry, data=pack(entry.body() | changes))


def test_a_sound_game_verifies(store, game):
    result = run(store, "verify")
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
def test_damage_is_found_even_in_an_entry_that_was_undone(store, game, change, cause):
    rewrite_entry(store, game, 45, change)
    result = run(store, "verify")
    assert result.exit_code == 1 and f"{game}: Entry 45 " in result.output and cause in result.output


@pytest.mark.parametrize(("kind", "cause"), [("log", "a record but no log"), ("game", "a log but no record")])
def test_half_a_game_is_found(store, game, kind, cause):
    store.database.client.delete(key(store, kind, game))
    assert cause in run(store, "verify").output


def test_a_wrong_snapshot_and_a_lost_listing_are_found_and_rebuilt(store, game):
    position = store.tables.read(game).position
    wrong = replace(position, game=Game(SETUP["players"], SETUP["options"])).snapshot()
    store.database.client.hset(key(store, "snapshots", game), "1", wrong)
    store.database.client.delete(*store.database.partition(game).listing())
    found = run(store, "verify", game).output
    assert "The snapshot of version 71 differs" in found and "listing" in found and "wight admin rebuild" in found
    assert run(store, "rebuild").output == "Games rebuilt: 1. Games that cannot be read: 0.\n"
    assert run(store, "verify").exit_code == 0


@pytest.mark.parametrize("command", ["verify", "rebuild"])
def test_an_unknown_game_is_named(store, command):
    assert "There is no game" in run(store, command, "0" * 32).output
    assert "not the id of a game" in run(store, command, "*").output


def test_a_folder_with_no_games_is_not_taken_for_an_empty_store(tmp_path):
    result = CliRunner().invoke(admin, ["verify", "--data-dir", str(tmp_path / "typo")], env={"WIGHT_REDIS_URL": None})
    assert "holds no games" in result.output and not list(tmp_path.iterdir())


@pytest.fixture
def backup(store, game):
    """The bytes of a backup, after which the store is emptied."""
    batch = store.batches.create(PLAN, 1, "club")
    store.batches.add_chunk(batch, 1, [{"index": 1}])
    before = store.log.entries(game, 0, 100), store.tables.read(game).record, store.batches.read(batch.id)
    data = run(store, "backup", "-").stdout_bytes
    store.database.client.flushall()
    return data, before


def check_restored(store, game, before):
    entries, record, batch = before
    assert (store.log.entries(game, 0, 100), store.tables.read(game).record) == (entries, record)
    assert replace(store.batches.read(batch.id), expires_at=batch.expires_at) == batch
    assert [store.flags.is_up(Flag("batches", f"{batch.id}/{chunk}")) for chunk in range(3)] == [True, False, True]
    assert store.flags.is_up(Flag("games", game))


def test_a_backup_restores_entry_for_entry_into_other_partitions(redis_url, game, backup):
    other = opened(redis_url, partitions=7)
    other.database.check()
    assert "Games: 1. Batches: 1." in run(other, "restore", "-", input=backup[0]).output
    check_restored(other, game, backup[1])


@pytest.mark.slow
def test_a_backup_moves_games_to_a_cluster_and_back(store, cluster_url, game, backup, monkeypatch):
    monkeypatch.setenv("WIGHT_BROKER_URL", store.settings.redis_url)
    cluster = opened(cluster_url)
    run(cluster, "restore", "-", input=backup[0])
    check_restored(cluster, game, backup[1])
    run(store, "restore", "-", input=run(cluster, "backup", "-").stdout_bytes)
    check_restored(store, game, backup[1])


def test_a_store_with_games_is_never_overwritten(store, backup):
    assert run(store, "restore", "-", input=backup[0]).exit_code == 0
    assert "The store is not empty" in run(store, "restore", "-", input=backup[0]).output


def test_a_restore_that_was_cut_off_goes_on_when_run_again(store, game, backup, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            "wight_service.admin.backup._Batch.write", lambda _, database: database.client.execute_command("BREAK")
        )
        assert "Run it again" in run(store, "restore", "-", input=backup[0]).output
    assert run(store, "restore", "-", input=backup[0]).exit_code == 0
    check_restored(store, game, backup[1])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a backup"),
        (lambda data: b"hello", "not a backup"),
        (lambda data: gzip.compress(b"[]\n"), "not a backup"),
        (lambda data: data[:-4], "cut short"),
        (lambda data: data[:-400] + bytes([data[-400] ^ 255]) + data[-399:], "damaged"),
        (lambda data: gzip.compress(gzip.decompress(data).rsplit(b"\n", 2)[0]), "cut short"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b'"format":1', b'"format":2', 1)), "later release"),
    ],
)
def test_a_spoilt_backup_is_refused_before_anything_is_written(store, backup, spoil, cause):
    result = run(store, "restore", "-", input=spoil(backup[0]))
    assert result.exit_code == 1 and cause in result.output
    assert store.database.client.dbsize() == 0


def test_a_backup_that_fails_leaves_the_last_one_as_it_was(store, game, tmp_path):
    file = tmp_path / "games.gz"
    file.write_text("yesterday")
    store.database.client.set(key(store, "log", game), "not a stream")
    assert run(store, "backup", file).exit_code == 1
    assert [each.read_text() for each in tmp_path.iterdir()] == ["yesterday"]
    assert "Cannot write the file" in run(store, "backup", tmp_path / "no" / "folder").output
