"""The embedded store when its file is damaged or lost, its disk is full, or its memory is."""

import os
import resource
import shutil
import signal
import sys
from types import SimpleNamespace

import click
import pytest
import redis
from click.testing import CliRunner

from tests.harness.players import Caller, Table
from tests.harness.processes import eventually
from tests.harness.service import RunningService, run_wight
from wight_cli.admin import admin
from wight_cli.launcher import embedded
from wight_cli.launcher.machine import memory_megabytes
from wight_cli.launcher.supervisor import Supervisor


@pytest.fixture
def file(tmp_path):
    """The append-only file of a stopped store in `tmp_path`, which holds a log of five entries."""
    with embedded.reach_store(tmp_path) as url, redis.from_url(url) as store:
        for number in range(5):
            store.xadd("log", {"number": number})
    return next(tmp_path.glob("appendonlydir/*.incr.aof"))


def entries(folder):
    with embedded.reach_store(folder) as url, redis.from_url(url) as store:
        return store.xlen("log")


def repair(folder, *flags):
    return CliRunner().invoke(admin, ["repair", "--data-dir", str(folder), *flags])


@pytest.mark.parametrize("end", [bytes(4096), b"*1\r\n$5\r\nMULTI\r\n*5\r\n$4\r\nXADD\r\n$3\r\nl" + bytes(99)], ids=len)
def test_the_end_that_a_power_cut_leaves_is_cut_off_and_a_copy_is_kept(tmp_path, file, end):
    file.write_bytes(damaged := file.read_bytes() + end)
    with pytest.raises(click.ClickException, match="wight admin repair --data-dir"):
        entries(tmp_path)
    assert f"Cut off {len(end):,} bytes" in repair(tmp_path).output
    assert entries(tmp_path) == 5
    assert "Nothing needs repair" in repair(tmp_path).output
    assert [copy.read_bytes() for copy in tmp_path.glob("*.damaged-*")] == [damaged]


def test_accepted_changes_behind_the_damage_are_given_up_only_by_force(tmp_path, file):
    sound = file.read_bytes()
    file.write_bytes(damaged := sound + bytes(9) + sound)
    assert "--force" in repair(tmp_path).output and file.read_bytes() == damaged
    assert repair(tmp_path, "--force").exit_code == 0 and entries(tmp_path) == 5


def lose_the_folder(file):
    shutil.rmtree(file.parent)


def lose_the_manifest(file):
    file.with_name("appendonly.aof.manifest").unlink()


def lose_the_content(file):
    file.write_bytes(b"")


def lose_the_folder_under_the_last_release(file):
    lose_the_folder(file)
    (file.parent.parent / "store.in-use").unlink()


@pytest.mark.parametrize(
    "lose", [lose_the_folder, lose_the_manifest, lose_the_content, lose_the_folder_under_the_last_release]
)
def test_a_folder_that_has_lost_its_store_is_refused_until_a_backup_is_restored(tmp_path, file, lose):
    def run(*words):
        return CliRunner().invoke(admin, [*map(str, words), "--data-dir", str(tmp_path)])

    backup, spoilt, held = tmp_path / "games.gz", tmp_path / "spoilt.gz", file.read_bytes()
    assert run("backup", backup).exit_code == 0
    kept, _ = backup.read_bytes(), spoilt.write_text("no backup")
    lose(file)
    for words in (["backup", backup], ["restore", spoilt], ["verify"]):
        result = run(*words)
        assert result.exit_code == 1 and ("has lost its store" in result.output) == (words[0] != "restore")
    assert backup.read_bytes() == kept
    assert (run("restore", backup).exit_code, run("verify").exit_code) == (0, 0)
    remains = [each.read_bytes().startswith(held) for each in tmp_path.glob("*.lost-*/*.incr.aof")]
    assert remains == [True] * (lose is lose_the_manifest)


