"""How often `expert` wins, and how long it thinks. Seats rotate, and no seed here is one of training's."""

import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks.expert.looter import Looter
from benchmarks.expert.released import ReleasedExpert
from benchmarks.expert.tricks import Blocker, Pincher, Shill
from benchmarks.harness import Measure
from wight import Bot, ExpertBot, Game, PlannerBot, chances
from wight.bots.expert import STEPS
from wight.inference.estimates import wilson
from wight.types import HouseRulesLike

NAMES = ("Ann", "Bob", "Cat", "Dan")


class Rung(NamedTuple):
    rivals: list[Bot]
    target: float | None  # the percentage of games that it should win
    steps: int = STEPS
    options: tuple[str, ...] = ()
    house_rules: HouseRulesLike | None = None


RUNGS = {
    "the release": Rung([ReleasedExpert()], 85),
    "two of the release": Rung([ReleasedExpert()] * 2, 55),
    "three of the release": Rung([ReleasedExpert()] * 3, 42),
    "the release, in the original game": Rung([ReleasedExpert()], 75, options=("original_game",)),
    "the release, with other trains": Rung(
        [ReleasedExpert()], 75, house_rules={"trains": {"2+1": {"count": 4}, "4+2": {"count": 4}}}
    ),
    "a planner": Rung([PlannerBot()], 85),
    "the looter": Rung([Looter()], 80),
    "the pincher": Rung([Pincher(0)], 60),
    "the blocker": Rung([Blocker(0)], 60),
    "the shill": Rung([Shill(0)], 60),
    # These are as strong as itself otherwise, so a trick that changes nothing wins half of the games.
    "the pincher, who searches": Rung([Pincher()], None),
    "the blocker, who searches": Rung([Blocker()], None),
    "the shill, who searches": Rung([Shill()], None),
    "itself with no steps": Rung([ExpertBot(0)], 60),
    "itself, with four times the steps": Rung([ExpertBot()], 50, steps=4 * STEPS),
}


def play(name: str, index: int) -> tuple[float, list[float]]:
    """The bot's part of the win, and the CPU seconds of each of its moves."""
    rung, rng, seconds = RUNGS[name], Random(f"ladder {name} {index}"), []
    game = Game(NAMES[: 1 + len(rung.rivals)], rung.options, house_rules=rung.house_rules)
    own = game.players[index % len(game.players)]
    others = [player for player in game.players if player != own]
    bots = dict(zip(others, rung.rivals, strict=True)) | {own: ExpertBot(rung.steps)}
    while player := game.player:
        start = time.process_time()
        command = bots[player].decide(game, rng)
        if player == own:
            seconds.append(time.process_time() - start)
        game.play(command)
    return chances(game)[own], seconds


def summary(name: str, games: list[tuple[float, list[float]]]) -> Iterator[Measure]:
    rung = RUNGS[name]
    rate, seconds = sum(win for win, _ in games) / len(games), [each for _, moves in games for each in moves]
    low, high = wilson(rate, len(games))
    yield Measure(
        f"against {name}", 100 * rate, f"% of {len(games)} ({low:.1%} to {high:.1%})", rung.target, "at least"
    )
    yield Measure("  a move: mean", sum(seconds) / len(seconds), "CPU seconds", 0.03 if rung.steps == STEPS else None)
    yield Measure("  a move: worst", max(seconds), "CPU seconds", 1.0)
