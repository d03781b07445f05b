"""A client that openapi-python-client makes from the document, against a real server and a mock of a later release."""

import os
import subprocess
import sys
from pathlib import Path

import orjson
import pytest

from tests.api.caller import openapi

# It needs an older httpx than the pinned one, so it is installed apart.
GENERATOR = "openapi-python-client==0.29.1"


def run(folder, *arguments):
    env = os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{folder / 'tools'}"}
    done = subprocess.run([sys.executable, *arguments], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_it_reads_pictures_and_results_and_what_a_later_release_adds(tmp_path, server_url):
    (tmp_path / "openapi.json").write_bytes(orjson.dumps(openapi()))
    (tmp_path / "config.yml").write_text("post_hooks: []")
    run(tmp_path, "-m", "pip", "install", "--quiet", "--no-compile", "--target", "tools", GENERATOR)
    options = "--path openapi.json --config config.yml --meta none --output-path generated --fail-on-warning"
    run(tmp_path, "-m", "openapi_python_client", "generate", *options.split())
    run(tmp_path, "-P", Path(__file__).with_name("generated_client_program.py"), server_url)
