import sys

import pytest

from wight import GreedyBot, UnknownBot, installed_bots, load_bot
from wight.bots import registry

BOT = 'class Mine:\n    """Passes.\n\n    Always."""\n    def decide(self, game, rng): return {"type": "pass"}\n'


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    registry._entry_points.cache_clear()
    yield
    registry._entry_points.cache_clear()


def test_a_package_adds_bots_by_entry_point_and_a_broken_one_spoils_nothing(tmp_path, caplog):
    (tmp_path / "my_bots.py").write_text(BOT)
    (info := tmp_path / "my_bots-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my-bots\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[wight.bots]\nmine = my_bots:Mine\nlost = gone:Bot\ngreedy = my_bots:Mine")
    sys.path.append(str(tmp_path))
    assert list(installed_bots()) == ["random", "gentle", "greedy", "planner", "expert", "mine"]
    assert (installed_bots()["mine"], load_bot("mine").__name__, load_bot("greedy")) == ("Passes.", "Mine", GreedyBot)
    assert "'lost' cannot be loaded: ModuleNotFoundError" in caplog.text


def test_a_file_is_loaded_once_and_may_import_its_neighbours(tmp_path):
    (folder := tmp_path / "a: folder").mkdir()
    (folder / "neighbour_of_a_bot.py").write_text(BOT)
    (folder / "random.py").write_text("import random, neighbour_of_a_bot as n\nrandom.Random\nclass Two(n.Mine): pass")
    assert load_bot(f"{folder}/random.py:Two") is load_bot(f"{folder}/../{folder.name}/random.py:Two")


def test_a_file_that_has_changed_is_loaded_again(tmp_path):
    for doc in ("Passes.", "Folds!!"):
        (tmp_path / "bot.py").write_text(BOT.replace("Passes.", doc))
        assert load_bot(f"{tmp_path}/bot.py:Mine").__doc__.startswith(doc)


@pytest.mark.parametrize(
    ("source", "name", "why"),
    [
        (BOT, "gredy", "Choose from random, gentle, greedy, planner"),
        (BOT, "bot.py", "or give FILE.py:Class"),
        (BOT, "other.py:Mine", "There is no file .*other.py"),
        (BOT, "bot.py:Yours", "has no class 'Yours'"),
        ("Mine = 1", "bot.py:Mine", "is not a class"),
        ("from wight import Bot\nclass Mine(Bot): pass", "bot.py:Mine", "has no method decide"),
        ("class Mine(", "bot.py:Mine", "SyntaxError.*line 1"),
        ("raise SystemExit(2)", "bot.py:Mine", "cannot be loaded: SystemExit"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(tmp_path, monkeypatch, source, name, why):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(UnknownBot, match=why):
        load_bot(name)
