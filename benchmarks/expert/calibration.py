"""How good `chances` is as a forecast: its Brier score beside the release's, and how much it wanders."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.expert import released
from benchmarks.expert.ladder import NAMES
from benchmarks.harness import Measure
from wight import Bot, ExpertBot, Game, GreedyBot, PlannerBot, RandomBot, chances

BOTS = (RandomBot(), GreedyBot(), PlannerBot(), ExpertBot(0))
SAMPLED = 0.02  # of the positions, from the first bid to the last move


class Forecast(NamedTuple):
    """By seat."""

    chances: list[float]
    released: list[float]
    wins: list[float]


def forecasts(index: int) -> list[Forecast]:
    """Of one game. Each seat has one of the bots, by lot."""
    rng, made = Random(f"calibration {index}"), []
    for game in _positions([rng.choice(BOTS) for _ in range(2 + index % 3)], rng):
        if not game.is_over and rng.random() < SAMPLED:
            made.append((list(chances(game).values()), list(released.chances(game).values())))
    return [Forecast(*each, wins=list(chances(game).values())) for each in made]


def summary(games: list[list[Forecast]]) -> Iterator[Measure]:
    made = [forecast for game in games for forecast in game]
    said, before, won = (np.concatenate(each) for each in zip(*made, strict=True))
    ours, theirs = (float(((each - won) ** 2).sum()) / len(made) for each in (said, before))
    yield Measure("Brier score of chances", ours, f"over {len(made):,} positions of {len(games):,} games", theirs)
    tenths = np.minimum(said * 10, 9).astype(int)
    gaps = [abs(said[tenths == tenth].mean() - won[tenths == tenth].mean()) for tenth in np.unique(tenths)]
    yield Measure("their worst tenth is off by", 100 * max(gaps), "points", 10)


def own_curve(index: int, steps: int) -> list[dict[str, float]]:
    return [chances(game) for game in _positions([ExpertBot(steps)] * (2 + index % 3), Random(f"wandering {index}"))]


def wandering(curve: list[dict[str, float]]) -> float:
    """The squared changes through a game, against the doubt at its start. A calibrated forecast averages 1."""
    rows = np.array([list(each.values()) for each in curve])
    return float((np.diff(rows, axis=0) ** 2).sum() / (1 - (rows[0] ** 2).sum()))


def _positions(bots: Sequence[Bot], rng: Random) -> Iterator[Game]:
    """It is one object, played on."""
    game = Game(NAMES[: len(bots)])
    yield game
    while game.player:
        game.play(bots[game.players.index(game.player)].decide(game, rng))
        yield game
