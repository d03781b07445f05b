"""Commands, and the offers that say which are legal. An offer is a command with its free choices left open."""

from typing import Any

from marshmallow import fields

from wight_engine.box.companies import SHARES
from wight_engine.commands import MOST_ROUTES
from wight_engine.types import DividendKind, ShareSource
from wight_schemas.game.events import EventField
from wight_schemas.game.fields import (
    MAX_MONEY,
    CommandPartSchema,
    GameSchema,
    Ignored,
    TaggedUnion,
    Variants,
    flag,
    identifier,
    listing,
    nested,
    number,
    text,
    word,
)
from wight_schemas.game.runs import RouteSchema

COMMANDS = Variants("Command", CommandPartSchema)
OFFERS = Variants("Offer")


class RangeSchema(GameSchema):
    """The numbers that a command may choose from."""

    min = number("The lowest.")
    max = number("The highest.")
    step = number("The distance from one to the next.", 1)


class HintSchema(GameSchema):
    """A label for the offer at the same place in `legal`."""

    label = text("The offer in English, unlike that of any other offer. It suits a button.")
    text = text("The label, followed by the text of each of the `effects`.")
    cost = number("What the actor pays: the least for a range, and negative for income.", None)
    effects = listing(EventField(), "The notable events that the move sets off, such as a new price. None for a run.")
    serious = flag("Whether to ask first, as when it costs a presidency, bankrupts, rusts, or brings on the end.")


def _command_and_offer(tag: str, description: str, **own: fields.Field[Any]) -> None:
    COMMANDS.add(tag, description, **own)
    OFFERS.add(tag, description, **own)


def _money(description: str, **options: Any) -> fields.Integer:
    return number(description, 0, MAX_MONEY, **options)


_corporation = identifier("A corporation, such as `IOW`.")
_private = identifier("A private company, such as `YHC`.")
_train = identifier("A type of train, such as `2+1`.")
_seller = identifier("The corporation to buy from. Left out for the depot.", required=False)

_command_and_offer("pass", "Do nothing, or nothing more, in this step.")

COMMANDS.add("bid", "Bid for the right to choose an item of the auction.", amount=_money("The bid."))
OFFERS.add("bid", "Bid any amount in the range.", amount=nested(RangeSchema, "The legal bids."))

_command_and_offer("buy_private", "Buy a private at its value, in the auction or from the bank.", private=_private)
_command_and_offer("sell_private", "Sell a private to the bank.", private=_private)
_command_and_offer("exchange_private", "Close a private for a free share of its corporation.", private=_private)
_command_and_offer(
    "par",
    "Start a corporation by buying its president's certificate.",
    corporation=_corporation,
    price=_money("The par price. The player pays twice this."),
)
_command_and_offer(
    "buy_share",
    "Buy one share.",
    corporation=_corporation,
    source=word("The IPO sells at par, the market at the current price.", ShareSource),
)
_command_and_offer(
    "sell_shares", "Sell shares to the market.", corporation=_corporation, count=number("How many shares.", 1, SHARES)
)
_command_and_offer(
    "lay_tile",
    "Lay or upgrade a tile.",
    hex=identifier("Where, such as `J4`."),
    tile=identifier("The tile's name, such as `57`."),
    rotation=number("Sixths of a turn, clockwise.", 0, 5),
)
_command_and_offer("place_token", "Place a token in a city.", stop=identifier("The city, such as `J4-0`."))

COMMANDS.add(
    "run_routes",
    "Run trains.",
    routes=listing(nested(RouteSchema), "At most one a train.", MOST_ROUTES),
    revenue=Ignored(),
    subsidy=Ignored(),
    exact=Ignored(),
)
OFFERS.add("run_routes", "Run trains: add `routes`, drawn on `state.run` or taken from a best run.")

_command_and_offer(
    "dividend", "Decide what happens to the revenue.", kind=word("Pay it out, or keep it.", DividendKind)
)

COMMANDS.add(
    "buy_train",
    "Buy a train from the depot, or from another corporation.",
    train=_train,
    seller=_seller,
    price=_money("What the seller gets. Left out for the depot.", required=False),
    discarded=flag("Take a discarded train, though the depot has a new one of its type.", required=False),
)
OFFERS.add(
    "buy_train",
    "Buy a train from the depot, or from another corporation at any price in the range.",
    train=_train,
    seller=_seller,
    price=nested(RangeSchema, "The legal prices. Left out for the depot.", required=False),
)

_command_and_offer("accept", "Agree to sell the train that was asked for.")
_command_and_offer("decline", "Refuse to sell the train that was asked for.")
_command_and_offer("discard_train", "Give a train over the limit back to the depot.", train=_train)


class CommandField(TaggedUnion):
    """One decision of whoever is to act."""

    component = "Command"
    variants = COMMANDS


class OfferField(TaggedUnion):
    """A legal command, except that a number may be a range and that `run_routes` comes without routes."""

    component = "Offer"
    variants = OFFERS
