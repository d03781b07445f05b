"""The whole state as compact JSON data, and back."""

from operator import attrgetter
from typing import Any

from wight_engine.board.board import empty_board
from wight_engine.board.layout import turned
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

FORMAT = 1
# A release that knows no house rules would overlook them, and refuses this format.
HOUSE_RULES_FORMAT = 2

# Fields that are JSON as they stand are stored as a row of values. The order is part of the format.
_STATE_ROW = (
    "round", "turn", "number", "step", "seat", "acting", "priority", "trains_sold", "building_closed",
    "nationalisation", "ending", "passes", "bought", "operating_rounds", "tiles_laid", "subsidy",
)  # fmt: skip
_CORPORATION_ROW = (
    "id", "ipo", "market", "president", "par", "price", "cash", "revenue", "paid_out", "floated", "operated",
    "insolvent", "bankrupt", "nationalised",
)  # fmt: skip
_state_row, _corporation_row = attrgetter(*_STATE_ROW), attrgetter(*_CORPORATION_ROW)
_NAME_LISTS = ("market_order", "bank_privates", "bankruptcies", "sold_in_turn", "operating_order")


def snapshot(state: State) -> Json:
    auction, board = state.auction, state.board
    data: Json = {
        "format": FORMAT,
        "revision": state.rules.revision,
        "options": list(state.rules.options),
        "players": [[player.name, player.cash, *player.privates] for player in state.players],
        "corporations": [
            [*_corporation_row(c), c.held.copy(), " ".join([train.name for train in c.trains])]
            for c in state.corporations.values()
        ],
        "tiles": " ".join([f"{hex}:{layout.name}" for hex, layout in board.layouts.items() if layout.tile.count]),
        "tokens": {owner: " ".join(cities) for owner, cities in board.tokens.items()},
        "phase": state.phase.number,
        "auction": [list(auction.items), auction.opener, list(auction.passed), auction.bid, auction.bidder],
        "row": list(_state_row(state)),
        "names": [" ".join(getattr(state, name)) for name in _NAME_LISTS],
        "discarded": [train.name for train in state.discarded],
        "sold_in_round": [list(sale) for sale in state.sold_in_round],
        "request": state.request and list(state.request),
        "declined": [list(request) for request in state.declined],
    }
    if state.rules.figures.changes:
        data.update(format=HOUSE_RULES_FORMAT, house_rules=as_data(state.rules.figures))
    return data


def restore(data: Json) -> State:
    """Raises `ValueError` for data that is no snapshot of this format, and `UnknownRevision` for a newer game."""
    try:
        if data["format"] not in (FORMAT, HOUSE_RULES_FORMAT):
            raise ValueError(f"its format is not {FORMAT} or {HOUSE_RULES_FORMAT}")
        return _restore(data)
    except UnknownRevision:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"The snapshot cannot be read: {error!r}") from error


def _restore(data: Json) -> State:
    house_rules = data["house_rules"] if data["format"] == HOUSE_RULES_FORMAT else None
    rules = choose_rules(data["options"], data["revision"], house_rules)
    laid = [entry.split(":") for entry in data["tiles"].split()]
    board = empty_board(rules.two_player_map).with_tiles({h: turned(TILES[t], int(turn)) for h, t, turn in laid})
    for owner, cities in data["tokens"].items():
        for city in cities.split():
            board = board.with_token(owner, city)
    items, opener, passed, bid, bidder = data["auction"]
    state = State(
        rules,
        [Player(seat, name, cash, tuple(privates)) for seat, (name, cash, *privates) in enumerate(data["players"])],
        {name: _corporation(name, row) for name, row in zip(CHARTERS, data["corporations"], strict=True)},
        board,
        PHASES[data["phase"]],
        Auction(tuple(items), opener, tuple(passed), bid, bidder),
    )
    state.discarded = tuple(TRAINS[train] for train in data["discarded"])
    state.sold_in_round = tuple((seat, item) for seat, item in data["sold_in_round"])
    state.request = TrainRequest(*data["request"]) if data["request"] else None
    state.declined = tuple(TrainRequest(*request) for request in data["declined"])
    for field, value in zip(_STATE_ROW, data["row"], strict=True):
        setattr(state, field, value)
    for field, names in zip(_NAME_LISTS, data["names"], strict=True):
        setattr(state, field, tuple(names.split()))
    if state.step != OVER and state.step not in STEPS:
        raise ValueError("it is at no step of the game")
    return state


def _corporation(name: str, row: list[Any]) -> Corporation:
    *plain, held, trains = row
    corporation = Corporation(name, CHARTERS[name], list(held))
    corporation.trains = tuple(TRAINS[train] for train in trains.split())
    for field, value in zip(_CORPORATION_ROW, plain, strict=True):
        setattr(corporation, field, value)
    return corporation
