"""How good `chances` is as a forecast, against the best that the players' present values can do."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.expert.ladder import NAMES
from benchmarks.harness import Measure
from wight import ExpertBot, Game, GreedyBot, chances

BOTS = (GreedyBot(), ExpertBot(0))
SAMPLED = 0.01  # of the positions, from the first bid to the last move
STAGES = 8  # of the players' joint value
SHARPNESSES = np.linspace(0, 60, 121)


class Forecast(NamedTuple):
    """By seat."""

    chances: list[float]
    values: list[int]
    wins: list[float]


def forecasts(index: int) -> list[Forecast]:
    """Of one game. Each seat has one of the bots, by lot."""
    rng = Random(f"calibration {index}")
    game, made = Game(NAMES[: 2 + index % 3]), []
    bots = {player: rng.choice(BOTS) for player in game.players}
    while player := game.player:
        if rng.random() < SAMPLED:
            made.append((list(chances(game).values()), [game.value(each) for each in game.players]))
        game.apply(bots[player].decide(game, rng))
    return [Forecast(*each, wins=list(chances(game).values())) for each in made]


def summary(games: list[list[Forecast]]) -> Iterator[Measure]:
    made = [forecast for game in games for forecast in game]
    said, won = np.concatenate([each.chances for each in made]), np.concatenate([each.wins for each in made])
    ours, baseline = ((said - won) ** 2).sum() / len(made), _from_values(made)
    yield Measure("Brier score of chances", ours, f"over {len(made):,} positions of {len(games):,} games")
    yield Measure("the same of present values", baseline, "fitted to those very positions")
    yield Measure("chances are better by", 100 * (1 - ours / baseline), "%", 20, "at least")
    tenths = np.minimum(said * 10, 9).astype(int)
    gaps = [abs(said[tenths == tenth].mean() - won[tenths == tenth].mean()) for tenth in np.unique(tenths)]
    yield Measure("their worst tenth is off by", 100 * max(gaps), "points", 10)


def _from_values(made: list[Forecast]) -> float:
    """A softmax of the values, with the best sharpness for each size of table and each stage of the game."""
    total = 0.0
    for players in {len(each.values) for each in made}:
        table = sorted([each for each in made if len(each.values) == players], key=lambda each: sum(each.values))
        values, wins = np.array([each.values for each in table]), np.array([each.wins for each in table])
        leads = values / values.mean(axis=1, keepdims=True)
        for stage in np.array_split(np.arange(len(table)), STAGES):
            total += min(_squared_error(sharpness * leads[stage], wins[stage]) for sharpness in SHARPNESSES)
    return total / len(made)


def _squared_error(logits: NDArray[Any], wins: NDArray[Any]) -> float:
    odds = np.exp(logits)
    return float(((odds / odds.sum(axis=1, keepdims=True) - wins) ** 2).sum())
