"""A race between moves: all are tried in the same worlds, and the stragglers drop out, so steps go to close calls.

A few worlds say little, and most moves are worse than the habitual one. So a move is rated by its lead over that one,
less a penalty for the noise in that lead.
"""

from math import sqrt
from typing import Final

from wight.bots.expert.judgement.judge import Judge, Position
from wight.bots.expert.judgement.worlds import WORLDS
from wight.types import CommandLike

WEALTH: Final = 3.0  # against the chance to win: it keeps a player trying when the game is decided
FIRST_HEAT: Final = 3  # worlds
MARGIN: Final = 0.04  # for the errors of the sketch, which no number of worlds removes
CAUTION: Final = 8.0  # times the variance of a lead
USUAL_VARIANCE: Final = 0.08  # of a lead in one world; it counts as two worlds' evidence
HOPE: Final = 2.0  # standard errors by which a move may trail, and stay in


class Runner:
    def __init__(self, command: CommandLike, position: Position) -> None:
        self.command = command
        self.position = position
        self.results: list[float] = []
        self.lead = 0.0
        self.variance = 0.0

    def compare_with(self, habit: "Runner") -> None:
        count, total, squares = len(self.results), 0.0, 0.0
        for index in range(count):
            lead = self.results[index] - habit.results[index]
            total += lead
            squares += lead * lead
        self.lead = total / count - MARGIN
        self.variance = (max(0.0, squares - total * total / count) + 2.0 * USUAL_VARIANCE) / (count + 1) / count

    def rating(self) -> float:
        return self.lead - CAUTION * self.variance

    def hope(self) -> float:
        return self.lead + HOPE * sqrt(self.variance)


def race(judge: Judge, commands: list[CommandLike], steps: int, first_world: int) -> list[CommandLike]:
    """The commands, the best first. The first that is given is the habitual one. The last world may overrun."""
    limit, heats = judge.steps + steps, max(2, len(commands).bit_length())
    habit, *rivals = [Runner(command, judge.after(command)) for command in commands]
    beaten: list[Runner] = []
    while rivals and judge.steps < limit and len(habit.results) < WORLDS // 2:
        heat_limit = judge.steps + (limit - judge.steps) // heats
        _run(judge, [habit, *rivals], first_world)
        while (
            judge.steps < (limit if len(habit.results) < FIRST_HEAT else heat_limit)
            and len(habit.results) < WORLDS // 2
        ):
            _run(judge, [habit, *rivals], first_world)
        for runner in rivals:
            runner.compare_with(habit)
        rivals.sort(key=_straggling)
        to_beat, heats = max(0.0, rivals[0].rating()), max(1, heats - 1)
        staying = [runner for runner in rivals[: (len(rivals) + 1) // 2] if runner.hope() > to_beat]
        beaten, rivals = [runner for runner in rivals if runner not in staying] + beaten, staying
    return [runner.command for runner in sorted([habit, *rivals], key=_straggling) + beaten]


def _run(judge: Judge, runners: list[Runner], first_world: int) -> None:
    """One more world for each."""
    seat = judge.state.to_act().seat
    for runner in runners:
        outlook = judge.outlook(runner.position, first_world + len(runner.results))
        runner.results.append(outlook.wins[seat] + WEALTH * len(outlook.shares) * outlook.shares[seat])


def _straggling(runner: Runner) -> float:
    return -runner.rating()
