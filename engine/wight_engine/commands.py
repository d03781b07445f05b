"""The commands, as typed objects, and how they are read from JSON data."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from wight_engine.box.companies import CHARTERS, PRIVATES
from wight_engine.box.tiles import TILES, Tile
from wight_engine.box.trains import TRAINS, Train
from wight_engine.errors import IllegalCommand, quoted
from wight_engine.types import Json

LARGEST_NUMBER = 10**9
LONGEST_PATH = 200
MOST_ROUTES = 8


class Command:
    __slots__ = ()


class Pass(Command):
    pass


class Accept(Command):
    pass


class Decline(Command):
    pass


@dataclass(slots=True)
class Bid(Command):
    amount: int


@dataclass(slots=True)
class Par(Command):
    corporation: str
    price: int


@dataclass(slots=True)
class BuyShare(Command):
    corporation: str
    source: str


@dataclass(slots=True)
class SellShares(Command):
    corporation: str
    count: int


@dataclass(slots=True)
class BuyPrivate(Command):
    private: str


@dataclass(slots=True)
class SellPrivate(Command):
    private: str


@dataclass(slots=True)
class ExchangePrivate(Command):
    private: str


@dataclass(slots=True)
class LayTile(Command):
    hex: str
    tile: Tile
    rotation: int


@dataclass(slots=True)
class PlaceToken(Command):
    stop: str


@dataclass(slots=True)
class Route:
    train: Train
    path: list[str]
    halts: int | None = None


@dataclass(slots=True)
class RunRoutes(Command):
    routes: list[Route]


@dataclass(slots=True)
class Dividend(Command):
    kind: str


@dataclass(slots=True)
class BuyTrain(Command):
    train: Train
    seller: str | None
    price: int | None


@dataclass(slots=True)
class DiscardTrain(Command):
    train: Train


def read_command(data: object) -> Command:
    """Raises `IllegalCommand` for anything that is not a command. Keys that it does not know are ignored."""
    if not isinstance(data, dict):
        raise _malformed(f"A command must be an object, not {quoted(data)}.")
    reader = _READERS.get(_text(data, "type"))
    if reader is None:
        raise _malformed(f"There is no command {quoted(data['type'])}.")
    return reader(data)


def read_routes(data: object) -> list[Route]:
    if not isinstance(data, list | tuple) or len(data) > MOST_ROUTES:
        raise _malformed(f"'routes' must be a list of {MOST_ROUTES} routes at most.")
    return [_route(route) for route in data]


def _route(data: object) -> Route:
    if not isinstance(data, dict):
        raise _malformed(f"A route must be an object, not {quoted(data)}.")
    path = data.get("path")
    if not isinstance(path, list | tuple) or len(path) > LONGEST_PATH or not set(map(type, path)) <= {str}:
        raise _malformed(f"'path' must be a list of {LONGEST_PATH} stops and hexes at most.")
    return Route(_train(data), list(path), None if data.get("halts") is None else _number(data, "halts"))


def _buy_train(data: Json) -> BuyTrain:
    seller = None if data.get("seller") is None else _name(data, "seller", CHARTERS)
    price = None if seller is None and data.get("price") is None else _number(data, "price")
    return BuyTrain(_train(data), seller, price)


def _malformed(message: str) -> IllegalCommand:
    return IllegalCommand("malformed_command", message)


def _text(data: Json, key: str) -> str:
    value = data.get(key)
    if not isinstance(value, str):
        raise _malformed(f"'{key}' must be text, not {quoted(value)}." if key in data else f"'{key}' is missing.")
    return value


def _number(data: Json, key: str) -> int:
    value = data.get(key)
    whole = type(value) is int or (isinstance(value, float) and value.is_integer())
    if value is None or not whole or abs(value) > LARGEST_NUMBER:
        problem = "must be a whole number, and no more than a thousand million" if key in data else "is missing"
        raise _malformed(f"'{key}' {problem}.")
    return int(value)


def _name(data: Json, key: str, known: Collection[str]) -> str:
    name = _text(data, key)
    if name not in known:
        raise IllegalCommand("unknown_name", f"There is no {key} {quoted(name)}.")
    return name


def _either(data: Json, key: str, one: str, other: str) -> str:
    choice = _text(data, key)
    if choice not in (one, other):
        raise _malformed(f"'{key}' must be '{one}' or '{other}', not {quoted(choice)}.")
    return choice


def _train(data: Json) -> Train:
    return TRAINS[_name(data, "train", TRAINS)]


_READERS: dict[str, Callable[[Json], Command]] = {
    "pass": lambda _: Pass(),
    "accept": lambda _: Accept(),
    "decline": lambda _: Decline(),
    "bid": lambda c: Bid(_number(c, "amount")),
    "par": lambda c: Par(_name(c, "corporation", CHARTERS), _number(c, "price")),
    "buy_share": lambda c: BuyShare(_name(c, "corporation", CHARTERS), _either(c, "source", "ipo", "market")),
    "sell_shares": lambda c: SellShares(_name(c, "corporation", CHARTERS), _number(c, "count")),
    "buy_private": lambda c: BuyPrivate(_name(c, "private", PRIVATES)),
    "sell_private": lambda c: SellPrivate(_name(c, "private", PRIVATES)),
    "exchange_private": lambda c: ExchangePrivate(_name(c, "private", PRIVATES)),
    "lay_tile": lambda c: LayTile(_text(c, "hex"), TILES[_name(c, "tile", TILES)], _number(c, "rotation")),
    "place_token": lambda c: PlaceToken(_text(c, "stop")),
    "run_routes": lambda c: RunRoutes(read_routes(c.get("routes"))),
    "dividend": lambda c: Dividend(_either(c, "kind", "payout", "withhold")),
    "buy_train": _buy_train,
    "discard_train": lambda c: DiscardTrain(_train(c)),
}
