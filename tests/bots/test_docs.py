import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from wight_cli.simulate import simulate

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def run(folder, script):
    """As a reader would who has saved the first example."""
    (folder / "eager.py").write_text(examples("python")[0])
    script = f'python() {{ "{sys.executable}" "$@"; }}\nwight() {{ python -m wight_cli "$@"; }}\n{script}'
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    return subprocess.check_output(["sh", "-ec", script], cwd=folder, env=environment, encoding="utf-8")


def shortened(example):
    return example.replace("200", "2")


def test_the_bot_is_the_example_file_and_has_fifteen_lines():
    assert examples("python")[0] == (ROOT / "examples" / "eager.py").read_text()
    assert len(examples("python")[0].splitlines()) == 15


def test_every_example_runs_with_fewer_games(tmp_path):
    (tmp_path / "match.py").write_text(shortened(examples("python")[1]))
    printed = run(tmp_path, shortened("".join(examples("sh"))) + "python match.py")
    assert printed.count("Games: 2 finished, 0 failed") == 3
    assert re.search(r"^[\d.]+ \[[\d.]+, [\d.]+\]$", printed, re.MULTILINE)
    assert [json.loads(line)["index"] for line in (tmp_path / "all.jsonl").read_text().splitlines()] == [0, 1, 2, 3]
    assert (
        json.loads((tmp_path / "eager.jsonl").read_text().splitlines()[0]).keys()
        == json.loads(*examples("json")).keys()
    )


def test_the_typed_bot_plays(tmp_path):
    (tmp_path / "generous.py").write_text(examples("python")[2])
    assert "1 finished, 0 failed" in run(tmp_path, "wight simulate --games 1 --bots generous.py:Generous,random")


@pytest.mark.slow
def test_the_first_batch_gives_the_win_rate_that_the_page_shows(tmp_path):
    """Within the page's own interval, since a faster search may break ties between equal runs in another way."""
    row = r"Eager +[\d.]+ +([\d.]+)% +([\d.]+)% to ([\d.]+)%"
    printed = run(tmp_path, examples("sh")[0])
    _, low, high = map(float, re.search(row, examples("text")[0]).groups())
    _, our_low, our_high = map(float, re.search(row, printed).groups())
    assert "200 finished, 0 failed" in printed
    assert our_low <= high and low <= our_high


def test_the_page_has_every_option():
    assert [option.name for option in simulate.params if f"| `{option.opts[0]}" not in PAGE] == []
