"""What the sketch has for a map: what trains earn on today's, and how that is expected to grow."""

from dataclasses import dataclass
from typing import Final

from wight.bots.expert.sketch.fleet import LARGEST, TRAIN_OF_SIZE, biggest, fleet_of, others
from wight_engine.board.board import Board
from wight_engine.box.companies import HOME_CITY
from wight_engine.box.trains import Train
from wight_engine.routes.terms import Terms, shared_fares, shared_terms
from wight_engine.rules.operating.run import terms_of
from wight_engine.search.best_run import best_run
from wight_engine.state import Corporation, State

RUN_STEPS: Final = 6_000  # of the route search, for a run that is only imagined
FURTHER_TRAIN: Final = 0.8  # what a third train adds, against a second
USUAL_OVERLAP: Final = 0.75  # the part of its best run that a second train gets
USUAL_SHORTENING: Final = 0.85  # the part of a run that is left under nationalisation
UNKNOWN: Final = -1.0


@dataclass
class Growth:
    """With each round of building, a train's run closes a part of the gap to a ceiling. It is fitted to games."""

    ceiling: list[float]  # by size of train
    by_colour: list[float]  # of the ceiling
    by_corporation: list[float]  # of the ceiling
    rate: list[float]  # by colour
    idle: float  # of the rate, for a corporation that does not build


class Earnings:
    """One corporation's runs on today's map. Each is searched for when it is first needed."""

    def __init__(self, state: State, corporation: Corporation) -> None:
        self._terms = terms_of(state, corporation)
        self._owned = corporation.trains
        self._board = state.board
        self._alone = [UNKNOWN] * (LARGEST + 1)
        self._overlap = UNKNOWN
        self._shortening = 1.0 if state.nationalisation else UNKNOWN

    def alone(self, size: int) -> float:
        """The run of one train."""
        revenue = self._alone[size]
        if revenue < 0.0:
            revenue = self._alone[size] = self._run((TRAIN_OF_SIZE[size],), self._terms.fares.nationalisation)
        return revenue

    def overlap(self) -> float:
        if self._overlap < 0.0:
            fleet = fleet_of(self._owned)
            rest, weight, further = others(fleet), 1.0, 0.0
            while rest:
                further += weight * self.alone(biggest(rest))
                rest, weight = others(rest), weight * FURTHER_TRAIN
            self._overlap = USUAL_OVERLAP
            if further > 0.0:
                together = self._run(self._owned, self._terms.fares.nationalisation)
                self._overlap = max(0.0, (together - self.alone(biggest(fleet))) / further)
        return self._overlap

    def shortening(self) -> float:
        if self._shortening < 0.0:
            self._shortening = USUAL_SHORTENING
            size = max(biggest(fleet_of(self._owned)), 6) if self._owned else LARGEST
            if self._terms.colour == "brown" and self.alone(size) > 0.0:
                self._shortening = self._run((TRAIN_OF_SIZE[size],), True) / self.alone(size)
        return self._shortening

    def _run(self, trains: tuple[Train, ...], nationalisation: bool) -> float:
        if self._terms.corporation not in self._board.tokens:
            self._board = _with_home_token(self._board, self._terms.corporation)
        terms = on_own_trains(self._terms, trains, nationalisation)
        return float(best_run(self._board, terms, "revenue", RUN_STEPS)["revenue"])


def on_own_trains(terms: Terms, trains: tuple[Train, ...], nationalisation: bool) -> Terms:
    fares = shared_fares(None, terms.fares.building_closed, nationalisation, terms.fares.no_skip_towns)
    return shared_terms(terms.corporation, trains, fares, terms.colour, terms.bankrupt, terms.re_enter_hexes)


def earnings_of(state: State) -> list[Earnings]:
    return [Earnings(state, corporation) for corporation in state.corporations.values()]


def _with_home_token(board: Board, corporation: str) -> Board:
    home = HOME_CITY[corporation]
    return board.with_token(corporation, home) if board.links.get(home) else board
