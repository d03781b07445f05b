"""The purchase that a player would most like to make in a stock round, whether or not the cash is at hand."""

from typing import Final

from wight.bots.expert.habits.outlook import expected_run, share_worth
from wight.bots.expert.sketch import moves
from wight.bots.expert.sketch.ledger import Corporation, Ledger, Player, most_held_by_others, total_for
from wight.bots.expert.sketch.moves import Move
from wight.bots.expert.sketch.numbers import (
    LAYER,
    NOBODY,
    PARS,
    PRIVATE_BIT,
    PRIVATE_IDS,
    ROUNDS,
    RUSTS,
    THE_FERRY,
)
from wight.bots.expert.sketch.trading import shares_out
from wight_engine.box.companies import PRESIDENT_SHARES, SHARES, SHARES_TO_FLOAT

URGENT: Final = 10.0  # the appeal of floating what one has started
USUAL_SHARE: Final = 100.0  # in pounds
USUAL_ASSETS: Final = 500.0  # of a corporation
CLOSING_PHASE: Final = 5  # soon after this, somebody buys the ferry and closes the other privates


class Wish:
    """The best purchase so far. `appeal` is about the gain on each pound, and `outlay` includes floating."""

    def __init__(self, appeal: float) -> None:
        self.appeal = appeal
        self.move = moves.PASSING
        self.outlay = 0

    def consider(self, appeal: float, outlay: int, kind: int, subject: int, amount: int) -> None:
        if appeal > self.appeal:
            self.appeal, self.outlay, self.move = appeal, outlay, Move(kind, subject, amount)


def wish_within(ledger: Ledger, player: Player, funds: int, crowded: bool) -> Wish:
    wish, layer = Wish(player.habits.least_gain), 1
    for corporation in ledger.corporations:
        if corporation.operated or not corporation.ipo:
            layer = max(layer, LAYER[corporation.index] + 1)
    for corporation in ledger.corporations:
        if corporation.sold_by >> player.seat & 1:
            continue
        if corporation.par:
            _consider_share(ledger, player, corporation, funds, crowded, wish)
        elif LAYER[corporation.index] <= layer:
            _consider_starting(ledger, player, corporation, funds, wish)
    if ledger.bank_privates:
        _consider_privates(ledger, player, funds, wish)
    return wish


def _consider_share(
    ledger: Ledger, player: Player, corporation: Corporation, funds: int, crowded: bool, wish: Wish
) -> None:
    seat, habits, held = player.seat, player.habits, corporation.held[player.seat]
    kind, cost = moves.PASS, 0
    if corporation.ipo > 1 or (corporation.ipo and not _open_privates(ledger) & PRIVATE_BIT[corporation.index]):
        kind, cost = moves.BUY_FROM_IPO, corporation.par
    is_lone = corporation.president == NOBODY and corporation.market <= PRESIDENT_SHARES and not held
    if corporation.market and not is_lone and (not cost or corporation.price <= cost):
        kind, cost = moves.BUY_FROM_MARKET, corporation.price
    if not cost or cost > funds:
        return
    stake = cost + habits.crowding * (USUAL_SHARE - cost) if crowded else float(cost)
    appeal, outlay = (share_worth(player, corporation) - cost) / max(stake, 10.0), cost
    rival = most_held_by_others(corporation, seat)
    if rival - 1 <= held <= rival + 1:
        is_own = corporation.president == seat
        control = habits.defend if is_own else habits.seize if held >= rival else habits.approach
        appeal += control * assets_of(ledger, corporation)
    if not corporation.floated:
        missing = (SHARES_TO_FLOAT - shares_out(corporation)) * cost
        if corporation.president == seat and missing <= funds:
            appeal, outlay = URGENT, missing
        elif corporation.president != seat:
            appeal += habits.help_float
        if missing > funds and (
            corporation.president in (seat, NOBODY) or missing > _backing(ledger, corporation, funds)
        ):
            appeal -= 1.0 + habits.unfloated
    wish.consider(appeal, outlay, kind, corporation.index, 0)


def assets_of(ledger: Ledger, corporation: Corporation) -> float:
    cash = corporation.cash if corporation.floated else SHARES * corporation.par
    return (cash + 5.0 * corporation.dividends * (1.0 - corporation.risk)) / USUAL_ASSETS


def _backing(ledger: Ledger, corporation: Corporation, funds: int) -> int:
    return funds + ledger.players[corporation.president].cash


def _open_privates(ledger: Ledger) -> int:
    privates = ledger.bank_privates
    for player in ledger.players:
        privates |= player.privates
    return privates


def _consider_starting(ledger: Ledger, player: Player, corporation: Corporation, funds: int, wish: Wish) -> None:
    habits, pars = player.habits, PARS[corporation.index]
    has_private = player.privates & PRIVATE_BIT[corporation.index] != 0
    shares, par = SHARES_TO_FLOAT - (1 if has_private else 0), pars[0]
    if shares * par > funds:
        return
    for each in pars:
        if shares * each <= min(float(funds), player.cash + habits.par_by_selling * (funds - player.cash)):
            par = each
    outlay, size = shares * par, ledger.next_train()
    appeal = habits.start + habits.start_revenue * expected_run(ledger, corporation, size) / USUAL_SHARE
    appeal -= habits.start_by_selling * max(0, outlay - player.cash) / outlay
    if has_private:
        appeal += habits.start_private
    if SHARES * par + corporation.cash < ledger.numbers.train_price[size] and not corporation.fleet:
        appeal += habits.start_short
    if size > ledger.phase and RUSTS[size]:
        appeal += habits.start_rust
    for other in ledger.corporations:
        if other.president == player.seat:
            appeal += habits.start_owned + habits.start_needy * other.risk - (0.0 if other.floated else URGENT)
    wish.consider(appeal, outlay, moves.START, corporation.index, par)


def _consider_privates(ledger: Ledger, player: Player, funds: int, wish: Wish) -> None:
    numbers = ledger.numbers
    for private in range(len(PRIVATE_IDS)):
        cost = numbers.private_value[private]
        if (ledger.bank_privates & ~player.sold_privates) >> private & 1 and cost <= funds:
            gain = float(numbers.private_income[private] * (ROUNDS[ledger.phase] + 1))
            if private == THE_FERRY:
                gain += player.habits.ferry * cost - total_for(player.privates, numbers.private_value)
                gain += total_for(
                    _open_privates(ledger) & ~ledger.bank_privates & ~player.privates, numbers.private_value
                )
            elif ledger.phase >= CLOSING_PHASE:
                continue
            wish.consider(gain / max(cost, 1), cost, moves.BUY_PRIVATE, private, 0)
