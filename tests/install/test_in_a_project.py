"""wight, installed from a wheel and from a git URL, inside a project whose own files have common names."""

import json

import pytest

from tests.harness.installs import OLDER_HTTPX
from tests.harness.players import Caller, Table
from tests.recordings import SHARED_GAMES, recording

pytestmark = pytest.mark.slow

OWN_FILES = ("engine.py", "api.py", "cli.py", "ops.py", "schemas.py", "worker.py", "store/__init__.py")
BOT = """
import api, cli, engine, ops, schemas, store, worker
from wight import RandomBot

class Mine(RandomBot):
    def decide(self, game, rng):
        assert {each.OWNER for each in (api, cli, engine, ops, schemas, store, worker)} == {"the project"}
        return super().decide(game, rng)
"""


@pytest.fixture(params=["from_wheel", "from_git"])
def install(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "store").mkdir()
    for name in OWN_FILES:
        (tmp_path / name).write_text('OWNER = "the project"\n')
    (tmp_path / "bot.py").write_text(BOT)
    return tmp_path


def a_whole_game():
    """One that people played to its end, where the full set of recordings is present."""
    real = sorted(SHARED_GAMES.glob("recorded/real-*.jsonl.xz"), key=lambda file: file.stat().st_size)
    names = (file.name.partition(".")[0] for file in real)
    return next((name for name in names if recording(name)[-1]["state"]["result"]), "random-0002")


def test_serve_plays_a_recorded_game_to_its_scores(install, project):
    service = install.service(project, worker_processes=1)
    service.env["PYTHONPATH"] = str(project)  # as if the project were installed too
    with service:
        caller = Caller(service.url)
        table = Table(caller, a_whole_game()).play_to("run")
        assert caller.ended(table.ask({"type": "best_run"}))["status"] == "done"
        table.play().check()
        assert table.game["status"] == "finished"
        assert all("<html" in caller.send("GET", page).text for page in ("/", "/docs"))


def test_simulate_runs_a_bot_that_imports_the_projects_files(install, project):
    install.run("wight", "simulate", "--games", 4, "--bots", "bot.py:Mine,random", "--out", "out.jsonl", cwd=project)
    results = [json.loads(line) for line in (project / "out.jsonl").read_text().splitlines()]
    assert len(results) == 4
    assert all(result["scores"] and not result.get("error") for result in results), results


def test_a_script_imports_its_own_engine_and_ours(install, project):
    program = "import engine, wight; print(engine.OWNER, wight.Game(['Ann', 'Bob']).player, wight.Client.__name__)"
    assert install.run("python", "-c", program, cwd=project) == "the project Ann Client\n"


def test_it_installs_beside_an_older_httpx(from_git, server_url):
    program = "import httpx, sys, wight; print(httpx.__version__, wight.Client(sys.argv[1]).is_ready())"
    assert from_git.run("python", "-c", program, server_url) == f"{OLDER_HTTPX} True\n"
