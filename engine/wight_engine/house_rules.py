"""House rules: reading them from data of any shape, and giving them back as data or in words."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, cast

from wight_engine.box.companies import LAYERS, PRESIDENT_SHARES
from wight_engine.box.figures import PRINTED, STANDARD, Figures, Place, figures_with
from wight_engine.box.trains import TRAINS
from wight_engine.errors import InvalidSetup, quoted
from wight_engine.types import HouseRules, Json

MOST_MONEY = 1_000_000
# The least and the most of each kind of number. Within them, every game can be played to an end.
LIMITS = {
    "starting_cash": (PRESIDENT_SHARES * LAYERS[1].lowest_par, MOST_MONEY),  # enough for any item of the auction
    "certificate_limit": (2, 1_000),  # with fewer, two players could float nothing
    "bank": (1, 100 * MOST_MONEY),
    "price": (1, MOST_MONEY),
    "count": (1, 99),  # a type that is left out would take its phase with it
    "value": (1, MOST_MONEY),
    "income": (0, MOST_MONEY),
}
_UNLIMITED = [("trains", train.name, "count") for train in TRAINS.values() if train.count is None]
_WORDS = {
    "starting_cash": "{name} players start with £{number:,} each",
    "certificate_limit": "{name} players may hold {number:,} certificates each",
    "bank": "the bank holds £{number:,}",
    "price": "the {name} costs £{number:,}",
    "count": "the depot has {number} of the {name}",
    "value": "{name} is worth £{number:,}",
    "income": "{name} pays £{number:,}",
}


def read_house_rules(data: object) -> Figures:
    """Raises `InvalidSetup`, which names the key that is unknown or whose value makes no game."""
    if data is None:
        return STANDARD
    changed: dict[Place, int] = {}
    _read(data, (), changed)
    return figures_with(changed) if changed else STANDARD


def check_bank_can_pay(figures: Figures, players: int) -> None:
    """Raises `InvalidSetup` if the bank would be broken before the first bid."""
    if (cash := players * figures.starting_cash[players]) > figures.bank:
        raise _refusal(f"`bank` is £{figures.bank:,}, but `starting_cash.{players}` takes £{cash:,} out of it.")


def as_data(figures: Figures) -> HouseRules:
    """What differs from the printed game, in the shape of `components()`."""
    data: Json = {}
    for place, number in figures.changes:
        inner = data
        for key in place[:-1]:
            inner = inner.setdefault(key, {})
        inner[place[-1]] = number
    return cast(HouseRules, data)


def in_words(figures: Figures) -> str:
    clauses = [
        _WORDS[kind_of(place)].format(name="".join(place[1:2]), number=number) for place, number in figures.changes
    ]
    return f"House rules: {'; '.join(clauses)}."


def _read(data: object, place: Place, changed: dict[Place, int]) -> None:
    if place in PRINTED:
        changed[place] = _number(data, place)
    elif place in _UNLIMITED:
        if data is not None:
            raise _refusal(f"`{'.'.join(place)}` cannot be set: the last type of train never runs out.")
    elif isinstance(data, Mapping):
        known = _keys_under(place)
        for key, value in data.items():
            name = str(key) if type(key) is int and 0 <= key < 100 else key  # a number of players
            if name not in known:
                where = f" in `{'.'.join(place)}`" if place else ""
                raise _refusal(f"there is no {quoted(name)}{where} to set. Choose from {', '.join(known)}.")
            _read(value, (*place, name), changed)
    else:
        raise _refusal(f"`{'.'.join(place) or 'house_rules'}` must be an object, not {quoted(data)}.")


def _keys_under(place: Place) -> list[str]:
    depth = len(place)
    return list(dict.fromkeys([other[depth] for other in [*PRINTED, *_UNLIMITED] if other[:depth] == place]))


def _number(value: Any, place: Place) -> int:
    least, most = LIMITS[kind_of(place)]
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and least <= value <= most and value == int(value)):
        raise _refusal(f"`{'.'.join(place)}` must be a whole number from {least:,} to {most:,}.")
    return int(value)


def kind_of(place: Place) -> str:
    return place[-1] if place[-1] in LIMITS else place[0]


def _refusal(why: str) -> InvalidSetup:
    return InvalidSetup("bad_house_rules", f"House rules: {why}")
