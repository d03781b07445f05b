"""What a corporation earns on a board, by the engine's own route search."""

from typing import Final

from wight.bots.geography import sites
from wight_engine.board.board import Board
from wight_engine.board.network import network
from wight_engine.box.companies import HOME_CITY
from wight_engine.box.trains import TRAINS, Train
from wight_engine.routes.terms import Terms, shared_fares
from wight_engine.rules.operating import depot
from wight_engine.rules.operating.run import bankrupt_corporations
from wight_engine.search.best_run import Answer, search
from wight_engine.state import Corporation, State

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
    board, corporations = state.board, state.all_corporations
    bankrupt = bankrupt_corporations(state)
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


def runs_of(state: State, board: Board, corporation: Corporation, bankrupt: tuple[str, ...]) -> Earnings:
    """On that board, which need not be the state's. One that has yet to float is given its home token."""
    name = corporation.id
    if name not in board.tokens:
        if state.building_closed or not board.node(HOME_CITY[name]).links:
            return Earnings(0, 0, 0)
        board = board.with_token(name, HOME_CITY[name])
    coming = depot.next_train(state)
    trains = corporation.trains or (coming,)
    now = _run(state, board, name, trains, bankrupt, state.nationalisation)
    if coming.cities + 2 <= LARGEST:
        later = _run(state, board, name, (OF_SIZE[coming.cities + 2],), bankrupt, False)
    else:
        later = _run(state, board, name, trains, bankrupt, True)
    return Earnings(now.revenue, now.subsidy, later.revenue)


def _run(
    state: State, board: Board, name: str, trains: tuple[Train, ...], bankrupt: tuple[str, ...], nationalisation: bool
) -> Answer:
    rules = state.rules
    fares = shared_fares(None, state.building_closed, nationalisation, rules.no_skip_towns)
    terms = Terms(name, trains, fares, state.phase.colour, bankrupt, rules.re_enter_hexes)
    return search(board, terms, "revenue", RUN_STEPS)


def _survey(state: State, corporation: Corporation, earnings: Earnings) -> None:
    board = state.board
    if corporation.id not in board.tokens:
        return
    reach, cities = network(board, corporation.id), 0
    for node in board.nodes:
        if node is not None and node.stop.slots and reach.reached & node.bit:
            earnings.cities += node.stop.revenue
            cities |= node.hex.bit
    if state.building_closed:
        return
    earnings.vacant = len(reach.vacant)
    around = sites(state.rules.two_player_map)
    for hex in board.island.in_order:
        if reach.track.edges_of(hex) and board.layouts[hex.index].tile.colour == "white":
            earnings.prospect = max(earnings.prospect, int(around[hex.id].promise(cities)))
