"""The embedded store when its file is damaged, its disk is full, or its memory is."""

import resource
import sys
from types import SimpleNamespace

import click
import pytest
import redis
from click.testing import CliRunner

from tests.harness.players import Caller
from tests.harness.service import RunningService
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
