"""The whole state as compact JSON data, and back."""

from functools import lru_cache
from typing import Any, Final

from wight_engine.board.board import board_with
from wight_engine.board.layout import Layout, turned
from wight_engine.box.companies import CHARTERS
from wight_engine.box.tiles import TILES
from wight_engine.box.trains import PHASES, TRAINS
from wight_engine.errors import UnknownRevision
from wight_engine.house_rules import as_data
from wight_engine.options import choose_rules
from wight_engine.rules.ending import OVER
from wight_engine.rules.flow import STEPS
from wight_engine.state import Auction, Corporation, Player, State, TrainRequest
from wight_engine.types import Json

FORMAT: Final = 1
# A release that knows no house rules would overlook them, and refuses this format.
HOUSE_RULES_FORMAT: Final = 2


def snapshot(state: State) -> Json:
    auction, board = state.auction, state.board
    data: Json = {
        "format": FORMAT,
        "revision": state.rules.revision,
        "options": list(state.rules.options),
        "players": [[player.name, player.cash, *player.privates] for player in state.players],
        "corporations": [_corporation_row(each) for each in state.corporations.values()],
        "tiles": " ".join([f"{hex}:{layout.name}" for hex, layout in board.laid().items()]),
        "tokens": {owner: " ".join(cities) for owner, cities in board.tokens.items()},
        "phase": state.phase.number,
        "auction": [list(auction.items), auction.opener, list(auction.passed), auction.bid, auction.bidder],
        "row": _state_row(state),
        "names": _name_lists(state),
        "discarded": [train.name for train in state.discarded],
        "sold_in_round": [list(sale) for sale in state.sold_in_round],
        "request": list(state.request) if state.request else None,
        "declined": [list(request) for request in state.declined],
    }
    if state.rules.figures.changes:
        data.update(format=HOUSE_RULES_FORMAT, house_rules=as_data(state.rules.figures))
    return data


def restore(data: Any) -> State:
    """Raises `ValueError` for data that is no snapshot of this format, and `UnknownRevision` for a newer game."""
    try:
        if data["format"] not in (FORMAT, HOUSE_RULES_FORMAT):
            raise ValueError(f"its format is not {FORMAT} or {HOUSE_RULES_FORMAT}")
        return _restore(data)
    except UnknownRevision:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"The snapshot cannot be read: {error!r}") from error


def _restore(data: Any) -> State:
    house_rules = data["house_rules"] if data["format"] == HOUSE_RULES_FORMAT else None
    rules = choose_rules(data["options"], data["revision"], house_rules)
    board = board_with(rules.two_player_map, dict([_laid(entry) for entry in data["tiles"].split()]))
    for owner, cities in data["tokens"].items():
        for city in cities.split():
            board = board.with_token(owner, city)
    items, opener, passed, bid, bidder = data["auction"]
    state = State(
        rules,
        [Player(seat, row[0], row[1], tuple(row[2:])) for seat, row in enumerate(data["players"])],
        {name: _corporation(name, row) for name, row in zip(CHARTERS, data["corporations"], strict=True)},
        board,
        PHASES[data["phase"]],
        Auction(tuple(items), opener, tuple(passed), bid, bidder),
    )
    state.discarded = tuple([TRAINS[train] for train in data["discarded"]])
    state.sold_in_round = tuple([(seat, item) for seat, item in data["sold_in_round"]])
    state.request = TrainRequest(*data["request"]) if data["request"] else None
    state.declined = tuple([TrainRequest(*request) for request in data["declined"]])
    _set_state_row(state, data["row"])
    if state.acting:
        state.call(state.corporations[state.acting], state.step)
    _set_name_lists(state, [tuple(names.split()) for names in data["names"]])
    if state.step != OVER and state.step not in STEPS:
        raise ValueError("it is at no step of the game")
    return state


@lru_cache(maxsize=5_000)
def _laid(entry: str) -> tuple[str, Layout]:
    hex, tile, rotation = entry.split(":")
    return hex, turned(TILES[tile], int(rotation))


# Each row is written and read in the same order, which is part of the format. The fields are spelt out both times,
# because compiled code sets a field many times as fast as it finds one by its name.
# fmt: off
def _state_row(s: State) -> list[Any]:
    return [s.round, s.turn, s.number, s.step, s.seat, s.acting, s.priority, s.trains_sold, s.building_closed,
            s.nationalisation, s.ending, s.passes, s.bought, s.operating_rounds, s.tiles_laid, s.subsidy]


def _set_state_row(s: State, row: Any) -> None:
    (s.round, s.turn, s.number, s.step, s.seat, s.acting, s.priority, s.trains_sold, s.building_closed,
     s.nationalisation, s.ending, s.passes, s.bought, s.operating_rounds, s.tiles_laid, s.subsidy) = row


def _name_lists(s: State) -> list[str]:
    lists = [s.market_order, s.bank_privates, s.bankruptcies, s.sold_in_turn, s.operating_order]
    return [" ".join(names) for names in lists]


def _set_name_lists(s: State, lists: Any) -> None:
    s.market_order, s.bank_privates, s.bankruptcies, s.sold_in_turn, s.operating_order = lists


def _corporation_row(c: Corporation) -> list[Any]:
    held, trains = c.held.copy(), " ".join([train.name for train in c.trains])
    return [c.id, c.ipo, c.market, c.president, c.par, c.price, c.cash, c.revenue, c.paid_out, c.floated, c.operated,
            c.insolvent, c.bankrupt, c.nationalised, held, trains]


def _corporation(name: str, row: Any) -> Corporation:
    c = Corporation(name, CHARTERS[name], [])
    (c.id, c.ipo, c.market, c.president, c.par, c.price, c.cash, c.revenue, c.paid_out, c.floated, c.operated,
     c.insolvent, c.bankrupt, c.nationalised, held, trains) = row
    c.held, c.trains = list(held), tuple([TRAINS[train] for train in trains.split()])
    return c
# fmt: on
