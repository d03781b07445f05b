"""Buying trains, from the depot or from another corporation."""

from wight_engine.box.trains import TRAINS, Train
from wight_engine.errors import CANNOT_PAY, IllegalCommand
from wight_engine.rules.operating import depot, train_sales
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.step import StepRules, record_pass
from wight_engine.state import Corporation, State
from wight_engine.types import BuyTrainCommand, Offer, PassCommand
from wight_engine.wording import all_of, say


def must_buy(state: State, corporation: Corporation) -> bool:
    # 18xx.games excuses a corporation that has exactly the price.
    return not corporation.trains and corporation.cash >= depot.lowest_price(state) + state.rules.site_rules


def asks(state: State) -> bool:
    corporation = state.actor
    limit = 1 if corporation.president is None else state.phase.train_limit
    if len(corporation.trains) < limit and (
        corporation.cash >= depot.lowest_price(state) or train_sales.has_a_seller(state, corporation)
    ):
        return True
    state.step = "end_of_turn"
    return False


def affordable(state: State, corporation: Corporation) -> list[Train]:
    """Of those that the depot sells."""
    return [train for train in depot.for_sale(state) if depot.price_of(state, train) <= corporation.cash]


def offers(state: State) -> list[Offer]:
    corporation = state.actor
    legal: list[Offer] = [{"type": "buy_train", "train": train.name} for train in affordable(state, corporation)]
    legal += train_sales.offers(state, corporation)
    if not must_buy(state, corporation):
        legal.append({"type": "pass"})
    return legal


def buy_train(state: State, command: BuyTrainCommand) -> None:
    buyer, train = state.actor, TRAINS[command["train"]]
    seller, price = command.get("seller"), command.get("price")
    if seller is not None:
        train_sales.ask_for(state, buyer, state.corporations[seller], train, price or 0)
        return
    wants_discarded = bool(command.get("discarded")) and state.rules.revision > 1
    if wants_discarded and train not in state.discarded:
        raise IllegalCommand("no_such_train", say("The depot has no discarded {train}.", train=train.name))
    if train not in depot.for_sale(state):
        # Translators: a type of train, in a list.
        stock = all_of([say("the {train}", train=each.name) for each in depot.for_sale(state)], " and ")
        raise IllegalCommand(
            "no_such_train", say("The depot sells {stock}, and no {train}.", stock=stock, train=train.name)
        )
    cost = depot.price_of(state, train)
    if price not in (None, cost):
        raise IllegalCommand(
            "bad_price", say("The depot sells {a_train} for £{cost} only.", a_train=train.one, cost=cost)
        )
    if cost > buyer.cash:
        raise CANNOT_PAY.refusal(buyer=buyer.id, cash=buyer.cash, thing=train.one, cost=cost)
    _buy_from_depot(state, buyer, train, cost, wants_discarded or train is not depot.next_train(state))


def _buy_from_depot(state: State, buyer: Corporation, train: Train, cost: int, discarded: bool) -> None:
    if discarded:
        state.discarded = depot.without_train(state.discarded, train)
    else:
        state.trains_sold += 1
    buyer.trains = depot.with_train(buyer.trains, train)
    pay(state, buyer, BANK, cost, "train")
    if log := state.log:
        log.record(
            {
                "type": "train_bought",
                "corporation": buyer.id,
                "train": train.name,
                "seller": None,
                "price": cost,
                "discarded": discarded,
                "payments": log.take_payments(),
            }
        )
    depot.start_phase_if_due(state, train)


def finish(state: State, command: PassCommand) -> None:
    corporation = state.actor
    if must_buy(state, corporation):
        cheapest, cost = depot.cheapest_train(state), depot.lowest_price(state)
        raise IllegalCommand(
            "must_buy_train",
            say(
                "{corporation} has no train and £{cash:,}, and {a_train} costs £{cost}. It must buy a train.",
                corporation=corporation.id,
                cash=corporation.cash,
                a_train=cheapest.one,
                cost=cost,
            ),
        )
    record_pass(state, "trains")
    state.step = "end_of_turn"


BUY_TRAINS: StepRules = StepRules(say("buy a train or pass"), offers, {"buy_train": buy_train, "pass": finish})
