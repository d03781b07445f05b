"""What the wheel holds, and what a plain install of it can do."""

import re
import subprocess
import sys
import zipfile

import pytest

from tests.harness.installs import ROOT

pytestmark = pytest.mark.slow


def test_every_installed_name_begins_with_wight(wheel):
    tops = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert "wight_engine" in tops
    assert [name for name in tops if not name.startswith("wight")] == []


def test_no_file_of_a_package_is_left_out(wheel):
    packages = [marker.parent for marker in ROOT.glob("*/wight*/__init__.py")]
    files = {
        str(file.relative_to(package.parent))
        for package in packages
        for file in package.rglob("*")
        if file.is_file() and file.suffix not in (".pyc", ".so", ".c", ".h")
    }
    assert "wight_api/web/index.html" in files
    assert sorted(files - set(zipfile.ZipFile(wheel).namelist())) == []


def test_a_plain_install_has_every_command(from_wheel):
    commands = re.findall(r"(?m)^  (\w+) ", from_wheel.run("wight", "--help").partition("Commands:")[2])
    assert {"serve", "simulate"} <= set(commands)
    for command in commands:
        assert f"Usage: wight {command}" in from_wheel.run("wight", command, "--help")


def test_mypy_knows_the_installed_types(from_wheel, tmp_path):
    program = "from wight import Game\nover: str = Game(['Ann', 'Bob']).is_over\n"
    (tmp_path / "program.py").write_text(program)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", from_wheel.python, "program.py"]
    output = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert re.findall(r"(?m)^(\S+) error: .*\[(.*)\]$", output) == [("program.py:2:", "assignment")], output
