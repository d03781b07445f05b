"""Prices and presidents in the sketch."""

from wight.bots.expert.sketch.ledger import Corporation, Ledger
from wight.bots.expert.sketch.numbers import CELL_OF, NOBODY, PRICE_AT, TOP_CELL
from wight_engine.box.companies import PRESIDENT_SHARES, SHARES
from wight_engine.box.money import GREATEST_RISE, SPACE


def moved(price: int, cells: int) -> int:
    return PRICE_AT[max(0, min(CELL_OF[price] + cells, TOP_CELL))]


def after_paying_out(price: int, revenue: int) -> int:
    return moved(price, min(SPACE * (revenue // price), GREATEST_RISE)) if price else 0


def set_price(ledger: Ledger, corporation: Corporation, price: int) -> None:
    if price == corporation.price:
        return
    corporation.price = price
    arrive(ledger, corporation)
    if price == PRICE_AT[TOP_CELL]:
        ledger.ending = True
    elif not price:
        corporation.held = [0] * len(ledger.players)
        corporation.ipo, corporation.market, corporation.par = SHARES, 0, 0
        corporation.president, corporation.floated = NOBODY, False


def arrive(ledger: Ledger, corporation: Corporation) -> None:
    ledger.arrivals += 1
    corporation.arrived = ledger.arrivals


def settle_presidency(corporation: Corporation) -> None:
    held, best = corporation.held, max(corporation.president, 0)
    seat = best
    for _ in range(len(held) - 1):
        seat = seat + 1 if seat + 1 < len(held) else 0
        if held[seat] > held[best]:
            best = seat
    corporation.president = best if held[best] >= PRESIDENT_SHARES else NOBODY


def check_bank(ledger: Ledger) -> None:
    cash = 0
    for player in ledger.players:
        cash += player.cash
    if cash > ledger.numbers.bank and not ledger.nationalisation:
        ledger.ending = True
