"""The archive under real processes: a real S3 server, and a disk that hangs."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.archive.helpers import archived
from tests.harness.players import Caller, Table
from tests.harness.processes import eventually
from tests.harness.s3 import S3Server
from tests.harness.service import Api, RunningService, Worker, run_wight
from tests.service.hosting import Backend

pytestmark = pytest.mark.slow


def code(answer):
    return answer.status_code, answer.json().get("code")


def test_games_go_to_s3_and_back_and_only_they_wait_when_it_hangs(redis_url, tmp_path, monkeypatch):
    with S3Server(tmp_path / "s3") as s3:
        for name, value in s3.environment.items():
            monkeypatch.setenv(name, value)
        settings = {"redis_url": redis_url, "archive_url": s3.url, "archive_after_seconds": 0, "sweep_seconds": 1}
        service = Backend(redis_url).service()
        with Api(tmp_path / "api.log", **settings) as api:
            caller = Caller(api.url)
            first, second, doomed = (Table(caller).play(60) for _ in range(3))
            with Worker(tmp_path / "worker.log", "--queues=games", **settings):
                ids = [table.game["id"] for table in (first, second, doomed)]
                eventually(lambda: all(map(service.archive.stub, ids)), "the games to be archived")
                # An earlier upload that timed out may land late, and is then removed only after its deadline.
                stored = service.archive.stub(ids[2]).name
                assert any(stored in name for name in s3.objects())
                first.check()
                s3.pause()
                assert code(caller.once("GET", f"{second.path}/log")) == (503, "archive_unavailable")
                Table(caller).play(5).check()
                caller.send("DELETE", doomed.path, headers={"Authorization": f"Bearer {doomed.token}"})
                s3.resume()
                second.play(5).check()
                eventually(lambda: not any(stored in name for name in s3.objects()), "the object to be removed")
        assert run_wight("admin", "verify", **settings).stdout == "Games sound: 3. Games with faults: 0.\n"


def test_a_disk_that_hangs_holds_up_no_other_request(redis_url, tmp_path):
    settings = {"archive_url": (tmp_path / "archive").as_uri(), "archive_timeout_seconds": 60}
    game = archived(Backend(redis_url).service(**settings), to=9)
    file = next((tmp_path / "archive").rglob(f"{game.id}*"))
    contents = file.read_bytes()
    file.unlink()
    os.mkfifo(file)
    with Api(tmp_path / "api.log", redis_url=redis_url, **settings) as api, ThreadPoolExecutor(1) as thread:
        reading = thread.submit(Caller(api.url, timeout=90).once, "GET", f"/v1/games/{game.id}")
        with file.open("wb") as pipe:  # which opens once the API is reading
            Table(Caller(api.url)).play(5).check()
            assert not reading.done()
            pipe.write(contents)
        assert reading.result().json()["version"] == 9


def test_wight_serve_archives_to_its_data_folder_and_admin_finds_that(tmp_path):
    with RunningService(tmp_path, archive_after_seconds=1, sweep_seconds=1, worker_processes=1) as running:
        caller = Caller(running.url)
        table = Table(caller).play(5)
        eventually(lambda: caller.metric('wight_archive_moves_total{way="out"}'), "the game to be archived")
        assert list((running.data_dir / "archive").rglob(f"{table.game['id']}*"))
    assert run_wight("admin", "verify", "--data-dir", running.data_dir).stdout.startswith("Games sound: 1.")
