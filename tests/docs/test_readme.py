"""The README's examples run, and the manual hangs together."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(language, containing):
    (found,) = [code for code in re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL) if containing in code]
    return found


def shell(script, folder, **variables):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path} | variables
    return subprocess.check_output(["sh", "-ec", script], cwd=folder, env=environment, encoding="utf-8")


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_first_move_is_accepted(server_url, tmp_path):
    game = json.loads(shell(example("sh", "curl"), tmp_path, URL=server_url))
    assert (game["version"], game["events"][0]["text"]) == (1, "Ann bids £10.")


def test_the_commands_without_a_server_run(tmp_path):
    (tmp_path / "tests").symlink_to(ROOT / "tests")
    shell(example("sh", "wight simulate"), tmp_path)
    assert len(list((tmp_path / "games").iterdir())) == 20


def test_the_python_example_plays_a_whole_game(capsys):
    exec(example("python", "Game("), {})
    assert "win" in capsys.readouterr().out.splitlines()[-1]


def test_every_make_target_in_the_manual_exists():
    named = {target for page in PAGES for target in re.findall(r"(?:`|^)make ([a-z-]+)", read(page), re.MULTILINE)}
    assert {"serve", "test"} <= named <= set(re.findall(r"^([a-z-]+):", read(ROOT / "Makefile"), re.MULTILINE))


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in README] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        file = page.parent / target if target else page
        assert file.exists(), target
        assert not anchor or anchor in anchors(file), f"{target}#{anchor}"


def read(file):
    return file.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
