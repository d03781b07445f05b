"""Whatever is handed to the engine as a command or a run, the only error is `IllegalCommand`."""

import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.commands import bid, play, refusal, route
from tests.engine.positions import INLAND
from tests.engine.refusals import CASES, auction, running
from wight_engine import IllegalCommand

ODD_VALUES = [
    None, True, -1, 0, 2.5, 10**30, -(10**5000), float("nan"), float("inf"), "", "\ud800", "{cash}",
    "x" * 10_000, b"IOW", [], [[]], ["I3-0"], [None] * 300, {}, {"min": 5}, {1: 2}, object(),
]  # fmt: skip
STOPS = st.sampled_from([*INLAND.split(), "J6-0", "J2-0", "G5-0", "I3", "I3-1", "A1-0", ""])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | STOPS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "train", "path"]), inner),
    max_leaves=6,
)
ROUTES = st.fixed_dictionaries(
    {"train": st.sampled_from(["2+1", "4+2", "9+5"]), "path": st.lists(STOPS, max_size=8)},
    optional={"halts": st.integers(-1, 4) | ANYTHING},
)
at_the_run = cache(running)


def try_on(game, command):
    trial = game.copy()
    try:
        json.dumps(trial.apply(command))
    except IllegalCommand as error:
        assert trial.snapshot() == game.snapshot()
        assert error.message.isprintable()
        assert len(error.message) < 200


def damaged(command):
    """The command with each field, and each field of its first route, missing or odd."""
    for key in command:
        yield {name: value for name, value in command.items() if name != key}
        yield from (command | {key: value} for value in ODD_VALUES)
    for first in command.get("routes", [])[:1]:
        yield from (command | {"routes": [odd]} for odd in damaged({"halts": 0} | first))


def test_any_field_of_any_command_may_be_missing_or_odd():
    for position, command, _, _ in CASES:
        game = position()
        for odd in damaged(command):
            try_on(game, odd)


@pytest.mark.parametrize("command", ODD_VALUES, ids=lambda value: type(value).__name__)
def test_what_is_no_command_at_all_is_malformed(command):
    assert refusal(auction(), command).code == "malformed_command"


@pytest.mark.parametrize("amount", [True, "20", 20.5, None, [20], 10**10])
def test_a_number_must_be_a_whole_one_of_a_sensible_size(amount):
    error = refusal(auction(), bid(amount))
    assert (error.code, "'amount'" in error.message) == ("malformed_command", True)


def test_a_whole_number_may_come_as_a_float_and_unknown_keys_are_ignored():
    assert json.dumps(play(auction(), bid(20.0) | {"note": object()})) == json.dumps(play(auction(), bid(20)))


@pytest.mark.parametrize("routes", [[route("2+1", "I3-0 J4-0")] * 9, [route("2+1", "I3-0 J4-0 " * 101)]])
def test_too_many_routes_or_too_long_a_path_is_refused_unread(routes):
    assert refusal(running(), {"type": "run_routes", "routes": routes}).code == "malformed_command"


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(ROUTES, max_size=3) | ANYTHING)
def test_a_run_of_any_shape_is_refused_or_priced_alike_by_quote_and_apply(routes):
    game = at_the_run()
    try_on(game, {"type": "run_routes", "routes": routes})
    with suppress(IllegalCommand):
        problems = game.quote(routes)["problems"]
        if problems:
            assert refusal(game, {"type": "run_routes", "routes": routes}).code == problems[0]["code"]
