"""The label of each hint, made from its `code` and `params` alone."""

from wight_engine.box.companies import PRIVATES
from wight_engine.box.trains import TRAINS
from wight_engine.message import Message
from wight_engine.types import HintCode, Json
from wight_engine.views.directions import city_in_words, track_in_words
from wight_engine.wording import filled, plural, say, template

# Those that show their params as they are, but for the private's full name.
_TEMPLATES: dict[HintCode, Message] = {
    "pass": template("Pass"),
    "end_turn": template("End the turn"),
    "lay_no_track": template("Lay no track"),
    "lay_no_more_track": template("Lay no more track"),
    "lay_no_home_tile": template("Lay no home tile"),
    "place_no_token": template("Place no token"),
    "buy_private": template("Buy the {private} for £{cost}"),
    "sell_private": template("Sell the {private} for £{income}"),
    "exchange_private": template("Exchange the {private} for a share of {corporation}"),
    "par": template("Start {corporation} at £{price}, for £{cost}"),
    "buy_from_ipo": template("Buy a share of {corporation} from the IPO for £{cost}"),
    "buy_from_market": template("Buy a share of {corporation} from the market for £{cost}"),
    "run_routes": template("Run the trains"),
    "pay_out": template("Pay out £{revenue:,}, which is £{per_share} a share"),
    "withhold": template("Withhold £{revenue:,}"),
    "accept": template("Sell {seller}'s {train} to {buyer} for £{price:,}"),
    "decline": template("Keep {seller}'s {train}"),
}


def label(code: HintCode, params: Json) -> Message:
    match code:
        case "lay_tile":
            return _lay_tile(params)
        case "bid":
            return say("Bid {amount}", amount=_span(params))
        case "sell_shares":
            return plural(
                "Sell a share of {corporation} for £{income:,}",
                "Sell {count} shares of {corporation} for £{income:,}",
                params["count"],
                corporation=params["corporation"],
                income=params["income"],
            )
        case "place_token" if params["cost"]:
            return say("Place a token in {place} for £{cost}", place=city_in_words(params), cost=params["cost"])
        case "place_token":
            return say("Place a token in {place}", place=city_in_words(params))
        case "buy_from_depot":
            return say("Buy {a_train} from the depot for £{cost}", a_train=_a_train(params), cost=params["cost"])
        case "buy_from_corporation":
            a_train, seller = _a_train(params), params["seller"]
            return say("Buy {a_train} from {seller} for {amount}", a_train=a_train, seller=seller, amount=_span(params))
        case "discard_train":
            return say("Discard {a_train}", a_train=_a_train(params))
    values = params | {"private": PRIVATES[params["private"]].name} if "private" in params else params
    return filled(_TEMPLATES[code].template, values)


def _lay_tile(params: Json) -> Message:
    # The rotation stays, because a symmetrical tile is offered in each rotation that fits.
    values = params | {"track": track_in_words(params["track"])}
    if params["cost"]:
        return say("Lay tile {tile} on {place} with rotation {rotation} for £{cost}: {track}", **values)
    # Translators: {track} says where the track leads, such as "north to Cowes and south".
    return say("Lay tile {tile} on {place} with rotation {rotation}: {track}", **values)


def _a_train(params: Json) -> str:
    return TRAINS[params["train"]].one


def _span(params: Json) -> Message:
    least, most = params["min"], params["max"]
    return say("£{amount:,}", amount=least) if least == most else say("£{least:,} to £{most:,}", least=least, most=most)
