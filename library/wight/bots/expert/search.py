"""A race between moves: all are tried in the same worlds, and the stragglers drop out, so steps go to close calls."""

from math import sqrt
from typing import Final

from wight.bots.expert.judgement.judge import Judge, Position
from wight.types import CommandLike

WEALTH: Final = 2.0  # against the chance to win: it keeps a player trying when the game is decided
FIRST_HEAT: Final = 4  # worlds
CLEAR: Final = 2.5  # standard errors by which a move must trail to drop out early
DOUBT: Final = 0.6  # standard errors by which a move must beat the habitual one
MOST_WORLDS: Final = 1024


class Runner:
    def __init__(self, command: CommandLike, position: Position) -> None:
        self.command = command
        self.position = position
        self.results: list[float] = []
        self.rating = 0.0


def race(judge: Judge, commands: list[CommandLike], steps: int, first_world: int) -> list[CommandLike]:
    """The commands, the best first. The first is the habitual one: it stays in to the end, and wins a tie."""
    seat, limit = judge.state.to_act().seat, judge.steps + steps
    runners = [Runner(command, judge.after(command)) for command in commands]
    habit, beaten, worlds = runners[0], list[Runner](), 0
    heats = max(2, (len(runners) - 1).bit_length())
    while len(runners) > 1 and judge.steps < limit and worlds < MOST_WORLDS:
        heat_limit, least = judge.steps + (limit - judge.steps) // heats, worlds + 1 if worlds else FIRST_HEAT
        while (judge.steps < heat_limit or worlds < least) and judge.steps < limit and worlds < MOST_WORLDS:
            for runner in runners:
                outlook = judge.outlook(runner.position, first_world + worlds)
                runner.results.append(outlook.wins[seat] + WEALTH * len(outlook.shares) * outlook.shares[seat])
            worlds += 1
        for runner in runners:
            runner.rating = _lead(runner, habit, -DOUBT)
        runners.sort(key=lambda runner: -runner.rating)
        keep, heats = max(2, (len(runners) + 1) // 2), max(1, heats - 1)
        staying = [
            runner
            for place, runner in enumerate(runners)
            if not place
            or (runner is habit and place >= keep)
            or (place < keep and _lead(runner, runners[0], CLEAR) > 0.0)
        ]
        if habit not in staying and len(staying) > 1:
            staying.append(habit)
        beaten = [runner for runner in runners if runner not in staying] + beaten
        runners = staying
    return [runner.command for runner in runners + beaten]


def _lead(runner: Runner, other: Runner, errors: float) -> float:
    """The mean lead of one over the other, plus so many of its standard errors."""
    count, total, squares = len(runner.results), 0.0, 0.0
    for index in range(count):
        lead = runner.results[index] - other.results[index]
        total += lead
        squares += lead * lead
    mean = total / count
    return mean + errors * sqrt(max(0.0, squares / count - mean * mean) / max(1, count - 1))
