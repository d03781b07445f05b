"""The OpenAPI document passes redocly, and the bot that is typed from it plays on a real service."""

import re
import subprocess
from pathlib import Path

import orjson
import pytest

from tests.api.caller import openapi
from tests.following.club import KEY
from tests.harness.processes import Process, eventually
from tests.harness.service import RunningService
from wight import Client

ROOT = Path(__file__).parents[2]
BUILT = ROOT / "build" / "club-bot"
GAMES, MOVES = 3, 50


def test_the_bot_has_no_way_round_its_types():
    sources = list((ROOT / "examples" / "club-bot").glob("*.ts"))
    assert sources
    for source in sources:
        code = re.sub(r"(?m)(^|\s)// (?!@ts-).*|/\*\*.*\*/", "", source.read_text())
        assert not re.findall(r"\bas\b|\bany\b|@ts-|[\w)\]]![^=]|[=(,] *<\w+>", code), source.name


@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / "node_modules").exists(), reason="`make node-tools` installs the compiler")
def test_the_bot_compiles_and_finishes_its_games_although_it_is_killed(tmp_path):
    BUILT.mkdir(parents=True, exist_ok=True)
    (BUILT / "openapi.json").write_bytes(orjson.dumps(openapi()))
    build = subprocess.run(["npm", "run", "club-bot"], cwd=ROOT, capture_output=True, text=True, check=False)
    assert build.returncode == 0, build.stdout + build.stderr
    with (
        RunningService(tmp_path, worker_processes=1, api_keys=f"club:{KEY}") as service,
        Client(service.url, api_key=KEY) as club,
    ):
        command = ["node", BUILT / "main.js", "--url", service.url, "--games", GAMES, "--moves", MOVES]
        with Process(command, tmp_path / "first.log", {"WIGHT_API_KEY": KEY}) as first:
            eventually(lambda: " 5 CHOICE" in first.output, "the first moves")
            first.kill()
        with Process(command, tmp_path / "second.log", {"WIGHT_API_KEY": KEY}) as second:
            assert second.popen.wait(300) == 0, second.output
        games = [club.game(each["id"]) for each in club.games()]
    assert [(game["status"], game["version"]) for game in games] == [("finished", MOVES)] * GAMES
    assert all(f"Game {game['id']} is over" in first.output + second.output for game in games)
