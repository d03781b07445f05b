"""Track: raise the revenue of the network's stops, join other track, and head for the nearest good city."""

from random import Random
from typing import Final

from wight.bots.bot import passing
from wight.bots.geography import Shape, Site, shape, sites
from wight.bots.offers import lays
from wight.types import Command, LayTileCommand
from wight_engine import Game
from wight_engine.board.board import Board
from wight_engine.board.layout import STOP, Layout
from wight_engine.board.network import network
from wight_engine.box.hexes import OPPOSITE
from wight_engine.queries import state_of
from wight_engine.rules.operating.depot import next_price
from wight_engine.rules.operating.track import Lays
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
    state = state_of(game)
    possible = lays(game, state)
    if not possible:
        return passing()
    survey, whim = Survey(state), rng.random
    where, best, most = possible[0], possible[0].layouts[0], -1e9
    for each in possible:
        spot = survey.spot(each)
        for layout in each.layouts:
            luck: float = whim()
            if (worth := spot.worth(layout) + WHIM * luck) > most:
                where, best, most = each, layout, worth
    return where.command(best) if most >= WORTH_A_TILE or state.step == "home_tile" else passing()


def ranked(game: Game, rng: Random) -> list[tuple[float, LayTileCommand]]:
    """The lays, each with its worth, the best first."""
    state = state_of(game)
    possible = rated(state, lays(game, state))
    whimsical = [(worth + WHIM * rng.random(), each.command(layout)) for worth, each, layout in possible]
    return sorted(whimsical, key=lambda pair: -pair[0])


def rated(state: State, possible: list[Lays]) -> list[tuple[float, Lays, Layout]]:
    """The lays, each with its worth, in the order of the offers."""
    survey, found = Survey(state), []
    for each in possible:
        spot = survey.spot(each)
        for layout in each.layouts:
            found.append((spot.worth(layout), each, layout))
    return found


class Exit:
    def __init__(self, edge: int, prospect: float) -> None:
        self.bit = 1 << edge
        self.prospect = prospect


class Spot:
    """A hex to build on: what is there now, and what a new exit by each edge would be worth, the best first."""

    def __init__(self, old: Shape, exits: list[Exit], is_own: bool, penalty: float) -> None:
        self.old, self.exits = old, exits
        self.is_own = is_own
        self.penalty = penalty  # for the terrain

    def worth(self, layout: Layout) -> float:
        old, new = self.old, shape(layout)
        worth = float(new.city_revenue - old.city_revenue)
        if self.is_own:
            worth *= OWN_CITY
        worth += new.town_revenue - old.town_revenue + HALT * (new.halts - old.halts)
        weight = 1.0
        for exit in self.exits:
            if new.edges & exit.bit:
                worth += weight * exit.prospect
                weight = FURTHER_EXITS
        return worth - self.penalty


class Survey:
    """The map around one corporation's network."""

    def __init__(self, state: State) -> None:
        corporation = state.actor
        self._board, self._sites = state.board, sites(state.rules.two_player_map)
        self._network = network(state.board, corporation.id)
        self._spare = corporation.cash - (0 if corporation.trains else next_price(state))

    def spot(self, where: Lays) -> Spot:
        """Only the edges that one of these lays would add are looked at."""
        site = self._sites[where.hex.id]
        old, edges = shape_on(self._board, site), 0
        for layout in where.layouts:
            edges |= layout.edges
        exits: list[Exit] = []
        for edge in range(STOP):
            if (edges & ~old.edges) >> edge & 1 and (other := site.neighbours[edge]) is not None:
                prospect, place = self._prospect(site, edge, other), 0
                while place < len(exits) and exits[place].prospect > prospect:
                    place += 1
                exits.insert(place, Exit(edge, prospect))
        cost = site.cost if old.is_open else 0
        return Spot(old, exits, self._network.tokened & site.bit != 0, cost * (COST if cost <= self._spare else 1.0))

    def _prospect(self, site: Site, edge: int, other: Site) -> float:
        there, reached = shape_on(self._board, other), self._network.hexes
        if there.is_open:
            return other.promise(reached | site.bit)
        if not there.has(OPPOSITE[edge]):
            return CLOSED_EDGE
        has_stop = there.city_revenue or there.town_revenue or there.halts
        if reached & other.bit or not has_stop:
            return LOOP
        return JOIN + there.city_revenue / 2


def shape_on(board: Board, site: Site) -> Shape:
    layout = board.layouts[site.index]
    return shape(layout) if layout.tile.count else site.printed
