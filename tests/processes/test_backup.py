import gzip
import io
import json
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.archive.test_admin import backup_of
from tests.harness.players import Caller, Table
from tests.harness.processes import Process, eventually
from tests.harness.service import WIGHT, Api, RunningService, run_wight, status_of
from tests.service.hosting import Backend, Hosted, game_ids
from wight_service.store.keys import new_id


@pytest.mark.slow
def test_a_backup_taken_under_load_restores_into_an_empty_store_and_verifies(tmp_path):
    file, backed_up = tmp_path / "the backup.gz", threading.Event()

    def play(table):
        while not backed_up.wait(0.02) and not table.over:
            table.play(1)

    with RunningService(tmp_path / "old", worker_processes=1) as old, ThreadPoolExecutor() as threads:
        caller = Caller(old.url)
        tables = [Table(Caller(old.url)).play(20) for _ in range(4)]
        bots = caller.create("/v1/games", {"players": ["Ann", "Bob"], "bots": {"Ann": "greedy", "Bob": "greedy"}})
        batch = caller.create("/v1/batches", {"games": 200, "bots": ["random", "random"]})
        eventually(lambda: caller.get(f"/v1/batches/{batch['id']}")["done"], "the batch to begin")
        playing = [threads.submit(play, table) for table in tables]
        before = [len(table.accepted) for table in tables]
        result = run_wight("admin", "backup", file, "--data-dir", old.data_dir)
        backed_up.set()
        assert [each.result() for each in playing] and result.stderr == "Backed up. Games: 5. Batches: 1.\n"
        assert all(len(table.accepted) > count for table, count in zip(tables, before, strict=True))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    new = RunningService(tmp_path / "new", sweep_seconds=1)
    assert run_wight("admin", "restore", file, "--data-dir", new.data_dir, partitions=5).returncode == 0
    assert run_wight("admin", "verify", "--data-dir", new.data_dir).stdout == "Games sound: 5. Games with faults: 0.\n"
    with new:
        caller = Caller(new.url)
        for table, count in zip(tables, before, strict=True):
            table.caller = caller
            version = caller.get(table.path)["version"]
            assert version >= count
            del table.accepted[version:]
            table.play(10).check()  # with the token from before
        assert caller.ended(f"/v1/games/{bots['id']}")["status"] == "finished"
        assert caller.ended(f"/v1/batches/{batch['id']}")["status"] == "done"
        assert [json.loads(line)["index"] for line in caller.results(batch)] == list(range(200))
        eventually(lambda: len(caller.get("/v1/games")["games"]) == 5, "the listing")
        assert run_wight("admin", "verify", "--data-dir", new.data_dir).returncode == 0


@pytest.mark.slow
def test_a_restore_that_is_killed_leaves_a_store_that_serves_nobody_until_it_is_run_again(redis_url, tmp_path):
    service, file = Backend(redis_url).service(), tmp_path / "games.gz"
    game = Hosted(service, to=40)
    with gzip.open(io.BytesIO(backup_of(service).getvalue())) as one, gzip.open(file, "wb", 1) as many:
        header, line, end = one
        many.writelines([header, line, *(line.replace(game.id.encode(), new_id().encode()) for _ in range(299)), end])
    (client := service.database.client).flushall()
    with Api(tmp_path / "api.log", redis_url=redis_url) as api:
        restore = Process([*WIGHT, "admin", "restore", file], tmp_path / "restore.log", {"WIGHT_REDIS_URL": redis_url})
        with restore:
            while restore.running and not client.exists(*game.partition.game(game.id)):
                time.sleep(0.001)
            restore.kill()
        assert 0 < len(game_ids(service)) < 300
        urls = f"{api.url}/readyz", f"{api.url}/v1/games/{game.id}", f"{api.url}/v1/games/{new_id()}"
        eventually(lambda: list(map(status_of, urls)) == [503] * 3, "the API to refuse")
        for command in (["verify"], ["backup", tmp_path / "half.gz"]):
            result = run_wight("admin", *command, redis_url=redis_url)
            assert result.returncode == 1 and "`wight admin restore` again" in result.stderr
        assert not (tmp_path / "half.gz").exists()
        assert "Games: 300." in run_wight("admin", "restore", file, redis_url=redis_url).stdout
        assert list(map(status_of, urls)) == [200, 200, 404] and len(game_ids(service)) == 300
