"""Track: raise the revenue of the network's stops, join other track, and head for the nearest good city."""

from random import Random
from typing import Final

from wight.bots.bot import passing
from wight.bots.geography import Shape, Site, shape, sites
from wight.types import Command, LayTileCommand
from wight_engine import Game
from wight_engine.board.board import Board
from wight_engine.board.network import network
from wight_engine.box.hexes import OPPOSITE
from wight_engine.queries import state_of
from wight_engine.rules.operating.depot import next_price
from wight_engine.state import State

# All in pounds of revenue, roughly.
HALT: Final = 5.0
JOIN, LOOP, CLOSED_EDGE = 22.0, 7.0, 1.0
OWN_CITY: Final = 1.5  # a city with a token is on every train's route
FURTHER_EXITS: Final = 0.4
COST: Final = 0.2
WHIM: Final = 2.0
WORTH_A_TILE: Final = 3.0


def lay(game: Game, rng: Random) -> Command:
    best: LayTileCommand | None = None
    most = 0.0
    for worth, offer in _rated(game, rng):
        if best is None or worth > most:
            best, most = offer, worth
    return best if best is not None and (most >= WORTH_A_TILE or game.step == "home_tile") else passing()


def ranked(game: Game, rng: Random) -> list[tuple[float, LayTileCommand]]:
    """The lays, each with its worth, the best first."""
    return sorted(_rated(game, rng), key=lambda pair: -pair[0])


def _rated(game: Game, rng: Random) -> list[tuple[float, LayTileCommand]]:
    lays = [offer for offer in game.legal() if offer["type"] == "lay_tile"]
    if not lays:
        return []
    survey, whim = Survey(state_of(game)), rng.random
    return [(survey.worth(lay["hex"], shape(lay["tile"], lay["rotation"])) + WHIM * whim(), lay) for lay in lays]


class Spot:
    """A hex to build on: what is there now, and what a new exit by each edge would be worth, the best first."""

    def __init__(self, hex: str, old: Shape, exits: list[tuple[float, int]], is_own: bool, penalty: float) -> None:
        self.hex, self.old, self.exits = hex, old, exits
        self.is_own = is_own
        self.penalty = penalty  # for the terrain


class Survey:
    """The map around one corporation's network."""

    def __init__(self, state: State) -> None:
        corporation, board = state.corporations[state.acting], state.board
        self._board, self._sites = board, sites(state.rules.options)
        self._reached = {board.island.hex_of[stop].id for stop in network(board, corporation.id).stops}
        self._tokened = {board.island.hex_of[stop].id for stop in board.tokens_of(corporation.id)}
        self._spare = corporation.cash - (0 if corporation.trains else next_price(state))
        self._spot: Spot | None = None  # the offers come hex by hex

    def worth(self, hex: str, new: Shape) -> float:
        spot = self._spot
        if spot is None or spot.hex != hex:
            spot = self._spot = self._look_around(hex)
        old = spot.old
        worth = float(new.city_revenue - old.city_revenue)
        if spot.is_own:
            worth *= OWN_CITY
        worth += new.town_revenue - old.town_revenue + HALT * (new.halts - old.halts)
        weight = 1.0
        for prospect, edge in spot.exits:
            if new.has(edge):
                worth += weight * prospect
                weight = FURTHER_EXITS
        return worth - spot.penalty

    def _look_around(self, hex: str) -> Spot:
        site = self._sites[hex]
        old = shape_on(self._board, hex, site)
        exits = [
            (self._prospect(hex, edge, other), edge) for edge, other in site.neighbours.items() if not old.has(edge)
        ]
        exits.sort()
        exits.reverse()
        cost = site.cost if old.is_open else 0
        return Spot(hex, old, exits, hex in self._tokened, cost * (COST if cost <= self._spare else 1.0))

    def _prospect(self, hex: str, edge: int, other: str) -> float:
        site = self._sites[other]
        there = shape_on(self._board, other, site)
        if there.is_open:
            return next((promise for promise, city in site.cities if city != hex and city not in self._reached), 0.0)
        if not there.has(OPPOSITE[edge]):
            return CLOSED_EDGE
        has_stop = there.city_revenue or there.town_revenue or there.halts
        if other in self._reached or not has_stop:
            return LOOP
        return JOIN + there.city_revenue / 2


def shape_on(board: Board, hex: str, site: Site) -> Shape:
    layout = board.layouts[hex]
    return shape(layout.tile.name, layout.rotation) if layout.tile.count else site.printed
