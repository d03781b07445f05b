"""Whole games in the sketch, thousands a second."""

from random import Random

from training.league import NAMES
from wight import Game
from wight.bots.expert.habits.style import Style
from wight.bots.expert.judgement.worlds import luck
from wight.bots.expert.sketch.earnings import Growth, earnings_of
from wight.bots.expert.sketch.ledger import Ledger
from wight.bots.expert.sketch.numbers import Numbers
from wight.bots.expert.sketch.reading import read
from wight_engine.queries import state_of

LAST_TURN = 25  # a game that stalls is scored as it stands


class Table:
    def __init__(self, players: int, growth: Growth, rng: Random) -> None:
        self._state = state_of(Game(NAMES[:players]))
        self._numbers, self._earnings, self._growth = Numbers(self._state), earnings_of(self._state), growth
        self._lucks, self._rng = [luck(rng) for _ in range(500)], rng

    def new_game(self, styles: list[Style]) -> Ledger:
        ledger = read(self._state, self._numbers, self._growth, self._earnings, styles)
        for corporation, its_luck in zip(ledger.corporations, self._rng.choice(self._lucks), strict=True):
            corporation.luck = its_luck
        return ledger


def scores(ledger: Ledger) -> list[int]:
    return [ledger.value(player) for player in ledger.players]
