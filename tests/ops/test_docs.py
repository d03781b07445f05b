import os
import re
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from tests.harness.manual import DOCS, OPERATING, shell_example
from tests.harness.players import Caller, Table
from tests.harness.service import RunningService
from wight_api.app import create_app
from wight_service.settings import Settings, variable
from wight_service.settings.redis_address import RedisAddress

SETTINGS = (DOCS / "settings.md").read_text()
VARIABLES = {variable(each.name) for each in fields(Settings)}


def test_every_setting_is_documented_with_its_default():
    rows = dict(re.findall(r"(?m)^\| `(WIGHT_\w+)` \| (?:`([^`]*)` )?\|", SETTINGS))
    assert rows.keys() == VARIABLES
    for each in fields(Settings):
        assert rows[variable(each.name)] == ("" if each.default == () else str(each.default).lower()), each.name


def test_the_operators_page_names_no_setting_that_does_not_exist():
    assert set(re.findall(r"WIGHT_[A-Z_]+", OPERATING)) <= VARIABLES


def test_the_documented_urls_cover_each_kind_of_redis():
    urls = re.findall(r"(?m)^\| [^`|][^|]* \| `(\S+://\S+)` \|$", SETTINGS)
    assert {RedisAddress.parse(url).topology for url in urls} == {"server", "socket", "sentinel", "cluster"}


def test_the_documented_metrics_are_those_that_are_served(redis_url):
    served = create_app(Settings(redis_url=redis_url)).test_client().get("/metrics").text
    names = {name for name in re.findall(r"(?m)^# TYPE (\w+)", served) if not name.endswith("_created")}
    assert set(re.findall(r"`(wight_\w+)`", OPERATING)) == names


@pytest.mark.slow
def test_the_example_of_a_backup_runs(tmp_path):
    with RunningService(tmp_path, "--data-dir", ".wight") as service:
        Table(Caller(service.url)).play(10)
    env = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    output = subprocess.check_output(["sh", "-euc", shell_example("wight")], cwd=tmp_path, env=env, text=True)
    assert "Games sound: 1." in output and "Games rebuilt: 1." in output
