"""Programs written for the release keep working. What it offers is read from the installed release itself."""

import json
import sys

import pytest
from celery import Celery

from tests.harness.installs import run
from tests.harness.players import Caller
from tests.harness.processes import Process, eventually, free_port
from tests.harness.servers import DURABLE, RedisServer
from tests.harness.service import RunningService, Worker, environment, status_of
from tests.release.comparing import broken_calls, broken_requests, http_facts, metric_facts
from tests.release.evening import PROGRAMS, hold_evening

pytestmark = pytest.mark.slow

# Each of these has its upgrade step in the changelog.
BROKEN_CALLS = ["wight.read_game: pause is gone", "wight.files.read_game: pause is gone"]
# None stands for the same 2 players, unless the tournament has a start.
SAME_CALLS = [f"{name}.tournament: players has another default" for name in ("wight", "wight.tournaments")]


@pytest.fixture(scope="module")
def surfaces(release):
    old = release.run("python", PROGRAMS / "surface.py")
    return json.loads(old), json.loads(run(sys.executable, PROGRAMS / "surface.py"))


@pytest.mark.parametrize("kind", ["names", "flags", "settings", "metrics", "codes"])
def test_all_that_was_released_is_still_there(surfaces, kind):
    old, new = surfaces
    assert old[kind]
    assert sorted(set(old[kind]) - set(new[kind])) == []


def test_every_call_still_fits(surfaces):
    old, new = (surface["signatures"] for surface in surfaces)
    assert "wight.Client.send" in old
    assert sorted(old.keys() - new.keys()) == []
    changed = {f"{name}: {how}" for name in old for how in broken_calls(old[name], new[name])}
    assert changed == {*BROKEN_CALLS, *SAME_CALLS}


@pytest.fixture(scope="module")
def upgrading(release, tmp_path_factory):
    """The middle of a rolling upgrade: the release's API beside today's worker. Gives the API's caller and the rest."""
    folder, port = tmp_path_factory.mktemp("upgrading"), free_port()
    with RedisServer(folder, *DURABLE) as redis:
        api = Process([release.wight, "api", "--port", port], folder / "api.log", environment({"redis_url": redis.url}))
        with api, Worker(folder / "worker.log", redis_url=redis.url) as worker:
            url = f"http://127.0.0.1:{port}"
            eventually(lambda: status_of(f"{url}/readyz") == 200, "the release's API")
            hold_evening(release, url)
            yield Caller(url), redis, worker


@pytest.fixture(scope="module")
def today(release, tmp_path_factory):
    """Today's server, after the release's client has used it."""
    with RunningService(tmp_path_factory.mktemp("today"), worker_processes=1) as service:
        yield Caller(service.url), hold_evening(release, service.url)


def test_the_released_client_plays_on_todays_server(today):
    caller, evening = today
    statuses = {name: caller.get(f"/v1/games/{game['id']}")["status"] for name, game in evening["games"].items()}
    assert (statuses["finished"], statuses["with bots"], statuses["abandoned"]) == ("finished", "active", "abandoned")


def test_every_route_and_field_is_still_there(upgrading, today):
    old, new = (set(http_facts(caller.get("/openapi.json"))) for caller, *_ in (upgrading, today))
    assert "GET /v1/games/{} answers 200 application/json .state.corporations" in old
    assert broken_requests(old, new) == []


def test_the_pages_and_the_served_metrics_are_still_there(upgrading, today):
    old, new = (metric_facts(caller.send("GET", "/metrics").text) for caller, *_ in (upgrading, today))
    assert "wight_commands_total by by" in old
    assert sorted(old - new) == []
    assert all("<html" in today[0].send("GET", page).text for page in ("/", "/docs"))


def test_todays_worker_takes_every_task_of_the_release(release, upgrading):
    _, redis, worker = upgrading
    tasks = release.run("python", "-c", "from wight_worker.app import create_app; print(*create_app().tasks)").split()
    ours = [name for name in tasks if not name.startswith("celery.")]
    assert ours
    # One queue keeps its order, so once the last name has been refused the others have been taken.
    with Celery(broker=redis.url, set_as_current=False) as sender:
        for name in (*ours, "wight.unheard_of"):
            sender.send_task(name, [{}], queue="games", ignore_result=True)
    eventually(lambda: "wight.unheard_of" in worker.output, "the worker to refuse an unknown task")
    errors = [line for line in worker.output.splitlines() if '"error"' in line.lower()]
    assert errors and all("wight.unheard_of" in line for line in errors), errors
