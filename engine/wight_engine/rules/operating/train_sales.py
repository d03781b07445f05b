"""Sales of trains between corporations, and the seller's consent."""

from typing import Final

from wight_engine.box.money import TRAIN_PRICE_STEP
from wight_engine.box.trains import TRAINS, Train
from wight_engine.errors import CANNOT_PAY, IllegalCommand, Objection
from wight_engine.rules.operating.depot import types_of, with_train, without_train
from wight_engine.rules.payments import pay
from wight_engine.rules.step import StepRules
from wight_engine.state import Corporation, State, TrainRequest
from wight_engine.types import AcceptCommand, DeclineCommand, Offer, Range
from wight_engine.wording import say

TO_ITSELF: Final = Objection("sale_forbidden", "{buyer} cannot buy a train from itself.")
NATIONALISATION: Final = Objection("sale_forbidden", "Corporations may not trade trains during nationalisation.")
BANKRUPT: Final = Objection("sale_forbidden", "{seller} is bankrupt, and may not sell trains.")
RECEIVERSHIP: Final = Objection("sale_forbidden", "A corporation in receivership may not trade trains with another.")
ONLY_TRAIN: Final = Objection("sale_forbidden", "{seller} may sell its only train only to a corporation that has none.")


def why_not_trade(state: State, buyer: Corporation, seller: Corporation) -> Objection | None:
    if seller is buyer:
        return TO_ITSELF
    if state.nationalisation:
        return NATIONALISATION
    if seller.bankrupt:
        return BANKRUPT
    if buyer.president is None or seller.president is None:
        return RECEIVERSHIP
    return ONLY_TRAIN if len(seller.trains) == 1 and buyer.trains else None


def has_a_seller(state: State, buyer: Corporation) -> bool:
    if buyer.cash >= TRAIN_PRICE_STEP:
        for seller in state.all_corporations:
            if seller.trains and not why_not_trade(state, buyer, seller):
                return True
    return False


def lowest_price(state: State, seller: Corporation, train: Train) -> int:
    """After a decline, that type can be asked of that seller only at a higher price."""
    for request in reversed(state.declined):
        if request.seller == seller.id and request.train == train.name:
            return request.price + TRAIN_PRICE_STEP
    return TRAIN_PRICE_STEP


def offers(state: State, buyer: Corporation) -> list[Offer]:
    most = buyer.cash - buyer.cash % TRAIN_PRICE_STEP
    legal: list[Offer] = []
    for seller in state.all_corporations:
        if not seller.trains or why_not_trade(state, buyer, seller):
            continue
        for train in types_of(seller.trains):
            if (least := lowest_price(state, seller, train)) <= most:
                prices: Range = {"min": least, "max": most, "step": TRAIN_PRICE_STEP}
                legal.append({"type": "buy_train", "train": train.name, "seller": seller.id, "price": prices})
    return legal


def ask_for(state: State, buyer: Corporation, seller: Corporation, train: Train, price: int) -> None:
    _check(state, buyer, seller, train, price)
    request = TrainRequest(seller.id, train.name, price)
    if state.rules.site_rules or seller.president == buyer.president:
        _sell(state, request)
        return
    state.request, state.step = request, "consent"
    if log := state.log:
        log.record(
            {
                "type": "train_requested",
                "corporation": buyer.id,
                "seller": request.seller,
                "train": request.train,
                "price": request.price,
            }
        )


def _check(state: State, buyer: Corporation, seller: Corporation, train: Train, price: int) -> None:
    if train not in seller.trains:
        raise IllegalCommand(
            "no_such_train", say("{corporation} has no {train}.", corporation=seller.id, train=train.name)
        )
    if objection := why_not_trade(state, buyer, seller):
        raise objection.refusal(buyer=buyer.id, seller=seller.id)
    if price < TRAIN_PRICE_STEP or price % TRAIN_PRICE_STEP:
        message = say(
            "A train's price must be £{step} or a higher multiple of that, not £{price:,}.",
            step=TRAIN_PRICE_STEP,
            price=price,
        )
        raise IllegalCommand("bad_price", message)
    if price < (least := lowest_price(state, seller, train)):
        declined = least - TRAIN_PRICE_STEP
        message = say(
            "{seller} has declined £{declined:,} for {a_train}. A new offer must be higher.",
            seller=seller.id,
            declined=declined,
            a_train=train.one,
        )
        raise IllegalCommand("already_declined", message)
    if price > buyer.cash:
        raise CANNOT_PAY.refusal(
            buyer=buyer.id, cash=buyer.cash, thing=say("that {train}", train=train.name), cost=price
        )


def _sell(state: State, request: TrainRequest) -> None:
    buyer, seller, train = state.actor, state.corporations[request.seller], TRAINS[request.train]
    seller.trains, buyer.trains = without_train(seller.trains, train), with_train(buyer.trains, train)
    pay(state, buyer, seller, request.price, "train")
    if log := state.log:
        log.record(
            {
                "type": "train_bought",
                "corporation": buyer.id,
                "seller": request.seller,
                "train": request.train,
                "price": request.price,
                "discarded": False,
                "payments": log.take_payments(),
            }
        )


def answers(state: State) -> list[Offer]:
    return [{"type": "accept"}, {"type": "decline"}]


def accept(state: State, command: AcceptCommand) -> None:
    _sell(state, _answered(state))


def decline(state: State, command: DeclineCommand) -> None:
    request = _answered(state)
    state.declined += (request,)
    if log := state.log:
        log.record(
            {
                "type": "sale_declined",
                "corporation": state.acting,
                "seller": request.seller,
                "train": request.train,
                "price": request.price,
            }
        )


def _answered(state: State) -> TrainRequest:
    request, state.request, state.step = state.request, None, "trains"
    assert request
    return request


CONSENT: StepRules = StepRules(
    say("accept or decline the offer for a train"), answers, {"accept": accept, "decline": decline}
)
