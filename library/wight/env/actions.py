"""The numbered actions, and which of them stands for an offer at each stage of a choice."""

from collections.abc import Iterable
from typing import Any, Final

from wight.bots import offers as offered
from wight_engine import Game
from wight_engine.board.layout import EDGES
from wight_engine.box.companies import CHARTERS, PRIVATE_OF, PRIVATES, SHARES
from wight_engine.box.hexes import PRINTED_HEXES, PrintedHex
from wight_engine.box.money import REPAR_PRICES
from wight_engine.box.tiles import TILES
from wight_engine.box.trains import TRAINS
from wight_engine.rules.ending import OVER
from wight_engine.rules.operating.track import Lays
from wight_engine.state import State

# Trained policies depend on the actions, the observation and the rewards. Any change to them takes a new version.
VERSION: Final = 1

_names: Final[list[str]] = []


def _action(name: str) -> int:
    _names.append(name)
    return len(_names) - 1


def _each(kind: str, subjects: Iterable[object]) -> dict[object, int]:
    return {subject: _action(f"{kind} {subject}") for subject in subjects}


def _cities(hex: PrintedHex) -> list[str]:
    """Those that it may ever have: only a labelled hex can gain one."""
    faces = [hex.stops, *[tile.stops for tile in TILES.values() if hex.label and tile.label == hex.label]]
    return sorted({f"{hex.id}-{n}" for stops in faces for n, stop in enumerate(stops) if stop.kind == "city"})


CITIES: Final = tuple([city for hex in PRINTED_HEXES for city in _cities(hex)])

_PLAIN: Final = {name: _action(name) for name in ("pass", "bid", "payout", "withhold", "accept", "decline")}
_PRIVATE: Final = {
    "buy_private": _each("buy_private", PRIVATES),
    "sell_private": _each("sell_private", PRIVATES),
    "exchange_private": _each("exchange_private", PRIVATE_OF.values()),
}
_PAR: Final = _each("par", CHARTERS)
_BUY_SHARE: Final = {"ipo": _each("buy_ipo", CHARTERS), "market": _each("buy_market", CHARTERS)}
_SELL: Final = _each("sell_shares", CHARTERS)
_HEX: Final = _each("lay_tile", [hex.id for hex in PRINTED_HEXES])
_TOKEN: Final = _each("place_token", CITIES)
_BUY_TRAIN: Final = _each("buy_train", TRAINS)
_SELLER: Final = _each("buy_train_from", CHARTERS)
_DISCARD: Final = _each("discard_train", TRAINS)
# The later stages
_PAR_PRICE: Final = _each("par_price", REPAR_PRICES)
_COUNT: Final = _each("count", range(1, SHARES + 1))
_TILE: Final = _each("tile", TILES)
_ROTATION: Final = _each("rotation", EDGES)
_TRAIN: Final = _each("train", TRAINS)
CONFIRM: Final = _action("confirm")
RAISES: Final = {_action(f"raise {steps}"): steps for steps in (1, 5, 25, 125)}

ACTIONS: Final = tuple(_names)
_FIRST_HEX: Final = _HEX[PRINTED_HEXES[0].id]
_NO_ACTION: Final = bytearray(len(ACTIONS))


def action_of(offer: Any, stage: int) -> int:
    """Of an offer or a command that has this stage. The first is 0."""
    kind: str = offer["type"]
    if kind == "lay_tile":
        if stage == 0:
            return _HEX[offer["hex"]]
        return _TILE[offer["tile"]] if stage == 1 else _ROTATION[offer["rotation"]]
    if kind == "sell_shares":
        return _COUNT[offer["count"]] if stage else _SELL[offer["corporation"]]
    if kind == "buy_share":
        return _BUY_SHARE[offer["source"]][offer["corporation"]]
    if kind == "par":
        return _PAR_PRICE[offer["price"]] if stage else _PAR[offer["corporation"]]
    if kind == "buy_train":
        if "seller" not in offer:
            return _BUY_TRAIN[offer["train"]]
        return _TRAIN[offer["train"]] if stage else _SELLER[offer["seller"]]
    if kind == "place_token":
        return _TOKEN[offer["stop"]]
    if kind == "discard_train":
        return _DISCARD[offer["train"]]
    if kind in _PRIVATE:
        return _PRIVATE[kind][offer["private"]]
    return _PLAIN[offer["kind"] if kind == "dividend" else kind]


def first_actions(game: Game, state: State) -> dict[int, list[Any]]:
    """As `grouped` gives the offers at the first stage. Lays and sales are many, and come grouped already.

    Pass a group through `spelt_out`, and change none of its offers.
    """
    groups: dict[int, list[Any]] = {}
    if state.step == "run":
        groups[CONFIRM] = []
    elif state.step == "track":
        for each in offered.lays(game, state):
            groups[_FIRST_HEX + each.hex.index] = [each]
        groups[_PLAIN["pass"]] = [{"type": "pass"}]
    elif state.step == "trade":
        group: list[Any] = []
        corporation = ""
        for sale in offered.sales(game, state):
            if sale.corporation != corporation:
                corporation, group = sale.corporation, []
                groups[_SELL[corporation]] = group
            group.append(sale.command)
        _group(groups, offered.besides_sales(game, state), 0)
    elif state.step != OVER:
        return grouped(offered.offers(game, state), 0)
    return groups


def spelt_out(group: list[Any]) -> list[Any]:
    """The lays on a hex become offers only once that hex is chosen."""
    lays = group[0]
    return [lays.command(layout) for layout in lays.layouts] if isinstance(lays, Lays) else group


def grouped(offers: list[Any], stage: int) -> dict[int, list[Any]]:
    """The offers that each action would leave."""
    groups: dict[int, list[Any]] = {}
    _group(groups, offers, stage)
    return groups


def _group(groups: dict[int, list[Any]], offers: list[Any], stage: int) -> None:
    for offer in offers:
        action = action_of(offer, stage)
        group = groups.get(action)
        if group is None:
            groups[action] = [offer]
        else:
            group.append(offer)


def mask_of(allowed: dict[int, list[Any]]) -> bytearray:
    mask = _NO_ACTION[:]
    for action in allowed:
        mask[action] = 1
    return mask
