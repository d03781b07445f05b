import inspect
import re
import subprocess
import sys
from pathlib import Path

from wight import Client
from wight.client.transport import DEFAULT_URL

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "client.md").read_text(encoding="utf-8")


def test_the_examples_of_the_clients_page_run(server_url, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(example.replace(DEFAULT_URL, server_url), names)
    names["client"].close()
    assert "Ann bids £10" in capsys.readouterr().out


def test_the_example_of_the_page_on_people_runs(server_url, capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "people.md").read_text(), re.DOTALL)
    exec(example.replace(DEFAULT_URL, server_url), names := {})
    names["server"].close()
    assert re.fullmatch("Friday waits for (Ann|Bob)\nended_early\n", capsys.readouterr().out)


def test_the_page_names_every_method():
    methods = [name for name, _ in inspect.getmembers(Client, inspect.isfunction) if not name.startswith("_")]
    assert [name for name in methods if f"`{name}" not in PAGE] == []


def test_a_local_bot_plays_a_whole_game_against_the_servers(client):
    game = client.create_game(["Here", "There"], bots={"There": "random"})
    command = [sys.executable, ROOT / "examples" / "remote_bot.py", client.url, game["id"]]
    printed = subprocess.check_output([*command, game["tokens"]["seats"]["Here"]], text=True, timeout=230)
    assert printed.strip() == str(client.game(game["id"])["state"]["result"])
    assert {entry["by"] for entry in client.log(game["id"], after=0)} == {"seat", "bot"}
