"""House rules: reading them from data of any shape, and giving them back as data or in words."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, cast

from wight_engine.box.companies import LAYERS, PRESIDENT_SHARES
from wight_engine.box.figures import PRINTED, STANDARD, Figures, Place, figures_with
from wight_engine.box.trains import TRAINS
from wight_engine.errors import InvalidSetup, quoted
from wight_engine.types import HouseRules, Json
from wight_engine.wording import joined, say, template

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
    # Translators: {name} is the number of players.
    "starting_cash": template("{name} players start with £{number:,} each"),
    # Translators: {name} is the number of players.
    "certificate_limit": template("{name} players may hold {number:,} certificates each"),
    "bank": template("the bank holds £{number:,}"),
    # Translators: {name} is a type of train.
    "price": template("the {name} costs £{number:,}"),
    # Translators: {name} is a type of train.
    "count": template("the depot has {number} of the {name}"),
    "value": template("{name} is worth £{number:,}"),
    "income": template("{name} pays £{number:,}"),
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
        raise _refusal(
            say(
                "`bank` is £{bank:,}, but `starting_cash.{players}` takes £{cash:,} out of it.",
                bank=figures.bank,
                players=players,
                cash=cash,
            )
        )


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
    return say("House rules: {rules}.", rules=joined(clauses, "; "))


def _read(data: object, place: Place, changed: dict[Place, int]) -> None:
    if place in PRINTED:
        changed[place] = _number(data, place)
    elif place in _UNLIMITED:
        if data is not None:
            raise _refusal(say("`{key}` cannot be set: the last type of train never runs out.", key=".".join(place)))
    elif isinstance(data, Mapping):
        known = _keys_under(place)
        for key, value in data.items():
            name = str(key) if type(key) is int and 0 <= key < 100 else key  # a number of players
            if name not in known:
                raise _unknown(quoted(name), place, joined(known, ", "))
            _read(value, (*place, name), changed)
    else:
        raise _refusal(
            say("`{key}` must be an object, not {value}.", key=".".join(place) or "house_rules", value=quoted(data))
        )


def _unknown(name: str, place: Place, known: str) -> InvalidSetup:
    if key := ".".join(place):
        return _refusal(
            say("there is no {name} in `{key}` to set. Choose from {known}.", name=name, key=key, known=known)
        )
    return _refusal(say("there is no {name} to set. Choose from {known}.", name=name, known=known))


def _keys_under(place: Place) -> list[str]:
    depth = len(place)
    return list(dict.fromkeys([other[depth] for other in [*PRINTED, *_UNLIMITED] if other[:depth] == place]))


def _number(value: Any, place: Place) -> int:
    least, most = LIMITS[kind_of(place)]
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and least <= value <= most and value == int(value)):
        raise _refusal(
            say(
                "`{key}` must be a whole number from {least:,} to {most:,}.",
                key=".".join(place),
                least=least,
                most=most,
            )
        )
    return int(value)


def kind_of(place: Place) -> str:
    return place[-1] if place[-1] in LIMITS else place[0]


def _refusal(why: str) -> InvalidSetup:
    return InvalidSetup("bad_house_rules", say("House rules: {why}", why=why))
