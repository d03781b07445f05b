import os
import re
import subprocess
import sys
from pathlib import Path

from wight import read_game, write_game
from wight.files import FILE_ERRORS, MAX_ACTIONS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "game-files.md").read_text(encoding="utf-8")


def example(language):
    (found,) = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return found


def test_the_documented_file_is_exactly_what_we_write():
    assert write_game(read_game(example("json").encode())).decode() == example("json")


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    exec(example("python"), names)
    assert len(names["opening"].commands) == 40


def test_the_shell_example_runs(tmp_path):
    (tmp_path / "tests").symlink_to(ROOT / "tests")
    script = f'wight() {{ "{sys.executable}" -m wight_cli "$@"; }}\n{example("sh")}'
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=environment, text=True)
    assert "Left on the table" in printed
    assert (tmp_path / "board.svg").exists()


def test_the_page_has_every_error_and_limit():
    limits = [f"| {MAX_FILE_BYTES // 2**20} MB |", f"| {MAX_UNPACKED_BYTES // 2**20} MB |", f"| {MAX_ACTIONS:,} |"]
    assert [words for words in (*(f"`{code}`" for code in FILE_ERRORS), *limits) if words not in PAGE] == []
