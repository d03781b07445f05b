"""Trains: buy, or shuffle trains and cash between one's corporations, whenever that raises their joint worth."""

from typing import Final

from wight.bots.expert.habits.assets import cash_worth, fleet_worth, life_of, stake_in
from wight.bots.expert.sketch import moves
from wight.bots.expert.sketch.fleet import bigger_than, biggest, others, smallest, with_train, without_train
from wight.bots.expert.sketch.ledger import Corporation, Ledger, Player
from wight.bots.expert.sketch.moves import Move
from wight.bots.expert.sketch.numbers import NEVER, NOBODY, RUSTS
from wight_engine.box.money import TRAIN_PRICE_STEP

HUNDRED: Final = 100.0
OBLIGED: Final = -1e9


def buy(ledger: Ledger) -> Move:
    buyer, prices = ledger.acting, ledger.numbers.train_price
    must_buy = not buyer.fleet and buyer.cash >= ledger.lowest_price()
    if buyer.president == NOBODY:
        return Move(moves.BUY_FROM_DEPOT, 0, 0, ledger.cheapest_train()) if must_buy else moves.PASSING
    player = ledger.players[buyer.president]
    choice, best = moves.PASSING, OBLIGED if must_buy else 0.0
    on_sale = with_train(ledger.discarded, ledger.next_train())
    while on_sale:
        size, on_sale = biggest(on_sale), others(on_sale)
        if prices[size] <= buyer.cash and (gain := _from_depot(ledger, player, size)) > best:
            choice, best = Move(moves.BUY_FROM_DEPOT, 0, 0, size), gain
    if ledger.nationalisation or buyer.cash < TRAIN_PRICE_STEP:
        return choice
    for seller in ledger.corporations:
        if seller.president != player.seat or seller is buyer or not seller.floated:
            continue
        fleet, last = seller.fleet if others(seller.fleet) or not buyer.fleet else 0, 0
        while fleet:
            size, fleet = biggest(fleet), others(fleet)
            if size != last:
                last, (gain, price) = size, _from_sister(ledger, player, seller, size)
                if gain > best:
                    choice, best = Move(moves.BUY_FROM_SISTER, seller.index, price, size), gain
    return choice


def prices_to_try(buyer_cash: int, seller_cash: int, next_price: int) -> list[int]:
    """The least, the most, what lets the seller buy a new train, and what still lets the buyer."""
    step = TRAIN_PRICE_STEP
    most = buyer_cash // step * step
    prices = [step, most] if most > step else [step]
    if step < next_price - seller_cash < most:
        prices.append((next_price - seller_cash + step - 1) // step * step)
    if buyer_cash - next_price >= 2 * step:
        prices.append((buyer_cash - next_price) // step * step)
    return prices


def _from_depot(ledger: Ledger, player: Player, size: int) -> float:
    buyer, habits, price = ledger.acting, player.habits, ledger.numbers.train_price[size]
    fleet = with_train(buyer.fleet, size)
    gain = fleet_worth(ledger, habits, buyer, fleet) - fleet_worth(ledger, habits, buyer, buyer.fleet)
    gain = gain * stake_in(player, buyer) + habits.buy * price
    gain += cash_worth(ledger, habits, buyer, fleet, buyer.cash - price)
    gain -= cash_worth(ledger, habits, buyer, buyer.fleet, buyer.cash)
    if ledger.numbers.rusts_at[size] == NEVER:
        gain += habits.buy_permanent * price
    if size != ledger.next_train():
        return gain
    if size > ledger.phase:
        gain += habits.buy_first_of_kind * price
    for corporation in ledger.corporations:
        if corporation.fleet and ledger.numbers.rusts_at[smallest(corporation.fleet)] != NEVER:
            gain -= stake_in(player, corporation) * _ageing(ledger, player, corporation, size)
    return gain


def _ageing(ledger: Ledger, player: Player, corporation: Corporation, size: int) -> float:
    """What the sale of a new train takes from a corporation's old ones."""
    habits, old = player.habits, corporation.fleet
    left = bigger_than(old, RUSTS[size])
    if left == old:
        return habits.hurry * (ledger.run(corporation, old) - ledger.run(corporation, bigger_than(old, smallest(old))))
    rounds = life_of(ledger, habits, RUSTS[size]) + (1.0 if corporation.is_waiting else 0.0)
    loss = (ledger.run(corporation, old) - ledger.run(corporation, left)) * rounds
    if not left and corporation is not ledger.acting:
        loss += habits.owning * corporation.price
    return habits.rust * loss


def _from_sister(ledger: Ledger, player: Player, seller: Corporation, size: int) -> tuple[float, int]:
    """The gain, at the best price."""
    buyer, habits = ledger.acting, player.habits
    more, fewer = with_train(buyer.fleet, size), without_train(seller.fleet, size)
    won = fleet_worth(ledger, habits, buyer, more) - fleet_worth(ledger, habits, buyer, buyer.fleet)
    lost = fleet_worth(ledger, habits, seller, seller.fleet) - fleet_worth(ledger, habits, seller, fewer)
    if seller.is_waiting:
        lost += habits.lost_run * (ledger.run(seller, seller.fleet) - ledger.run(seller, fewer))
    gain = won * stake_in(player, buyer) - lost * stake_in(player, seller) + habits.shuffle * HUNDRED
    gain -= cash_worth(ledger, habits, buyer, buyer.fleet, buyer.cash)
    gain -= cash_worth(ledger, habits, seller, seller.fleet, seller.cash)
    best, best_price = OBLIGED, 0
    for price in prices_to_try(buyer.cash, seller.cash, ledger.numbers.train_price[ledger.next_train()]):
        worth = cash_worth(ledger, habits, buyer, more, buyer.cash - price)
        worth += cash_worth(ledger, habits, seller, fewer, seller.cash + price)
        if worth > best:
            best, best_price = worth, price
    return gain + best, best_price
