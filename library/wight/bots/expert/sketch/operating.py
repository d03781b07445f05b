"""A corporation's turn in the sketch."""

from typing import Final

from wight.bots.expert.sketch import moves
from wight.bots.expert.sketch.fleet import bigger_than, has_room, others, with_train, without_train
from wight.bots.expert.sketch.ledger import DIVIDEND, RUN, TRAINS, Ledger
from wight.bots.expert.sketch.market import after_paying_out, check_bank, moved, set_price
from wight.bots.expert.sketch.moves import Move
from wight.bots.expert.sketch.numbers import NOBODY, RUSTS, THE_FERRY, TRAIN_LIMIT
from wight.bots.expert.sketch.rounds import call_next_corporation, grow
from wight_engine.box.companies import CHARTERS, SHARES
from wight_engine.box.money import LEASE_BASE, LEASE_PER_STOP, SPACE, SUBSIDY
from wight_engine.box.trains import FERRY_PHASE

FIRST_TOKEN: Final = min([charter.token_costs[1] for charter in CHARTERS.values()])
USUAL_STOP: Final = 25.0  # in pounds, to guess the stops of a leased train


def build(ledger: Ledger) -> None:
    corporation = ledger.acting
    if corporation.president != NOBODY and not ledger.building_closed:
        grow(ledger, corporation, 1.0)
        if corporation.tokens == 1 and corporation.fleet and corporation.cash >= FIRST_TOKEN:
            spare = corporation.cash - ledger.lowest_price()
            if spare < 0 or spare >= FIRST_TOKEN:
                corporation.tokens, corporation.cash = 2, corporation.cash - FIRST_TOKEN
    ledger.step = RUN


def run(ledger: Ledger) -> None:
    corporation, revenue = ledger.acting, 0.0
    ledger.subsidy = 0
    if corporation.fleet:
        corporation.insolvent, revenue = False, ledger.run(corporation, corporation.fleet)
        if revenue > 0.0 and not ledger.building_closed:
            ledger.subsidy = 2 * SUBSIDY if others(corporation.fleet) else SUBSIDY
    elif corporation.cash >= ledger.lowest_price():
        corporation.insolvent = False
    elif corporation.insolvent or corporation.president == NOBODY:
        corporation.insolvent, revenue = True, _leased_run(ledger)
    ledger.revenue, ledger.step = int(revenue / SHARES + 0.5) * SHARES, DIVIDEND
    if not ledger.revenue or corporation.insolvent or corporation.president == NOBODY:
        declare(ledger, moves.WITHHOLDING)
    elif ledger.nationalisation:
        declare(ledger, moves.PAYING_OUT)


def declare(ledger: Ledger, move: Move) -> None:
    corporation, revenue = ledger.acting, ledger.revenue
    corporation.operated, ledger.step = True, TRAINS
    corporation.cash += ledger.subsidy
    if move.kind == moves.PAY_OUT:
        corporation.paid_out, per_share = revenue, revenue // SHARES
        for player in ledger.players:
            player.cash += corporation.held[player.seat] * per_share
        set_price(ledger, corporation, after_paying_out(corporation.price, revenue))
        check_bank(ledger)
    else:
        corporation.paid_out = 0
        corporation.cash += revenue
        set_price(ledger, corporation, moved(corporation.price, -SPACE))
    if not corporation.price or not has_room(corporation.fleet, TRAIN_LIMIT[ledger.phase]):
        call_next_corporation(ledger)


def buy_train(ledger: Ledger, move: Move) -> None:
    buyer, size = ledger.acting, move.train
    if move.kind == moves.PASS:
        buyer.insolvent = not buyer.fleet and ledger.run_alone(buyer, ledger.next_train()) > 0.0
        call_next_corporation(ledger)
        return
    buyer.fleet = with_train(buyer.fleet, size)
    if move.kind == moves.BUY_FROM_SISTER:
        seller = ledger.corporations[move.subject]
        seller.fleet = without_train(seller.fleet, size)
        seller.cash += move.amount
        buyer.cash -= move.amount
    else:
        buyer.cash -= ledger.numbers.train_price[size]
        if size != ledger.next_train():
            ledger.discarded = without_train(ledger.discarded, size)
        else:
            ledger.trains_sold += 1
            if size > ledger.phase:
                _start_phase(ledger, size)
    if not has_room(buyer.fleet, TRAIN_LIMIT[ledger.phase]):
        buyer.insolvent = False
        call_next_corporation(ledger)


def _leased_run(ledger: Ledger) -> float:
    size = ledger.cheapest_train()
    revenue = ledger.run_alone(ledger.acting, size)
    if ledger.numbers.lease_is_halved or revenue == 0.0:
        return revenue / 2.0
    return LEASE_BASE + LEASE_PER_STOP * min(float(size), 1.0 + revenue / USUAL_STOP)


def _start_phase(ledger: Ledger, phase: int) -> None:
    ledger.phase = phase
    for player in ledger.players:
        player.adopt(player.style, phase)
    for corporation in ledger.corporations:
        corporation.fleet = bigger_than(corporation.fleet, RUSTS[phase])
    ledger.discarded = bigger_than(ledger.discarded, RUSTS[phase])
    if phase == FERRY_PHASE:
        ledger.bank_privates |= 1 << THE_FERRY
