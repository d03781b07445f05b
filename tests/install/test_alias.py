"""The released name `engine` works, and gives way to a user's own."""

import sys

import pytest

from tests.harness.installs import ROOT, run


def python(program, folder):
    return run(sys.executable, "-P", "-c", program, cwd=folder).strip()


@pytest.mark.parametrize("on_the_path", ["insert(0, '.')", "append('.')"])
@pytest.mark.parametrize(
    ("file", "module"),
    [("engine.py", "engine"), ("engine/__init__.py", "engine"), ("engine/game.py", "engine.game")],
)
def test_a_users_engine_wins_wherever_it_is_on_the_path(file, module, on_the_path, tmp_path):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("Game = 'theirs'")
    program = f"import sys; sys.path.{on_the_path}; from {module} import Game; import wight; print(Game, wight.Game)"
    assert python(program, tmp_path).startswith("theirs <class 'wight")


def test_the_alias_is_found_from_the_checkout_whose_folder_has_its_name():
    program = "import sys; sys.path.insert(0, ''); import engine, wight; print(engine.Game is wight.Game)"
    assert python(program, ROOT) == "True"
