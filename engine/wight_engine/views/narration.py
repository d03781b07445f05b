"""The sentence of each event, made from its fields alone."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Final, assert_never, cast

from wight_engine.board.island import island
from wight_engine.box.companies import PRIVATES
from wight_engine.box.money import PRICES, TURN_LIMIT
from wight_engine.box.tiles import COLOURS
from wight_engine.box.trains import PHASES, TRAINS
from wight_engine.house_rules import in_words, read_house_rules
from wight_engine.message import Message
from wight_engine.types import (
    EndTriggeredEvent,
    Event,
    GameEndedEvent,
    GameStartedEvent,
    Json,
    PassedEvent,
    Payment,
    PhaseStartedEvent,
    PricedRoute,
    RoundStartedEvent,
    RoutesRunEvent,
    TrainBoughtEvent,
)
from wight_engine.wording import all_of, joined, plural
from wight_engine.wording import say as say_in_any_language

Say = Callable[..., str]
# It gives the same English, and saves making a `Message` that nobody would translate.
_IN_ENGLISH: Final[Say] = str.format
_ISLAND: Final = island(False)  # the smaller map is a part of it


def narrate(facts: list[Json]) -> list[Event]:
    """Makes events of what the rules have recorded, by giving each its English `text`."""
    events: list[Any] = facts
    for event in events:
        text = _sentence(_IN_ENGLISH, event)
        event["text"] = text if type(text) is str else str.__str__(text)
    return events


def sentence(event: Event, names: Mapping[str, str] | None = None) -> Message:
    """Of an event of any release. It calls the players by these `names`, if they have one there."""
    facts = {**_facts_in_text(event), **event}
    return cast(Message, _sentence(say_in_any_language, cast(Event, _renamed(facts, names) if names else facts)))


def _facts_in_text(event: Event) -> Json:
    """What earlier releases stored only in the `text`, which is therefore read as they wrote it."""
    text = event.get("text", "")
    if event["type"] == "passed":
        return {"acted": text.endswith((" ends the turn.", " lays no more track."))}
    if event["type"] == "turn_started":
        return {"receivership": text.endswith(" in receivership.")}
    if event["type"] == "end_triggered":
        last = "next" if " the next " in text else "this"
        return {"corporation": text.partition(" ")[0], "last_round": last}
    if event["type"] == "routes_run" and (sent := re.search(r"replaces a run for £([\d,]+)\.$", text)):
        return {"sent_revenue": int(sent[1].replace(",", ""))}
    return {}


def _renamed(facts: Json, names: Mapping[str, str]) -> Json:
    def called(name: Any) -> Any:
        return names.get(name, name)

    for field, value in facts.items():
        if field in ("player", "president"):
            facts[field] = called(value)
        elif field in ("players", "winners"):
            facts[field] = [called(name) for name in value]
        elif field in ("values", "scores"):
            facts[field] = {called(name): amount for name, amount in value.items()}
        elif field == "payments" and facts["type"] == "private_income_paid":
            facts[field] = [each | {"payee": f"player:{called(_payee(each))}"} for each in value]
    return facts


def _sentence(say: Say, event: Event) -> str:
    match event["type"]:
        case "passed":
            return _passed(say, event)
        case "turn_started":
            player, corporation = event["player"], event["corporation"]
            if event["receivership"]:
                return say("{player} operates {corporation} in receivership.", player=player, corporation=corporation)
            return say("{player} operates {corporation}.", player=player, corporation=corporation)
        case "price_moved":
            corporation, old, new = event["corporation"], event["from"], event["to"]
            if new > old:
                return say(
                    "{corporation}'s price rises from £{old} to £{new}.", corporation=corporation, old=old, new=new
                )
            return say("{corporation}'s price falls from £{old} to £{new}.", corporation=corporation, old=old, new=new)
        case "tile_laid":
            corporation, tile, cost = event["corporation"], event["tile"], event["cost"]
            hex = _ISLAND.hexes[event["hex"]].title
            if not cost:
                return say("{corporation} lays tile {tile} on {hex}.", corporation=corporation, tile=tile, hex=hex)
            return say(
                "{corporation} lays tile {tile} on {hex} for £{cost}.",
                corporation=corporation, tile=tile, hex=hex, cost=cost,
            )  # fmt: skip
        case "routes_run":
            return _routes_run(say, event)
        case "dividend_paid":
            return say(
                "{corporation} pays out £{revenue:,}, which is £{per_share} a share.",
                corporation=event["corporation"], revenue=event["revenue"], per_share=event["per_share"],
            )  # fmt: skip
        case "revenue_withheld":
            corporation, revenue = event["corporation"], event["revenue"]
            if not revenue:
                return say("{corporation} has nothing to pay out.", corporation=corporation)
            return say("{corporation} withholds £{revenue:,}.", corporation=corporation, revenue=revenue)
        case "share_bought":
            player, corporation, price = event["player"], event["corporation"], event["price"]
            if event["source"] == "ipo":
                return say(
                    "{player} buys a share of {corporation} from the IPO for £{price}.",
                    player=player, corporation=corporation, price=price,
                )  # fmt: skip
            return say(
                "{player} buys a share of {corporation} from the market for £{price}.",
                player=player, corporation=corporation, price=price,
            )  # fmt: skip
        case "shares_sold":
            return plural(
                "{player} sells a share of {corporation} for £{amount:,}.",
                "{player} sells {count} shares of {corporation} for £{amount:,}.",
                event["count"],
                player=event["player"], corporation=event["corporation"], amount=event["count"] * event["price"],
            )  # fmt: skip
        case "round_started":
            return _round_started(say, event)
        case "round_ended":
            # Translators: a player's value, in a list.
            values = [say("{player} £{amount:,}", player=name, amount=each) for name, each in event["values"].items()]
            return say("The round ends. Values: {values}.", values=joined(values, "; "))
        case "private_income_paid":
            # Translators: what a player's privates pay, in a list.
            paid = [say("{player} £{income}", player=_payee(p), income=p["amount"]) for p in event["payments"]]
            return say("Privates pay {incomes}.", incomes=joined(paid, ", "))
        case "priority_moved":
            return say("{player} takes the priority.", player=event["player"])
        case "president_changed":
            corporation, president = event["corporation"], event["president"]
            if president is None:
                return say("{corporation} goes into receivership.", corporation=corporation)
            return say("{player} becomes president of {corporation}.", player=president, corporation=corporation)
        case "train_bought":
            return _train_bought(say, event)
        case "token_placed":
            corporation, place, cost = event["corporation"], _place(event["stop"]), event["cost"]
            if not cost:
                return say("{corporation} places a token in {place}.", corporation=corporation, place=place)
            return say(
                "{corporation} places a token in {place} for £{cost}.", corporation=corporation, place=place, cost=cost
            )
        case "bid_made":
            return say("{player} bids £{amount}.", player=event["player"], amount=event["amount"])
        case "auction_won":
            player, amount = event["player"], event["amount"]
            if not amount:
                return say("{player} wins the right to choose, for nothing.", player=player)
            return say("{player} wins the right to choose, for £{amount}.", player=player, amount=amount)
        case "corporation_started":
            return say(
                "{player} starts {corporation} at £{price}, and pays £{cost} for the president's certificate.",
                player=event["player"], corporation=event["corporation"], price=event["price"],
                cost=sum([payment["amount"] for payment in event["payments"]]),
            )  # fmt: skip
        case "corporation_floated":
            corporation, capital = event["corporation"], event["capital"]
            return say("{corporation} floats, and receives £{capital:,}.", corporation=corporation, capital=capital)
        case "corporation_bankrupted":
            corporation = event["corporation"]
            return say("{corporation} is bankrupt. Its shares return to the IPO, unpaid.", corporation=corporation)
        case "insolvency_began":
            return say("{corporation} has a route and no train, and is insolvent.", corporation=event["corporation"])
        case "insolvency_ended":
            return say("{corporation} is solvent again.", corporation=event["corporation"])
        case "private_bought":
            player, private, price = event["player"], PRIVATES[event["private"]].name, event["price"]
            return say("{player} buys the {private} for £{price}.", player=player, private=private, price=price)
        case "private_sold":
            player, private, price = event["player"], PRIVATES[event["private"]].name, event["price"]
            return say(
                "{player} sells the {private} to the bank for £{price}.", player=player, private=private, price=price
            )
        case "private_exchanged":
            return say(
                "{player} exchanges the {private} for a share of {corporation}.",
                player=event["player"], private=PRIVATES[event["private"]].name, corporation=event["corporation"],
            )  # fmt: skip
        case "private_offered":
            return say("The bank offers the {private} for sale.", private=PRIVATES[event["private"]].name)
        case "private_closed":
            return say("The {private} closes.", private=PRIVATES[event["private"]].name)
        case "train_requested":
            return say(
                "{corporation} offers {seller} £{price:,} for {a_train}.",
                corporation=event["corporation"], seller=event["seller"], price=event["price"],
                a_train=TRAINS[event["train"]].one,
            )  # fmt: skip
        case "sale_declined":
            return say(
                "{seller} declines to sell {a_train} to {corporation} for £{price:,}.",
                corporation=event["corporation"], seller=event["seller"], price=event["price"],
                a_train=TRAINS[event["train"]].one,
            )  # fmt: skip
        case "train_discarded":
            corporation, a_train = event["corporation"], TRAINS[event["train"]].one
            return say("{corporation} discards {a_train} to the depot.", corporation=corporation, a_train=a_train)
        case "trains_rusted":
            train, owners = event["train"], event["corporations"]
            if not owners:
                return say("The {train} trains rust.", train=train)
            return say("The {train} trains of {corporations} rust.", train=train, corporations=joined(owners, ", "))
        case "phase_started":
            return _phase_started(say, event)
        case "southern_railway_formed":
            return say("The Southern Railway is formed.")
        case "building_closed":
            return say("Building is closed: no more tiles or tokens, and halts no longer count.")
        case "nationalisation_began":
            return say("Nationalisation begins. There are only operating rounds from now on.")
        case "corporation_nationalised":
            return say(
                "{corporation} is nationalised, having paid out £{revenue:,}.",
                corporation=event["corporation"], revenue=event["revenue"],
            )  # fmt: skip
        case "end_triggered":
            return _end_triggered(say, event)
        case "game_started":
            return _game_started(say, event)
        case "game_ended":
            return _game_ended(say, event)
        case _:
            assert_never(event)


def _passed(say: Say, event: PassedEvent) -> str:
    player, corporation, step = event["player"], event["corporation"], event["step"]
    if step == "track":
        if event["acted"]:
            return say("{corporation} lays no more track.", corporation=corporation)
        return say("{corporation} lays no track.", corporation=corporation)
    if step == "token":
        return say("{corporation} places no token.", corporation=corporation)
    if step == "trains":
        return say("{corporation} ends its turn.", corporation=corporation)
    if step == "home_tile":
        return say("{corporation} has no tile for its home hex.", corporation=corporation)
    if event["automatic"]:
        return say("{player} can do nothing, and passes.", player=player)
    return say("{player} ends the turn.", player=player) if event["acted"] else say("{player} passes.", player=player)


def _round_started(say: Say, event: RoundStartedEvent) -> str:
    if event["kind"] == "operating":
        return say("Operating round {turn}.{number} begins.", turn=event["turn"], number=event["number"])
    if event["kind"] == "stock":
        return say("Stock round {turn} begins.", turn=event["turn"])
    return say("The opening auction begins.")


def _routes_run(say: Say, event: RoutesRunEvent) -> str:
    corporation, revenue, subsidy = event["corporation"], event["revenue"], event["subsidy"]
    if not event["routes"]:
        return say("{corporation} runs no train.", corporation=corporation)
    trips = all_of([_trip(say, route, event["leased"]) for route in event["routes"]])
    if subsidy:
        ran = say(
            "{corporation} runs {trips}, for £{revenue:,} and a subsidy of £{subsidy}.",
            corporation=corporation, trips=trips, revenue=revenue, subsidy=subsidy,
        )  # fmt: skip
    else:
        # Translators: `trips` is a list such as "its 2+1 from Cowes to Newport and its 3+2 around Ryde".
        ran = say(
            "{corporation} runs {trips}, for £{revenue:,}.", corporation=corporation, trips=trips, revenue=revenue
        )
    if "replaced" not in event:
        return ran
    sent = event["sent_revenue"]
    return joined([ran, say("In receivership it must earn the most, so this replaces a run for £{sent:,}.", sent=sent)])


def _trip(say: Say, route: PricedRoute, is_leased: bool) -> str:
    train, start, end = route["train"], _place(route["path"][0]), _place(route["path"][-1])
    if start == end:
        if is_leased:
            return say("its leased {train} around {place}", train=train, place=start)
        return say("its {train} around {place}", train=train, place=start)
    if is_leased:
        return say("its leased {train} from {start} to {end}", train=train, start=start, end=end)
    return say("its {train} from {start} to {end}", train=train, start=start, end=end)


def _train_bought(say: Say, event: TrainBoughtEvent) -> str:
    corporation, train, price = event["corporation"], TRAINS[event["train"]], event["price"]
    if event["seller"]:
        return say(
            "{corporation} buys {a_train} from {seller} for £{price:,}.",
            corporation=corporation, a_train=train.one, seller=event["seller"], price=price,
        )  # fmt: skip
    if event["discarded"]:
        return say(
            "{corporation} buys a discarded {train} from the depot for £{price}.",
            corporation=corporation, train=train.name, price=price,
        )  # fmt: skip
    return say(
        "{corporation} buys {a_train} from the depot for £{price}.",
        corporation=corporation, a_train=train.one, price=price,
    )  # fmt: skip


def _phase_started(say: Say, event: PhaseStartedEvent) -> str:
    phase = PHASES[event["phase"]]
    return say(
        "The first {train} starts phase {phase}: tiles up to {colour}, and at most {limit} trains each.",
        train=event["train"], phase=phase.number, limit=phase.train_limit,
        colour=COLOURS[phase.colour],
    )  # fmt: skip


def _game_started(say: Say, event: GameStartedEvent) -> str:
    players, cash = all_of(event["players"]), event["payments"][0]["amount"]
    started = say("{players} start with £{cash:,} each.", players=players, cash=cash)
    return joined([started, in_words(read_house_rules(event["house_rules"]))]) if "house_rules" in event else started


def _end_triggered(say: Say, event: EndTriggeredEvent) -> str:
    if event["reason"] == "bank":
        cause = say("The bank has broken.")
    else:
        cause = say("{corporation} has reached £{price}.", corporation=event["corporation"], price=PRICES[-1])
    if event["last_round"] == "this":
        return joined([cause, say("The game ends with this operating round.")])
    return joined([cause, say("The game ends with the next operating round.")])


def _game_ended(say: Say, event: GameEndedEvent) -> str:
    reason, winners = event["reason"], event["winners"]
    if reason == "nationalisation":
        cause = say("Nationalisation is complete.")
    elif reason == "stock_market":
        cause = say("A share price has reached the top of the market.")
    elif reason == "bank":
        cause = say("The bank has broken.")
    else:
        assert reason == "turn_limit", "The rules end a game for no other reason."
        cause = say("Turn {turn} is the last.", turn=TURN_LIMIT)
    wins = plural(
        "{winners} wins, with £{score:,}.",
        "{winners} share the win, with £{score:,}.",
        len(winners),
        winners=all_of(winners, " and "), score=event["scores"][winners[0]],
    )  # fmt: skip
    return joined([cause, wins])


def _payee(payment: Payment) -> str:
    return payment["payee"].partition(":")[2]


def _place(stop: str) -> str:
    return _ISLAND.hex_of[stop].name or stop
