"""Judging a position, and those that its moves lead to."""

from math import sqrt
from typing import Final

from wight.bots.expert.habits.playout import play_through
from wight.bots.expert.habits.style import Style
from wight.bots.expert.judgement.features import features, progress
from wight.bots.expert.judgement.network import Prospects, fractions, softmax
from wight.bots.expert.judgement.weights import Weights
from wight.bots.expert.offers import is_fair
from wight.bots.expert.sketch.earnings import Earnings, earnings_of
from wight.bots.expert.sketch.ledger import OVER, Ledger
from wight.bots.expert.sketch.numbers import Numbers
from wight.bots.expert.sketch.reading import read
from wight.bots.expert.sketch.trading import end_turn
from wight.types import CommandLike
from wight_engine.rules import flow
from wight_engine.rules.worth import value
from wight_engine.state import State

SHARPNESS: Final = 25.0  # a sketch that ends 4% ahead is counted as 73% of a win
OVERHEAD: Final = 20  # the steps that it costs to set a sketch up and to rate it


class Position:
    def __init__(self, state: State, earnings: list[Earnings]) -> None:
        if request := state.request:
            state = state.copy()
            flow.apply(state, {"type": "accept" if is_fair(state, request) else "decline"})
        self.state = state
        self.earnings = earnings


class Judge:
    """It serves one decision. All its sketches stop at the same turn, so that their errors are alike."""

    def __init__(self, state: State, weights: Weights) -> None:
        self.state = state
        self.weights = weights
        self.steps = 0  # spent so far
        self._numbers = Numbers(state)
        self._earnings = earnings_of(state)
        self._last_turn = state.turn + 1
        # Those who have just passed are taken at their word. Or else any move that keeps the round going would get
        # the credit for what their habits do next.
        self._finished_trading = 0
        for back in range(1, state.passes + 1 if state.round == "stock" else 0):
            self._finished_trading |= 1 << (state.seat - back) % len(state.players)

    def as_it_stands(self) -> Position:
        return Position(self.state, self._earnings)

    def after(self, command: CommandLike) -> Position:
        """Raises `IllegalCommand`."""
        state = self.state.copy()
        flow.apply(state, command)
        builds = self.state.step in ("home_tile", "track", "token")
        return Position(state, earnings_of(state) if builds else self._earnings)

    def sketch(self, style: Style) -> Ledger:
        """Of the position itself."""
        return read(self.state, self._numbers, self.weights.growth, self._earnings, [style] * len(self.state.players))

    def outlook(self, position: Position, world_number: int) -> Prospects:
        """How the position turns out in one world."""
        state, worlds = position.state, self.weights.worlds(len(self.state.players))
        world = worlds[world_number % len(worlds)]
        ledger = read(state, self._numbers, self.weights.growth, position.earnings, world.styles)
        for corporation in ledger.corporations:
            corporation.luck = world.luck[corporation.index]
        if state.turn == self.state.turn:
            ledger.finished_trading = self._finished_trading
        if state.round == "stock" and state.bought and ledger.step != OVER:
            end_turn(ledger, True)
        play_through(ledger, self._last_turn)
        self.steps += ledger.moves + OVERHEAD
        if ledger.step != OVER:
            return self.weights.outlook.rate(features(ledger))
        shares = fractions([float(ledger.value(player)) for player in ledger.players])
        return Prospects(softmax([SHARPNESS * len(shares) * share for share in shares]), shares)

    def prospects(self, position: Position, worlds: int) -> Prospects:
        """The judgement, from the first so many worlds."""
        state = position.state
        if state.step != "over":
            return self.weights.forecast.rate(self.evidence(position, worlds))
        scores = [value(state, player) for player in state.players]
        wins = [1.0 if score == max(scores) else 0.0 for score in scores]
        return Prospects(fractions(wins), fractions([float(score) for score in scores]))

    def evidence(self, position: Position, worlds: int) -> list[list[float]]:
        """What the forecast is told of each seat. The sketches are surer of themselves than real games allow."""
        count = len(self.state.players)
        wins, leads, variance = [0.0] * count, [0.0] * count, 0.0
        for world in range(worlds):
            outlook = self.outlook(position, world)
            for seat in range(count):
                lead = count * outlook.shares[seat] - 1.0
                wins[seat] += outlook.wins[seat] / worlds
                leads[seat] += lead / worlds
                variance += lead * lead / (worlds * count)
        for lead in leads:
            variance -= lead * lead / count
        # IEEE 754 fixes a square root as exactly as a sum.
        spread = sqrt(max(variance, 0.0) + 0.0001)
        ledger = self.sketch(self.weights.styles[count])
        late, over = progress(ledger), 1.0 if ledger.ending or ledger.nationalisation else 0.0
        return [
            [
                5.0 * lead, 5.0 * lead * late, 5.0 * lead * over, 0.1 * lead / spread, win - 1.0 / count,
                sqrt(win) - 0.5, 1.0, 2.0 * late - 1.0, over, 10.0 * spread, count - 3.0,
            ]
            for win, lead in zip(wins, leads, strict=True)
        ]  # fmt: skip
