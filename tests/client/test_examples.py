import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_local_bot_plays_a_whole_game_against_the_servers(client):
    game = client.create_game(["Here", "There"], bots={"There": "random"})
    command = [sys.executable, ROOT / "examples" / "remote_bot.py", client.url, game["id"]]
    printed = subprocess.check_output([*command, game["tokens"]["seats"]["Here"]], text=True, timeout=230)
    assert printed.strip() == str(client.game(game["id"])["state"]["result"])
    assert {entry["by"] for entry in client.log(game["id"], after=0)} == {"seat", "bot"}