@pytest.mark.slow
def test_files_deleted_under_a_running_store_are_written_again_and_without_them_nobody_is_served(tmp_path):
    with RunningService(tmp_path, worker_processes=1) as service:
        table, files = Table(Caller(service.url)).play(5), service.data_dir / "appendonlydir"
        files.rename(tmp_path / "gone")
        eventually(lambda: any(files.glob("*.base.rdb")) and not any(files.glob("temp*")), "the files to be written")
        table.play(5)
        os.kill(service.part("store.sock"), signal.SIGKILL)
        table.play(5).check()

        service.pause()
        os.kill(service.part("store.sock"), signal.SIGKILL)
        shutil.rmtree(files)
        service.resume()
        assert service.popen.wait(120) == 1 and "has lost its store" in service.output
    result = run_wight("serve", "--port", 0, "--data-dir", service.data_dir)
    assert result.returncode == 1 and "has lost its store" in result.stderr and not files.exists()


def test_only_its_owner_can_read_the_store_in_a_folder_that_others_can_enter(tmp_path, file):
    def readable():
        return [each.name for each in tmp_path.rglob("*") if each.stat().st_mode & 0o077]

    assert readable() == []
    (tmp_path / "archive").mkdir()
    (tmp_path / "notes.txt").touch()
    for each in (tmp_path, *tmp_path.rglob("*")):  # as the last release left them
        each.chmod(0o755)
    file.write_bytes(file.read_bytes() + bytes(9))
    assert repair(tmp_path).exit_code == 0
    assert readable() == ["notes.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_store_whose_file_cannot_grow_says_so_and_loses_nothing(tmp_path, file):
    with embedded.hold(tmp_path) as folder, Supervisor() as supervisor:
        supervisor.start([store := folder.store()], ready=lambda: embedded.answers(folder.store_url))
        resource.prlimit(store.process.pid, resource.RLIMIT_CORE, (0, 0))
        resource.prlimit(store.process.pid, resource.RLIMIT_FSIZE, (50_000, 50_000))
        with pytest.raises(redis.ConnectionError):
            redis.from_url(folder.store_url).xadd("log", {"data": bytes(60_000)})
        store.process.wait()
        assert "full disk" in store.last_words()[-1]
    assert entries(tmp_path) == 5


def test_a_full_disk_is_named_although_the_store_could_log_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    with embedded.hold(tmp_path) as folder:
        assert f"The disk that holds {folder.path} is full" in folder.store().diagnose("The store ended with status 1.")


@pytest.mark.slow
def test_the_embedded_store_has_a_memory_limit(running):
    with embedded.reach_store(running.data_dir) as url, redis.from_url(url) as store:
        assert store.info("memory")["maxmemory"] == memory_megabytes() // 2 * 2**20


@pytest.mark.slow
def test_the_memory_guard_of_the_embedded_store_acts(tmp_path):
    with RunningService(tmp_path, store_megabytes=1, memory_guard_percent=10) as service:
        assert (
            Caller(service.url).once("POST", "/v1/games", json={"players": ["A", "B"]}).json()["code"] == "store_full"
        )


@pytest.mark.slow
def test_what_an_operator_deletes_leaves_the_files_of_the_data_folder(tmp_path):
    def files_with(text):
        return [each.name for each in data.rglob("*") if each.is_file() and text in each.read_bytes()]

    with RunningService(tmp_path, worker_processes=1) as running:
        data, caller = running.data_dir, Caller(running.url)
        person = caller.create("/v1/people", {"name": "Annabel"})["id"]
        game = caller.create("/v1/games", {"players": ["Roberto", "Carla"]})["id"]
        assert files_with(b"Annabel") and files_with(b"Roberto")
        assert run_wight("admin", "delete", person, "--data-dir", data).stdout == f"Deleted the person {person}.\n"
        assert not files_with(b"Annabel")
    assert run_wight("admin", "delete", game, "--data-dir", data).stdout == f"Deleted the game {game}.\n"
    assert not files_with(b"Roberto") + files_with(game.encode())
