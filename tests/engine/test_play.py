"""`play` is `apply` without the events. tests/install/test_builds.py runs this on the compiled build too."""

import random
from itertools import cycle

import pytest

from tests.engine.commands import refusal
from tests.engine.positions import NAMES
from tests.engine.temperaments import TEMPERAMENTS, command_for, decide
from tests.engine.test_whole_games import random_house_rules, variants
from wight_engine import Game, IllegalCommand
from wight_engine.rules.flow import STEPS

ODD_VALUES = [None, -1, 0, 1, 7, 10**12, 2.5, True, "", "IOW", "G5", "G5-0", "3+2", "market", [], {}]


def outcome(game, make, command):
    """The refusal, if there is one, and the position afterwards."""
    try:
        make(game, command)
    except IllegalCommand as error:
        return (error.code, error.message, error.params), game.snapshot()
    return None, game.snapshot()


def spoilt(command, rng):
    """With one field changed, or one stop of a route."""
    if command.get("routes") and rng.random() < 0.8:
        first, *others = command["routes"]
        path = first["path"]
        changes = [
            {"path": path[1:]},
            {"path": path + path[-2::-1]},
            {"path": path[::2]},
            {"halts": 9},
            {"train": "9+5"},
        ]
        return command | {"routes": rng.choice([[], [first, first], [first | rng.choice(changes), *others]])}
    return command | {rng.choice(list(command)): rng.choice(ODD_VALUES)}


def hold_play_to_apply(seed, temperament):
    """Returns the steps and the codes of the refusals that came up."""
    rng = random.Random(seed)
    options = [*variants(seed), *["site_rules"] * (seed % 5 == 4)]
    house_rules = random_house_rules(rng) if seed % 4 == 3 else None
    applied, played = (Game(NAMES[: 2 + seed % 3], options, 2 - (seed % 7 == 6), house_rules) for _ in range(2))
    earlier, seen = {step: [] for step in STEPS}, set()
    while not applied.is_over:
        command = decide(applied, temperament, rng)
        earlier[applied.step].append(command_for(applied, rng.choice(applied.legal()), rng.choice))
        elsewhere = rng.choice(earlier[applied.step] if rng.random() < 0.8 else earlier["bid"])
        for attempt in (spoilt(command, rng), elsewhere):
            refused, position = outcome(applied.copy(), Game.apply, attempt)
            assert outcome(played.copy(), Game.play, attempt) == (refused, position), (seed, attempt)
            assert not refused or position == played.snapshot()
            seen |= {applied.step, refused and refused[0]}
        assert outcome(played, Game.play, command) == outcome(applied, Game.apply, command), (seed, command)
    assert played.result == applied.result
    assert outcome(played, Game.play, command)[0][0] == refusal(applied, command).code == "game_over"
    return seen


@pytest.mark.parametrize(
    ("seeds", "codes"),
    [(range(1, 4), 25), pytest.param(range(100, 125), 38, marks=pytest.mark.slow)],
    ids=["few", "many"],
)
def test_play_reaches_the_positions_of_apply_and_makes_its_refusals(seeds, codes):
    seen = set()
    for seed, temperament in zip(seeds, cycle(TEMPERAMENTS), strict=False):
        seen |= hold_play_to_apply(seed, temperament)
    assert seen >= STEPS.keys() - {"discard"}
    assert len(seen - {None, *STEPS}) >= codes


def test_apply_after_play_tells_only_of_its_own_command():
    mixed, applied, rng = Game(NAMES[:3]), Game(NAMES[:3]), random.Random(0)
    for _ in range(200):
        command = decide(applied, "steady", rng)
        events = applied.apply(command)
        assert mixed.play(command) is None if rng.random() < 0.5 else mixed.apply(command) == events
