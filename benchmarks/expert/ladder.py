"""How often `expert` wins, and how long it thinks. Seats rotate, and no seed here is one of training's."""

import time
from collections.abc import Iterator
from random import Random

from benchmarks.expert.looter import Looter
from benchmarks.harness import Measure
from wight import Bot, ExpertBot, Game, PlannerBot, chances
from wight.bots.expert import STEPS
from wight.inference.estimates import wilson

NAMES = ("Ann", "Bob", "Cat", "Dan")
DEEPER = "itself, with four times the steps"
# The bot that is measured, its rivals, and the percentage of games that it should win.
RUNGS: dict[str, tuple[Bot, list[Bot], float]] = {
    "a planner": (ExpertBot(), [PlannerBot()], 85),
    "two planners": (ExpertBot(), [PlannerBot()] * 2, 55),
    "three planners": (ExpertBot(), [PlannerBot()] * 3, 45),
    "the looter": (ExpertBot(), [Looter()], 80),
    "itself on a quarter of the steps": (ExpertBot(), [ExpertBot(STEPS // 4)], 50),
    DEEPER: (ExpertBot(4 * STEPS), [ExpertBot()], 50),
}


def play(rung: str, index: int) -> tuple[float, list[float]]:
    """The bot's part of the win, and the CPU seconds of each of its moves."""
    bot, rivals, _ = RUNGS[rung]
    game, rng, seconds = Game(NAMES[: 1 + len(rivals)]), Random(f"ladder {rung} {index}"), []
    own = game.players[index % len(game.players)]
    bots = dict(zip([player for player in game.players if player != own], rivals, strict=True)) | {own: bot}
    while player := game.player:
        start = time.process_time()
        command = bots[player].decide(game, rng)
        if player == own:
            seconds.append(time.process_time() - start)
        game.apply(command)
    return chances(game)[own], seconds


def summary(rung: str, games: list[tuple[float, list[float]]]) -> Iterator[Measure]:
    rate, seconds = sum(win for win, _ in games) / len(games), [each for _, moves in games for each in moves]
    low, high = wilson(rate, len(games))
    yield Measure(
        f"against {rung}", 100 * rate, f"% of {len(games)} ({low:.1%} to {high:.1%})", RUNGS[rung][2], "at least"
    )
    yield Measure("  a move: mean", sum(seconds) / len(seconds), "CPU seconds", None if rung == DEEPER else 0.1)
    yield Measure("  a move: worst", max(seconds), "CPU seconds", 1.0)
