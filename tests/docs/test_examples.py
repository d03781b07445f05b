"""The examples of the README and the guides run. The JavaScript runs in tests/browser, and kubectl in tests/deploy."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.following.club import KEY
from tests.harness.manual import ROOT, examples, page, shell_example
from tests.harness.players import Caller, Table
from tests.harness.processes import eventually
from tests.harness.receiver import LOOPBACK, Receiver
from tests.harness.service import RunningService
from wight import load_game, write_game
from wight.client.transport import DEFAULT_URL

README, RESEARCH, CLIENT = "../README.md", "bots-and-research.md", "building-a-client.md"


def example(name, language, containing):
    (found,) = [code for code in examples(name, language) if containing in code]
    return found


def made_quick(code):
    return re.sub(r"((?:games|first)[ =])\d+", r"\g<1>6", code).replace("expert", "greedy")


@pytest.fixture
def shell(tmp_path):
    """Runs a script as a reader would who has saved the research guide's files in a checkout."""
    for folder in ("tests", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    for name, code in re.findall(r"(?s)Save\s+this\s+as\s+`(\S+)`:\s+```python\n(.*?)```", page(RESEARCH)):
        (tmp_path / name).write_text(made_quick(code), encoding="utf-8")

    def run(script, **variables):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        environment = os.environ | {"PATH": path, "PYTHONUTF8": "1"} | variables
        return subprocess.check_output(["sh", "-euc", script], cwd=tmp_path, env=environment, encoding="utf-8")

    return run


class TestReadme:
    @pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
    def test_the_first_move_is_accepted(self, shell, server_url):
        game = json.loads(shell(example(README, "sh", "curl"), URL=server_url))
        assert (game["version"], game["events"][0]["text"]) == (1, "Ann bids £10.")

    def test_the_commands_without_a_server_run(self, shell, tmp_path):
        shell(example(README, "sh", "wight simulate"))
        assert len(list((tmp_path / "games").glob("game-*.json"))) == 20

    def test_the_python_example_plays_a_whole_game(self, capsys):
        exec(example(README, "python", "Game("), {})
        assert "win" in capsys.readouterr().out.splitlines()[-1]


@pytest.mark.slow
def test_a_player_studies_a_game_file(shell, tmp_path):
    """Only its opening, and no playouts, since a whole review takes minutes in pure Python."""
    (script,) = examples("playing.md", "sh")
    (name,) = re.findall(r"GAME=(\S+)", script)
    file = load_game(ROOT / name)
    first_run = [command["type"] for command in file.commands].index("run_routes")
    (tmp_path / "opening.json").write_bytes(write_game(replace(file, commands=file.commands[: first_run + 1])))
    assert "Left on the table" in shell(
        script.replace(name, "opening.json").replace("wight review", "wight review --budget 0")
    )
    assert {picture.name for picture in tmp_path.glob("*.svg")} == {"board.svg", "curve.svg"}


class TestBotsAndResearch:
    def test_the_python_sessions_print_what_they_show(self, monkeypatch):
        monkeypatch.chdir(ROOT)
        session = doctest.DocTestParser().get_doctest("\n".join(examples(RESEARCH, "pycon")), {}, RESEARCH, None, 0)
        outcome = doctest.DocTestRunner().run(session)
        assert (outcome.failed, outcome.attempted) == (0, page(RESEARCH).count(">>> "))

    def test_the_first_bot_is_the_example_file(self):
        assert examples(RESEARCH, "python")[0] == (ROOT / "examples" / "eager.py").read_text()

    @pytest.mark.slow
    def test_the_first_bot_wins_nearly_every_game(self, shell):
        summary = json.loads(shell(examples(RESEARCH, "sh")[0].strip().replace("200", "40") + " --json"))
        assert summary["bots"]["eager.py:Eager"]["win_rate"] >= 0.95

    @pytest.mark.slow
    def test_every_command_and_saved_file_runs(self, shell, tmp_path):
        assert len(list(tmp_path.glob("*.py"))) == len(examples(RESEARCH, "python"))
        printed = shell(made_quick("".join(examples(RESEARCH, "sh"))))
        assert re.search(r"(?m)^[\d.]+ \[[\d.]+, [\d.]+\]$", printed)
        assert printed.count("the buyer wins") == 3
        joined = (tmp_path / "all.jsonl").read_text().splitlines()
        assert [json.loads(line)["index"] for line in joined] == list(range(12))
        headings = {"seats": "Seat 2", "change": "What changed", "mine": "Mean of tiles", "ladder": "Elo ratings"}
        assert [name for name, words in headings.items() if words not in (tmp_path / f"{name}.html").read_text()] == []


class TestBuildingAClient:
    def test_a_game_a_lobby_and_a_rated_game_are_played_in_python(self, server_url):
        names = {}
        for code in examples(CLIENT, "python")[:3]:
            exec(code.replace(DEFAULT_URL, server_url), names)
        names["server"].close()
        assert names["game"]["version"] > 1
        assert len(names["waiting"]) == 1

    @pytest.mark.slow
    def test_a_club_follows_its_games_and_no_secret_is_logged(self, tmp_path):
        settings = {"api_keys": f"club:{KEY}", "webhook_allow": LOOPBACK, "webhook_delay_seconds": 0}
        with Receiver() as receiver, RunningService(tmp_path, worker_processes=1, log_level="debug", **settings) as run:
            receiver.answers = [500]
            names = {"KEY": KEY, "RECEIVER": f"{receiver.url}/hush"}
            for code in ("import wight", *examples(CLIENT, "python")[3:]):
                exec(code.replace(DEFAULT_URL, run.url), names)
            club = names["club"]
            changes = club.follow()
            game = club.create_game(["Cat", "Dan"])
            assert next(changes)["game"] == game["id"]
            eventually(lambda: len(club.deliveries(names["hook"]["id"])) == 2, "the second attempt")
        _, headers, body = receiver.received[1]
        assert names["receive"](body, headers) == ("turn", "Cat")
        assert "A task ran" in run.output
        assert "hush" not in run.output and names["hook"]["secret"] not in run.output


@pytest.mark.slow
def test_an_operator_backs_up_and_restores(shell, tmp_path):
    with RunningService(tmp_path, "--data-dir", ".wight") as service:
        Table(Caller(service.url)).play(10)
    output = shell(shell_example("wight"))
    assert "Games sound: 1." in output and "Games rebuilt: 1." in output
