"""Two versions of a bot, each with its own `policy`."""

import pickle
import subprocess
import sys
from types import ModuleType

import pytest

from wight import Batch, load_bot, play_batch
from wight.batches import pool

WAYS = {
    "at the top": ("import policy", "policy.NAME"),
    "inside decide": ("", "__import__('policy').NAME"),
    "through a sibling": ("import helper", "helper.name()"),
    "from a package": ("import parts.inner\nfrom parts.inner import NAME", "parts.inner.NAME and NAME"),
    "by name": ("import importlib", "importlib.import_module('policy').NAME"),
    "by a dotted name": ("import importlib", "importlib.import_module('parts.inner').NAME"),
    "by a saved model": ("import pickle", "pickle.loads(b'cpolicy\\nModel\\n.').name"),
    "from its own path": ("import sys\nsys.path.insert(0, __file__[:-6] + 'lib')\nimport deep", "deep.NAME"),
}


def versions(folder, way):
    top, expression = WAYS[way]
    for name in ("old", "new"):
        files = {
            "bot.py": f"{top}\nclass Bot:\n    def decide(self, game, rng):\n        raise ValueError({expression})",
            "policy.py": f"NAME = {name!r}\nclass Model:\n    name = NAME",
            "helper.py": "def name():\n    from policy import NAME\n    return NAME",
            "parts/__init__.py": "",
            "parts/inner.py": "from policy import NAME",
            "lib/deep.py": f"NAME = {name!r}",
        }
        for file, text in files.items():
            (folder / name / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / file).write_text(text)
    return [f"{folder}/{name}/bot.py:Bot" for name in ("old", "new")]


def said(bots, jobs):
    return [line["error"].split()[-1] for line in play_batch(Batch(4, bots), jobs)]


@pytest.mark.parametrize("way", WAYS)
def test_each_file_has_its_own_siblings_and_the_program_keeps_its_own(tmp_path, monkeypatch, way):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setitem(sys.modules, "policy", ours := ModuleType("policy"))
    assert said(versions(tmp_path, way), 1) == ["old", "new", "old", "new"]
    assert (sys.modules["policy"], "parts" in sys.modules, str(tmp_path / "old") in sys.path) == (ours, False, False)


def test_classes_from_files_reach_spawned_processes(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "START_METHOD", "spawn")
    assert said([load_bot(name) for name in versions(tmp_path, "through a sibling")], 2) == ["old", "new"] * 2


def test_another_program_can_unpickle_a_bot(tmp_path):
    old, _ = (load_bot(name)() for name in versions(tmp_path, "by name"))
    program = "import pickle, sys; pickle.load(sys.stdin.buffer).decide(0, 0)"
    ran = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(old), capture_output=True)
    assert ran.stderr.endswith(b"ValueError: old\n")


def test_an_edited_sibling_is_loaded_again(tmp_path):
    bots = versions(tmp_path, "at the top")
    said(bots, 1)
    (tmp_path / "new" / "policy.py").write_text("NAME = 'newer'")
    assert said(bots, 1) == ["old", "newer"] * 2
