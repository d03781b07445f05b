"""Runs the page's unit tests, the `*.test.js` files beside this one, in Node's own test runner."""

import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
NODE = shutil.which("node")


def node_is_recent():
    check = "process.exit(Number(process.versions.node.split('.')[0] < 20))"
    return NODE is not None and subprocess.run([NODE, "--eval", check], check=False).returncode == 0


pytestmark = pytest.mark.skipif(not node_is_recent(), reason="the page's logic is not tested: it takes Node 20")


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*.test.js")))
def test_in_node(name):
    command = [NODE, "--import", "./globals.js", "--test", name]
    done = subprocess.run(command, cwd=FOLDER, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
