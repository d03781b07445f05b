"""The auction and the stock round in the sketch. Moves are taken on trust."""

from typing import Final

from wight.bots.expert.sketch import moves
from wight.bots.expert.sketch.ledger import BID, CHOOSE, Corporation, Ledger, Player, sale_price
from wight.bots.expert.sketch.market import arrive, check_bank, moved, set_price, settle_presidency
from wight.bots.expert.sketch.moves import Move
from wight.bots.expert.sketch.numbers import EXCHANGES_FOR, NOBODY, PRIVATE_IDS, THE_FERRY
from wight.bots.expert.sketch.rounds import begin_stock_round, end_stock_round
from wight_engine.box.companies import PRESIDENT_SHARES, SHARES, SHARES_TO_FLOAT
from wight_engine.box.money import FIRST_SHARE_FREE
from wight_engine.box.trains import FREE_MARKET_PHASE

FIRST_PRESIDENCY: Final = len(PRIVATE_IDS)  # among the items of the auction


def bid(ledger: Ledger, move: Move) -> None:
    if move.kind == moves.RAISE:
        ledger.bid, ledger.bidder = move.amount, ledger.seat
    else:
        ledger.dropped_out |= 1 << ledger.seat
    for _ in range(len(ledger.players)):
        _next_seat(ledger)
        if ledger.seat != ledger.bidder and not ledger.dropped_out >> ledger.seat & 1:
            return
    ledger.seat, ledger.step = ledger.opener if ledger.bidder == NOBODY else ledger.bidder, CHOOSE
    ledger.players[ledger.seat].cash -= ledger.bid


def choose(ledger: Ledger, move: Move) -> None:
    player = ledger.players[ledger.seat]
    _buy(ledger, player, move)
    player.cash = max(player.cash, 0)
    ledger.items &= ~(1 << (move.subject + (FIRST_PRESIDENCY if move.kind == moves.START else 0)))
    _next_seat(ledger)
    ledger.step, ledger.opener, ledger.dropped_out, ledger.bid, ledger.bidder = BID, ledger.seat, 0, 0, NOBODY
    if not ledger.items:
        cash = [each.cash for each in ledger.players]
        ledger.priority = cash.index(max(cash))
        begin_stock_round(ledger)


def trade(ledger: Ledger, move: Move) -> None:
    player = ledger.players[ledger.seat]
    if move.kind == moves.SELL:
        _sell(ledger, player, ledger.corporations[move.subject], move.amount)
    elif move.kind == moves.EXCHANGE:
        corporation = ledger.corporations[EXCHANGES_FOR[move.subject]]
        player.privates &= ~(1 << move.subject)
        corporation.ipo -= 1
        _receive_share(ledger, player, corporation)
    elif move.kind == moves.PASS:
        end_turn(ledger, ledger.sold_in_turn != 0)
    else:
        _buy(ledger, player, move)
        end_turn(ledger, True)


def end_turn(ledger: Ledger, has_traded: bool) -> None:
    ledger.passes, ledger.sold_in_turn = 0 if has_traded else ledger.passes + 1, 0
    _next_seat(ledger)
    if ledger.passes >= len(ledger.players):
        end_stock_round(ledger)


def shares_out(corporation: Corporation) -> int:
    """Those that players hold."""
    return SHARES - corporation.ipo - corporation.market


def _next_seat(ledger: Ledger) -> None:
    ledger.seat = ledger.seat + 1 if ledger.seat + 1 < len(ledger.players) else 0


def _buy(ledger: Ledger, player: Player, move: Move) -> None:
    if move.kind == moves.BUY_PRIVATE:
        if move.subject == THE_FERRY:
            ledger.bank_privates = 0
            for each in ledger.players:
                each.privates = 0
        player.cash -= ledger.numbers.private_value[move.subject]
        player.privates |= 1 << move.subject
        ledger.bank_privates &= ~(1 << move.subject)
        return
    corporation = ledger.corporations[move.subject]
    if move.kind == moves.START:
        corporation.par, corporation.president, ledger.has_outlooks = move.amount, player.seat, False
        set_price(ledger, corporation, move.amount)
        corporation.held[player.seat] = PRESIDENT_SHARES
        corporation.ipo -= PRESIDENT_SHARES
        player.cash -= PRESIDENT_SHARES * move.amount
        return
    if move.kind == moves.BUY_FROM_IPO:
        player.cash -= corporation.par
        corporation.ipo -= 1
    else:
        player.cash -= corporation.price
        corporation.market -= 1
    _receive_share(ledger, player, corporation)


def _receive_share(ledger: Ledger, player: Player, corporation: Corporation) -> None:
    corporation.held[player.seat] += 1
    if corporation.president != player.seat:
        settle_presidency(corporation)
    if not corporation.floated and shares_out(corporation) >= SHARES_TO_FLOAT:
        corporation.floated = True
        corporation.cash += SHARES * corporation.par
        corporation.tokens = max(corporation.tokens, 1)
        arrive(ledger, corporation)


def _sell(ledger: Ledger, player: Player, corporation: Corporation, count: int) -> None:
    player.cash += count * sale_price(corporation)
    corporation.held[player.seat] -= count
    corporation.market += count
    corporation.sold_by |= 1 << player.seat
    ledger.sold_in_turn |= 1 << corporation.index
    settle_presidency(corporation)
    if corporation.operated and ledger.phase < FREE_MARKET_PHASE:
        cells = count - 1 if corporation.price in FIRST_SHARE_FREE else count
        set_price(ledger, corporation, moved(corporation.price, -cells))
        ledger.has_outlooks = False
    check_bank(ledger)
