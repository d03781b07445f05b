"""What a corporation earns on a board, by the engine's own route search."""

from typing import Final

from wight.bots.geography import sites
from wight_engine.board.board import Board
from wight_engine.board.island import ALL_EDGES, by_hex
from wight_engine.board.network import network
from wight_engine.box.companies import HOME_CITY
from wight_engine.box.trains import TRAINS, Train
from wight_engine.routes.terms import shared_fares, shared_terms
from wight_engine.rules.operating import depot
from wight_engine.search.best_run import best_run
from wight_engine.state import Corporation, State
from wight_engine.types import BestRun

RUN_STEPS: Final = 8_000  # of the route search, for a run that is only imagined
OF_SIZE: Final = {train.cities: train for train in TRAINS.values()}
LARGEST: Final = max(OF_SIZE)


class Earnings:
    """`revenue` is with its own trains, or else the depot's next one. `later` is with a train two sizes above that.

    Where there is no such train, `later` is its revenue under nationalisation.
    """

    def __init__(self, revenue: int, subsidy: int, later: int) -> None:
        self.revenue = revenue
        self.subsidy = subsidy
        self.later = later
        self.cities = 0  # the revenue of all those in its network
        self.vacant = 0  # cities with room for a token
        self.prospect = 0  # the promise of the best city that its open track heads for


def earnings_of(state: State) -> list[Earnings]:
    """Of every corporation. The board remembers them."""
    board, corporations = state.board, state.corporations.values()
    bankrupt = bankrupt_in(state)
    key = (depot.next_train(state), state.phase.number, state.building_closed, state.nationalisation, bankrupt)
    known: dict[tuple[str, tuple[Train, ...]], Earnings] = board.known.setdefault(key, {})
    found = []
    for corporation in corporations:
        own = (corporation.id, corporation.trains)
        earnings = known.get(own)
        if earnings is None:
            earnings = runs_of(state, board, corporation, bankrupt)
            _survey(state, corporation, earnings)
            known[own] = earnings
        found.append(earnings)
    return found


def bankrupt_in(state: State) -> tuple[str, ...]:
    return tuple([corporation.id for corporation in state.corporations.values() if corporation.bankrupt])


def runs_of(state: State, board: Board, corporation: Corporation, bankrupt: tuple[str, ...]) -> Earnings:
    """On that board, which need not be the state's. One that has yet to float is given its home token."""
    name = corporation.id
    if name not in board.tokens:
        if state.building_closed or not board.links.get(HOME_CITY[name]):
            return Earnings(0, 0, 0)
        board = board.with_token(name, HOME_CITY[name])
    coming = depot.next_train(state)
    trains = corporation.trains or (coming,)
    now = _run(state, board, name, trains, bankrupt, state.nationalisation)
    if coming.cities + 2 <= LARGEST:
        later = _run(state, board, name, (OF_SIZE[coming.cities + 2],), bankrupt, False)
    else:
        later = _run(state, board, name, trains, bankrupt, True)
    return Earnings(now["revenue"], now["subsidy"], later["revenue"])


def _run(
    state: State, board: Board, name: str, trains: tuple[Train, ...], bankrupt: tuple[str, ...], nationalisation: bool
) -> BestRun:
    rules = state.rules
    fares = shared_fares(None, state.building_closed, nationalisation, rules.no_skip_towns)
    terms = shared_terms(name, trains, fares, state.phase.colour, bankrupt, rules.re_enter_hexes)
    return best_run(board, terms, "revenue", RUN_STEPS)


def _survey(state: State, corporation: Corporation, earnings: Earnings) -> None:
    board = state.board
    if corporation.id not in board.tokens:
        return
    reach, hex_of = network(board, corporation.id), board.island.hex_of
    reached = set()
    for stop in reach.stops:
        if board.stops[stop].slots:
            earnings.cities += board.stops[stop].revenue
            reached.add(hex_of[stop].id)
    if state.building_closed:
        return
    earnings.vacant = len(reach.vacant)
    touched, around = by_hex(reach.track), sites(state.rules.options)
    for hex in board.island.hexes.values():
        if touched[hex.index] & ALL_EDGES and board.layouts[hex.id].tile.colour == "white":
            for promise, city in around[hex.id].cities:
                if city not in reached:
                    earnings.prospect = max(earnings.prospect, int(promise))
                    break
