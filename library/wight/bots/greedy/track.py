"""Track: raise the revenue of the network's stops, join other track, and head for the nearest good city."""

from random import Random
from typing import Final

from wight.bots.bot import corporation_of, passing
from wight.bots.geography import Shape, Site, shape, sites
from wight.types import Command, LayTileCommand
from wight_engine import Game
from wight_engine.box.hexes import OPPOSITE

# All in pounds of revenue, roughly.
HALT: Final = 5.0
JOIN, LOOP, CLOSED_EDGE = 22.0, 7.0, 1.0
OWN_CITY: Final = 1.5  # a city with a token is on every train's route
FURTHER_EXITS: Final = 0.4
COST: Final = 0.2
WHIM: Final = 2.0
WORTH_A_TILE: Final = 3.0


def lay(game: Game, rng: Random) -> Command:
    rated = ranked(game, rng)
    if rated and (rated[0][0] >= WORTH_A_TILE or game.step == "home_tile"):
        return rated[0][1]
    return passing()


def ranked(game: Game, rng: Random) -> list[tuple[float, LayTileCommand]]:
    """The lays, each with its worth, the best first."""
    survey, rated = Survey(game), []
    for offer in game.legal():
        if offer["type"] == "lay_tile":
            worth = survey.worth(offer["hex"], shape(offer["tile"], offer["rotation"]))
            rated.append((worth + WHIM * rng.random(), offer))
    return sorted(rated, key=lambda pair: -pair[0])


class Survey:
    """The map around one corporation's network."""

    def __init__(self, game: Game) -> None:
        corporation = corporation_of(game)
        self._game, self._sites = game, sites(game.options)
        self._reached = {hex_of(stop) for stop in game.network(corporation)}
        self._tokened = {hex_of(stop) for stop in game.tokens(corporation)}
        for_a_train = 0 if game.trains(corporation) else game.train_price(game.next_train)
        self._spare = game.treasury(corporation) - for_a_train
        self._exits: dict[str, tuple[Shape, list[tuple[float, int]]]] = {}

    def worth(self, hex: str, new: Shape) -> float:
        if hex not in self._exits:
            self._exits[hex] = self._look_around(hex)
        old, exits = self._exits[hex]
        worth = float(new.city_revenue - old.city_revenue)
        if hex in self._tokened:
            worth *= OWN_CITY
        worth += new.town_revenue - old.town_revenue + HALT * (new.halts - old.halts)
        weight = 1.0
        for prospect, edge in exits:
            if edge in new.edges:
                worth += weight * prospect
                weight = FURTHER_EXITS
        if old.is_open and (cost := self._sites[hex].cost):
            worth -= cost * (COST if cost <= self._spare else 1)
        return worth

    def _look_around(self, hex: str) -> tuple[Shape, list[tuple[float, int]]]:
        """What is on a hex now, and what a new exit by each edge would be worth, the best first."""
        site, old = self._sites[hex], shape_on(self._game, hex, self._sites[hex])
        exits = [
            (self._prospect(hex, edge, other, old), edge)
            for edge, other in site.neighbours.items()
            if edge not in old.edges
        ]
        return old, sorted(exits, reverse=True)

    def _prospect(self, hex: str, edge: int, other: str, old: Shape) -> float:
        site = self._sites[other]
        there = shape_on(self._game, other, site)
        if there.is_open:
            return next((promise for promise, city in site.cities if city != hex and city not in self._reached), 0.0)
        if OPPOSITE[edge] not in there.edges:
            return CLOSED_EDGE
        has_stop = there.city_revenue or there.town_revenue or there.halts
        if other in self._reached or not has_stop:
            return LOOP
        return JOIN + there.city_revenue / 2


def shape_on(game: Game, hex: str, site: Site) -> Shape:
    laid = game.tile(hex)
    return shape(*laid) if laid else site.printed


def hex_of(stop: str) -> str:
    return stop.partition("-")[0]
