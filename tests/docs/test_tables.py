"""The tables that are written by hand agree with the code."""

import re

from tests.harness.manual import examples, page
from wight import OPTIONS, components, read_game, write_game
from wight.env import ACTIONS, FIELDS, VERSION
from wight.files import MAX_ACTIONS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from wight.measures import BUILT_IN
from wight_api.app import create_app
from wight_engine.rules.flow import STEPS
from wight_service.settings import Settings
from wight_service.settings.redis_address import RedisAddress
from wight_service.store.keys import Key

RULES, ENVIRONMENT, OPERATING = page("internals/rules.md"), page("internals/environment.md"), page("operating.md")


def without_a_row(names, text):
    first_cells = " ".join(re.findall(r"(?m)^\| ([^|]*) \|", text))
    return [name for name in names if f"`{name}`" not in first_cells]


def test_every_option_step_and_measure_has_its_row():
    assert without_a_row(OPTIONS, RULES.partition("## Options")[2]) == []
    assert without_a_row(STEPS, page("building-a-client.md")) == []
    assert without_a_row(BUILT_IN, page("bots-and-research.md")) == []


def test_the_privates_trains_and_prices_are_those_of_the_components():
    box = components()
    for name, private in box["privates"].items():
        assert f"| {name} | {private['value']} | {private['income']} | {private['exchanges_for'] or ''}" in RULES
    for name, train in box["trains"].items():
        phase = box["phases"][str(train["phase"])]
        (row,) = [row for row in RULES.splitlines() if row.startswith(f"| {train['phase']} | {name} |")]
        assert f"| {train['price']} | {train['count'] or 'any'} |" in row
        assert f"| {phase['train_limit']} | {phase['colour']} | {phase['operating_rounds']} |" in row
    assert " ".join(map(str, box["market"]["prices"])) in RULES.replace("\n", " ")


def test_each_action_stands_under_its_number():
    rows = re.findall(r"(?m)^\| (\d+) to (\d+) \| (.*?) \|", ENVIRONMENT)
    kinds = [names for first, last, names in rows for _ in range(int(first), int(last) + 1)]
    assert all(f"`{action.split()[0]}`" in names for action, names in zip(ACTIONS, kinds, strict=True))
    assert f"There are {len(ACTIONS)} actions" in ENVIRONMENT
    assert f"`VERSION` {VERSION}" in ENVIRONMENT


def test_every_field_of_the_observation_is_named():
    assert [name for name in FIELDS if f"`{name}`" not in ENVIRONMENT.partition("## The observation")[2]] == []
    assert f"a vector of {FIELDS['hexes'].stop:,} " in ENVIRONMENT


def test_the_game_file_and_its_limits_are_the_real_ones():
    (file,) = examples("internals/game-files.md", "json")
    assert write_game(read_game(file.encode())).decode() == file
    limits = [f"| {MAX_FILE_BYTES // 2**20} MB |", f"| {MAX_UNPACKED_BYTES // 2**20} MB |", f"| {MAX_ACTIONS:,} |"]
    assert [limit for limit in limits if limit not in page("internals/game-files.md")] == []


def test_every_kind_of_key_is_described():
    kinds = {key.value.partition(":")[0] for key in Key if not key.value.startswith(("wight:", "{"))}
    assert len(kinds) > 20
    assert [kind for kind in kinds if not re.search(f"`{kind}[`:]", page("internals/storage.md"))] == []


def test_the_urls_cover_each_kind_of_redis():
    urls = re.findall(r"(?m)^\| [^`|][^|]* \| `(\S+://\S+)` \|$", OPERATING)
    assert {RedisAddress.parse(url).topology for url in urls} == {"server", "socket", "sentinel", "cluster"}


def test_the_metrics_are_those_that_are_served(redis_url):
    served = create_app(Settings(redis_url=redis_url)).test_client().get("/metrics").text
    names = {name for name in re.findall(r"(?m)^# TYPE (\w+)", served) if not name.endswith("_created")}
    assert set(re.findall(r"`(wight_\w+)`", OPERATING)) == names
