"""Reading a command from data of any shape."""

from collections.abc import Callable, Collection
from typing import Any, Final, TypeVar

from wight_engine.box.companies import CHARTERS, PRIVATES
from wight_engine.box.tiles import TILES
from wight_engine.box.trains import TRAINS
from wight_engine.errors import IllegalCommand, quoted
from wight_engine.types import BuyTrainCommand, Command, DividendKind, Json, Route, ShareSource
from wight_engine.whole import whole_number
from wight_engine.wording import say, template

LARGEST_NUMBER: Final = 10**9
LONGEST_PATH: Final = 200
MOST_ROUTES: Final = 8

Word = TypeVar("Word", bound=str)
_SOURCES: Final[tuple[ShareSource, ShareSource]] = ("ipo", "market")
_KINDS: Final[tuple[DividendKind, DividendKind]] = ("payout", "withhold")
_UNKNOWN: Final = {
    "corporation": template("There is no corporation {name}."),
    "seller": template("There is no seller {name}."),
    "private": template("There is no private {name}."),
    "train": template("There is no train {name}."),
    "tile": template("There is no tile {name}."),
}


def canonical_command(data: object) -> Command:
    """A new copy of the command as `Game.apply` understands it: no extra keys, no nulls, and numbers as `int`.

    Raises `IllegalCommand` for data that is no command. Whether the command is legal is for `apply` to say.
    """
    if not isinstance(data, dict):
        raise _malformed(say("A command must be an object, not {value}.", value=quoted(data)))
    kind = data.get("type")
    reader = READERS.get(kind if type(kind) is str else _text(data, "type"))
    if reader is None:
        raise _malformed(say("There is no command {name}.", name=quoted(data["type"])))
    return reader(data)


def read_routes(data: object) -> list[Route]:
    if not isinstance(data, (list, tuple)) or len(data) > MOST_ROUTES:
        raise _malformed(say("'routes' must be a list of {most} routes at most.", most=MOST_ROUTES))
    return [_route(route) for route in data]


def _route(data: object) -> Route:
    if not isinstance(data, dict):
        raise _malformed(say("A route must be an object, not {value}.", value=quoted(data)))
    path = data.get("path")
    names: list[Any] | None = list(path) if isinstance(path, (list, tuple)) and len(path) <= LONGEST_PATH else None
    if names is None or not _are_text(names):
        raise _malformed(say("'path' must be a list of {most} stops and hexes at most.", most=LONGEST_PATH))
    route: Route = {"train": _name(data, "train", TRAINS), "path": names}
    if data.get("halts") is not None:
        route["halts"] = _number(data, "halts")
    return route


def _are_text(names: list[Any]) -> bool:
    for name in names:  # noqa: SIM110 (a generator is slow where it is not compiled)
        if type(name) is not str:
            return False
    return True


def _buy_train(data: Json) -> BuyTrainCommand:
    seller = None if data.get("seller") is None else _name(data, "seller", CHARTERS)
    price = None if seller is None and data.get("price") is None else _number(data, "price")
    command: BuyTrainCommand = {"type": "buy_train", "train": _name(data, "train", TRAINS)}
    if seller is not None:
        command["seller"] = seller
    if price is not None:
        command["price"] = price
    if data.get("discarded") not in (None, False, True):
        raise _malformed(say("'discarded' must be true or false, not {value}.", value=quoted(data["discarded"])))
    if data.get("discarded") and seller is None:
        command["discarded"] = True
    return command


def _malformed(message: str) -> IllegalCommand:
    return IllegalCommand("malformed_command", message)


def _missing(key: str) -> IllegalCommand:
    return _malformed(say("'{key}' is missing.", key=key))


def _text(data: Json, key: str) -> str:
    value = data.get(key)
    if type(value) is str:
        return value
    if not isinstance(value, str):
        if key not in data:
            raise _missing(key)
        raise _malformed(say("'{key}' must be text, not {value}.", key=key, value=quoted(value)))
    return str.__str__(value)  # no subclass, such as numpy's, gets into an event


def _number(data: Json, key: str) -> int:
    value = data.get(key)
    if type(value) is int and -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
        return value
    number = int(value) if isinstance(value, float) and value.is_integer() else whole_number(value)
    if number is None or not -LARGEST_NUMBER <= number <= LARGEST_NUMBER:
        if key not in data:
            raise _missing(key)
        raise _malformed(say("'{key}' must be a whole number, and no more than a thousand million.", key=key))
    return number


def _name(data: Json, key: str, known: Collection[str]) -> str:
    value = data.get(key)
    name = value if type(value) is str else _text(data, key)
    if name not in known:
        raise IllegalCommand("unknown_name", _UNKNOWN[key].format(name=quoted(name)))
    return name


def _either(data: Json, key: str, words: tuple[Word, Word]) -> Word:
    choice = _text(data, key)
    for word in words:
        if word == choice:
            return word
    raise _malformed(
        say(
            "'{key}' must be '{one}' or '{other}', not {value}.",
            key=key,
            one=words[0],
            other=words[1],
            value=quoted(choice),
        )
    )


READERS: Final[dict[str, Callable[[Json], Command]]] = {
    "pass": lambda _: {"type": "pass"},
    "accept": lambda _: {"type": "accept"},
    "decline": lambda _: {"type": "decline"},
    "bid": lambda c: {"type": "bid", "amount": _number(c, "amount")},
    "par": lambda c: {"type": "par", "corporation": _name(c, "corporation", CHARTERS), "price": _number(c, "price")},
    "buy_share": lambda c: {
        "type": "buy_share",
        "corporation": _name(c, "corporation", CHARTERS),
        "source": _either(c, "source", _SOURCES),
    },
    "sell_shares": lambda c: {
        "type": "sell_shares",
        "corporation": _name(c, "corporation", CHARTERS),
        "count": _number(c, "count"),
    },
    "buy_private": lambda c: {"type": "buy_private", "private": _name(c, "private", PRIVATES)},
    "sell_private": lambda c: {"type": "sell_private", "private": _name(c, "private", PRIVATES)},
    "exchange_private": lambda c: {"type": "exchange_private", "private": _name(c, "private", PRIVATES)},
    "lay_tile": lambda c: {
        "type": "lay_tile",
        "hex": _text(c, "hex"),
        "tile": _name(c, "tile", TILES),
        "rotation": _number(c, "rotation"),
    },
    "place_token": lambda c: {"type": "place_token", "stop": _text(c, "stop")},
    "run_routes": lambda c: {"type": "run_routes", "routes": read_routes(c.get("routes"))},
    "dividend": lambda c: {"type": "dividend", "kind": _either(c, "kind", _KINDS)},
    "buy_train": _buy_train,
    "discard_train": lambda c: {"type": "discard_train", "train": _name(c, "train", TRAINS)},
}
