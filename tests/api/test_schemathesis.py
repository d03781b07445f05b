"""schemathesis, against the document that a real `wight api` serves."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.harness.service import Api
from tests.recordings import recording_path
from tests.service.hosting import FIRST_RUN

CONFIG = (Path(__file__).parents[2] / "schemathesis.toml").read_text()
# These would lock the run out of the game that it is given.
ENDINGS = "^(delete_game|abandon_game|replace_token)$"


@pytest.fixture
def url(redis_url, tmp_path):
    with Api(tmp_path / "api.log", redis_url=redis_url, max_wait_seconds=1) as api:
        yield api.url


def check(url, folder, *options, parameters=""):
    (folder / "schemathesis.toml").write_text(CONFIG.replace("[parameters]\n", f"[parameters]\n{parameters}"))
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}/openapi.json", "--seed=1860"]
    run = subprocess.run([*command, "--no-color", *options], cwd=folder, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr


def test_a_short_run_finds_nothing(url, tmp_path):
    check(url, tmp_path, "--phases", "examples,fuzzing", "--max-examples", "3")


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_run_in_a_real_game_finds_nothing(url, tmp_path):
    """At step `run` and with a seat's token, so that requests get past 404 and 401.

    Valid requests only: schemathesis would put the real id in place of one that it had spoilt, and expect a refusal.
    """
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        whole = client.post("/v1/imports", content=recording_path("worked-example").read_bytes()).json()
        game = client.post(f"/v1/games/{whole['id']}/forks", json={"at": FIRST_RUN}).json()
    given = f'"path.game_id" = "{game["id"]}"\n'
    access = (
        "--header",
        f"Authorization: Bearer {game['tokens']['seats']['S1']}",
        "--exclude-operation-id-regex",
        ENDINGS,
    )
    check(
        url,
        tmp_path,
        *access,
        "--mode",
        "positive",
        "--phases",
        "coverage,fuzzing",
        "--max-examples",
        "25",
        parameters=given,
    )


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_run_of_every_phase_from_an_empty_store_finds_nothing(url, tmp_path):
    check(url, tmp_path, "--max-examples", "10")
