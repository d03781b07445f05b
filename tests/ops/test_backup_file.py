"""`wight admin backup` never replaces a file by a worse one unasked."""

import gzip
import stat

import pytest

from tests.archive.helpers import archive
from tests.ops.test_admin import opened, run
from tests.service.hosting import Hosted
from wight_service.actions import people
from wight_service.admin.backup_losses import _is_much
from wight_service.model.credentials import Credentials


@pytest.fixture
def service(redis_url, tmp_path, monkeypatch):
    monkeypatch.setenv("WIGHT_ARCHIVE_URL", url := (tmp_path / "archive").as_uri())
    return opened(redis_url, archive_url=url)


@pytest.fixture
def games(service):
    return [Hosted(service, to=2) for _ in range(8)]


@pytest.fixture
def file(service, games, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    assert run(service, "backup", folder / "games.gz").exit_code == 0
    return folder / "games.gz"


def games_in(file):
    return gzip.decompress(file.read_bytes()).count(b'"kind":"game"')


def lose_an_object(service, games, folder):
    archive(service, games[0])
    next(folder.rglob(f"{games[0].id}*")).unlink()


def lose_keys(*kinds, of=slice(1)):
    return lambda service, games, _: [
        service.database.client.delete(game.partition.key(kind, game.id)) for game in games[of] for kind in kinds
    ]


def lose_a_move(service, games, _):
    service.database.client.xdel(games[0].partition.key("log", games[0].id), "2-1")


@pytest.mark.parametrize(
    ("lose", "lacks", "left"),
    [
        (lose_an_object, "all or part of the games that are named above", 7),
        (lose_keys("log"), "all or part of the games that are named above", 8),
        (lose_keys("game"), "all or part of the games that are named above", 8),
        (lose_a_move, "moves of a game", 8),
        (lose_keys("game", "log", of=slice(3)), "3 of the 8 games", 5),
        (lambda service, *_: service.database.client.flushall(), "8 of the 8 games", 0),
    ],
)
def test_a_worse_backup_goes_beside_the_good_one(service, games, file, tmp_path, lose, lacks, left):
    good = file.read_bytes()
    lose(service, games, tmp_path / "archive")
    results = [run(service, "backup", file) for _ in range(2)]
    beside = set(file.parent.iterdir()) - {file}
    assert file.read_bytes() == good and [games_in(each) for each in beside] == [left, left]
    assert all(each.exit_code == 1 and f"lacks {lacks}." in each.stderr for each in results)
    assert all(f"is {each}." in results[0].stderr + results[1].stderr for each in beside)
    assert {stat.S_IMODE(each.stat().st_mode) for each in beside} == {0o600}
    assert run(service, "backup", file, "--overwrite").exit_code == ("above" in lacks)
    assert file.read_bytes() != good and len(list(file.parent.iterdir())) == 3


def test_lost_people_count_too(service, file):
    made = [people.create(service, Credentials(), "Ann")[0] for _ in range(3)]
    assert run(service, "backup", file).exit_code == 0
    for person in made:
        service.people.delete(person.id)
    assert "lacks 3 of the 11 games, people" in run(service, "backup", file).stderr


def test_an_ordinary_day_replaces_the_backup_even_through_a_link(service, games, file, tmp_path):
    (link := tmp_path / "latest.gz").symlink_to(file)
    service.games.delete(games[0].id)
    games[1].rewind(0)
    assert run(service, "backup", link).exit_code == 0
    assert link.is_symlink() and [games_in(each) for each in file.parent.iterdir()] == [7]


def test_a_backup_that_was_cut_short_is_replaced(service, file):
    file.write_bytes(file.read_bytes()[:-200])
    assert run(service, "backup", file).exit_code == 0 and games_in(file) == 8


@pytest.mark.parametrize(("missing", "total"), [(1, 1), (2, 3), (3, 20), (11, 100)])
def test_what_is_much(missing, total):
    assert _is_much(missing, total) and not _is_much(missing - 1, total)


@pytest.mark.parametrize("content", [b"my notes", gzip.compress(b'{"index": 0}\n', mtime=0), b"\x1f\x8b"])
def test_a_file_that_is_no_backup_is_replaced_only_when_asked(service, tmp_path, content):
    (file := tmp_path / "results.gz").write_bytes(content)
    result = run(service, "backup", file)
    assert result.exit_code == 1 and "not a backup" in result.stderr and "--overwrite" in result.stderr
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [content]
    assert run(service, "backup", file, "--overwrite").exit_code == 0 and games_in(file) == 0


def test_an_empty_file_is_filled(service, games, tmp_path):
    (file := tmp_path / "made-by-mktemp").touch()
    assert run(service, "backup", file).exit_code == 0 and games_in(file) == 8


@pytest.mark.slow
def test_a_cluster_is_not_backed_up_while_a_slot_moves(redis_cluster, cluster_url, redis_url, monkeypatch, tmp_path):
    monkeypatch.setenv("WIGHT_BROKER_URL", redis_url)
    service = opened(cluster_url)
    key, client = service.database.partitions[5].key(), service.database.client
    port, slot = client.get_node_from_key(key).port, client.keyslot(key)
    source, target, _ = (each.client for each in sorted(redis_cluster.servers, key=lambda each: each.port != port))
    target.execute_command("CLUSTER SETSLOT", slot, "IMPORTING", source.execute_command("CLUSTER MYID"))
    source.execute_command("CLUSTER SETSLOT", slot, "MIGRATING", target.execute_command("CLUSTER MYID"))
    try:
        result = run(service, "backup", tmp_path / "games.gz")
    finally:
        for node in (source, target):
            node.execute_command("CLUSTER SETSLOT", slot, "STABLE")
    assert "A slot is being moved" in result.stderr and not list(tmp_path.iterdir())
    assert run(service, "backup", tmp_path / "games.gz").exit_code == 0
