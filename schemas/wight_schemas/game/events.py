"""Events: the facts that a command caused."""

from typing import Any

from marshmallow.fields import Field

from wight_engine.types import PaymentReason, ShareSource, Step, Trigger
from wight_schemas.game.fields import (
    GameSchema,
    TaggedUnion,
    Variants,
    flag,
    listing,
    mapping,
    nested,
    number,
    player,
    text,
    word,
)
from wight_schemas.game.house_rules import HouseRulesSchema
from wight_schemas.game.runs import PricedRunSchema
from wight_schemas.game.state import ResultSchema, RoundSchema

PARTY = "`bank`, `player:NAME` or `corporation:ID`."


class PaymentSchema(GameSchema):
    """One movement of money. The payments of a game add up to every purse."""

    payer = text(PARTY)
    payee = text(PARTY)
    amount = number("The sum.")
    reason = word("What it was for.", PaymentReason)


EVENTS = Variants("Event", text=text("The event in English, for a log."))
_add = EVENTS.add

_paid = {"payments": listing(nested(PaymentSchema), "The money that moved.")}
_player = {"player": player("The player.")}
_corporation = {"corporation": text("The corporation.")}
_private = {"private": text("The private company.")}
_train = {"train": text("The type of train.")}
_price = {"price": number("The price.")}
_cost = {"cost": number("What the corporation paid.")}
_revenue = {"revenue": number("The revenue of its run.")}
_subsidy = {"subsidy": number("What halts paid the treasury.")}
_sale: dict[str, Field[Any]] = {
    **_corporation,
    **_train,
    "seller": text("The corporation that has the train."),
    **_price,
}

# The course of the game
_add(
    "game_started",
    "The players took their seats and their cash.",
    players=listing(player(), "In seating order."),
    options=listing(text(), "The optional rules in force."),
    house_rules=nested(HouseRulesSchema, "Only if there are any.", required=False),
    **_paid,
)
_add("round_started", "A round began.", **RoundSchema().fields)
_add("round_ended", "A round ended.", **RoundSchema().fields, values=mapping(number(), "Each player's value."))
_add("turn_started", "A corporation's turn began.", **_corporation, player=player("Who acts for it."))
_add(
    "passed",
    "A player or a corporation did nothing, or nothing more.",
    **_player,
    corporation=text("The corporation that they acted for, if any.", allow_none=True),
    step=word("The step that they passed.", Step),
    automatic=flag("They had no choice, and were not asked."),
)
_add("priority_moved", "A player was given priority.", **_player)
_add("phase_started", "The first train of a type began a phase.", phase=number("The new phase."), **_train)
_add("southern_railway_formed", "The first 9+5 was bought.")
_add("building_closed", "No more tiles or tokens may be placed.")
_add("nationalisation_began", "Only operating rounds follow.")
_add("corporation_nationalised", "A corporation operates no more.", **_corporation, **_revenue)
_add("end_triggered", "The end of the game is in sight.", reason=word("What set it off.", Trigger))
_add("game_ended", "The game is over.", **ResultSchema().fields)

# The auction and the privates
_add("bid_made", "A player bid.", **_player, amount=number("The bid."))
_add("auction_won", "A player won the right to choose.", **_player, amount=number("The winning bid."), **_paid)
_add("private_bought", "A player bought a private.", **_player, **_private, **_price, **_paid)
_add("private_sold", "A player sold a private to the bank.", **_player, **_private, **_price, **_paid)
_add("private_exchanged", "A player gave up a private for a share.", **_player, **_private, **_corporation)
_add("private_closed", "A private left the game.", **_private)
_add("private_offered", "The bank put a private up for sale.", **_private)
_add("private_income_paid", "The privates paid their owners.", **_paid)

# Shares
_add(
    "corporation_started",
    "A player bought a president's certificate.",
    **_player,
    **_corporation,
    price=number("The par price."),
    **_paid,
)
_add(
    "share_bought",
    "A player bought a share.",
    **_player,
    **_corporation,
    source=word("Where it came from.", ShareSource),
    **_price,
    **_paid,
)
_add(
    "shares_sold",
    "A player sold shares to the market.",
    **_player,
    **_corporation,
    count=number("How many."),
    price=number("What each fetched."),
    **_paid,
)
_add(
    "price_moved",
    "A share price changed.",
    **_corporation,
    **{"from": number("The old price."), "to": number("The new price.")},
)
_add(
    "president_changed",
    "A corporation got a new president, or went into receivership.",
    **_corporation,
    president=player("Null for receivership.", allow_none=True),
)
_add("corporation_floated", "A corporation got its capital.", **_corporation, capital=number("The sum."), **_paid)
_add("corporation_bankrupted", "A price reached 0, and all shares went back to the IPO.", **_corporation)

# Operating
_add(
    "tile_laid",
    "A corporation laid or upgraded a tile.",
    **_corporation,
    hex=text("Where."),
    tile=text("The tile's name."),
    rotation=number("Sixths of a turn, clockwise.", 0, 5),
    **_cost,
    **_paid,
)
_add("token_placed", "A corporation placed a token.", **_corporation, stop=text("The city."), **_cost, **_paid)
_add(
    "routes_run",
    "A corporation ran its trains.",
    **_corporation,
    **PricedRunSchema().fields,
    leased=flag("The train was leased."),
    replaced=flag("Present when this, a receiver's best run, took the place of the one that was sent.", required=False),
)
_add(
    "dividend_paid",
    "A corporation paid out its revenue.",
    **_corporation,
    **_revenue,
    per_share=number("What each share earned."),
    **_subsidy,
    **_paid,
)
_add("revenue_withheld", "A corporation kept its revenue.", **_corporation, **_revenue, **_subsidy, **_paid)
_add("insolvency_began", "A corporation with a route and no train became insolvent.", **_corporation)
_add("insolvency_ended", "A corporation stopped being insolvent.", **_corporation)

# Trains
_add(
    "train_bought",
    "A corporation bought a train.",
    **_corporation,
    **_train,
    seller=text("The corporation that sold it; null for the depot.", allow_none=True),
    **_price,
    discarded=flag("It was one that had been given back to the depot."),
    **_paid,
)
_add("train_requested", "A corporation asked to buy a train of another president's.", **_sale)
_add("sale_declined", "The seller's president said no.", **_sale)
_add("train_discarded", "A corporation gave a train over the limit back to the depot.", **_corporation, **_train)
_add("trains_rusted", "A type of train left the game.", **_train, corporations=listing(text(), "Who lost one."))


class EventField(TaggedUnion):
    """Something that happened, automatic steps included."""

    component = "Event"
    variants = EVENTS
