"""How often `expert` wins, and how long it thinks. Seats rotate, and no seed here is one of training's."""

import time
from collections.abc import Iterator
from random import Random

from benchmarks.expert.looter import Looter
from benchmarks.harness import Measure
from wight import Bot, ExpertBot, Game, PlannerBot
from wight.batches.summary import wilson_interval
from wight.bots.expert import STEPS

NAMES = ("Ann", "Bob", "Cat", "Dan")
# The bot that is measured, its rivals, and the percentage of games that it should win.
RUNGS: dict[str, tuple[Bot, list[Bot], float]] = {
    "a planner": (ExpertBot(), [PlannerBot()], 85),
    "two planners": (ExpertBot(), [PlannerBot()] * 2, 55),
    "three planners": (ExpertBot(), [PlannerBot()] * 3, 45),
    "the looter": (ExpertBot(), [Looter()], 80),
    "itself, with four times the steps": (ExpertBot(4 * STEPS), [ExpertBot()], 50),
}


def rung(name: str, games: int = 100) -> Iterator[Measure]:
    bot, rivals, target = RUNGS[name]
    wins, seconds = 0.0, list[float]()
    for index in range(games):
        game, rng = Game(NAMES[: 1 + len(rivals)]), Random(f"ladder {name} {index}")
        own = game.players[index % len(game.players)]
        bots = dict(zip([player for player in game.players if player != own], rivals, strict=True)) | {own: bot}
        while player := game.player:
            start = time.process_time()
            command = bots[player].decide(game, rng)
            if player == own:
                seconds.append(time.process_time() - start)
            game.apply(command)
        assert game.result
        wins += game.result["winners"].count(own) / len(game.result["winners"])
    low, high = wilson_interval(wins / games, games)
    yield Measure(f"against {name}", 100 * wins / games, f"% of {games} ({low:.1%} to {high:.1%})", target, "at least")
    is_default = name != "itself, with four times the steps"
    yield Measure("  a move: mean", sum(seconds) / len(seconds), "CPU seconds", 0.1 if is_default else None)
    yield Measure("  a move: worst", max(seconds), "CPU seconds", 1.0)
