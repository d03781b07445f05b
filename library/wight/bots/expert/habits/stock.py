"""A turn in a stock round: exchange, sell what is going bad or is worse than what could be bought, and buy."""

from typing import Final

from wight.bots.expert.habits.buying import CLOSING_PHASE, assets_of, wish_within
from wight.bots.expert.habits.outlook import share_worth, update_outlooks
from wight.bots.expert.sketch import moves
from wight.bots.expert.sketch.ledger import Corporation, Ledger, Player, most_held_by_others, sale_price
from wight.bots.expert.sketch.moves import Move
from wight.bots.expert.sketch.numbers import CELL_OF, EXCHANGES_FOR, NEVER, THE_FERRY
from wight.bots.expert.sketch.trading import shares_out
from wight_engine.box.companies import PRESIDENT_SHARES, SHARES, SHARES_TO_FLOAT
from wight_engine.box.trains import FREE_MARKET_PHASE

CROWDED: Final = 3  # free places under the certificate limit
LEAST_SWAP: Final = 0.05


def trade(ledger: Ledger) -> Move:
    if ledger.finished_trading >> ledger.seat & 1:
        return moves.PASSING
    update_outlooks(ledger)
    player = ledger.players[ledger.seat]
    habits = player.habits
    if player.privates:
        for private in range(THE_FERRY):
            if player.privates >> private & 1 and _exchanges(ledger, player, private):
                return Move(moves.EXCHANGE, private)

    funds, worst, worst_gain, worst_spare = player.cash, ledger.corporations[0], 0.0, 0
    for corporation in ledger.corporations:
        held = corporation.held[player.seat]
        if not held or ledger.sold_in_turn >> corporation.index & 1:
            continue
        price, rival = sale_price(corporation), most_held_by_others(corporation, player.seat)
        gain = share_worth(player, corporation) / price - 1.0
        if corporation.operated and ledger.phase < FREE_MARKET_PHASE:
            gain -= habits.attack * (rival - held) / SHARES
        spare = _spare_shares(player, corporation, rival)
        is_own = corporation.president == player.seat
        if (
            is_own
            and held < CELL_OF[corporation.price]
            and gain + habits.defend * assets_of(ledger, corporation) < habits.dump
        ):
            return Move(moves.SELL, corporation.index, held)
        if spare:
            if gain < habits.sell:
                return Move(moves.SELL, corporation.index, spare)
            funds += spare * price
            if not worst_spare or gain < worst_gain:
                worst, worst_gain, worst_spare = corporation, gain, spare

    room = (
        NEVER if ledger.phase >= FREE_MARKET_PHASE else ledger.numbers.certificate_limit - ledger.certificates(player)
    )
    if room < 0:
        return Move(moves.SELL, worst.index, min(-room, worst_spare)) if worst_spare else moves.PASSING
    wish = wish_within(ledger, player, funds, room <= CROWDED)
    if wish.move.kind == moves.PASS or (wish.outlay <= player.cash and room):
        return wish.move
    is_same = wish.move.subject == worst.index and wish.move.kind != moves.BUY_PRIVATE
    if worst_spare and not is_same and wish.appeal - worst_gain > max(habits.swap, LEAST_SWAP):
        count = max(1, (wish.outlay - player.cash - 1) // sale_price(worst) + 1)
        return Move(moves.SELL, worst.index, min(count, worst_spare))
    return wish_within(ledger, player, player.cash, room <= CROWDED).move if room else moves.PASSING


def _spare_shares(player: Player, corporation: Corporation, rival: int) -> int:
    """How many can be sold without losing the presidency, or ruining the corporation."""
    spare = corporation.held[player.seat]
    if not corporation.floated:
        return 0
    if corporation.president == player.seat:
        spare -= max(PRESIDENT_SHARES, rival + max(0, int(player.habits.guard + 0.5)))
    return max(0, min(spare, CELL_OF[corporation.price] - 1))


def _exchanges(ledger: Ledger, player: Player, private: int) -> bool:
    corporation = ledger.corporations[EXCHANGES_FOR[private]]
    if not corporation.par or not corporation.ipo:
        return False
    if ledger.phase >= CLOSING_PHASE:
        return True
    if not corporation.floated:
        missing = SHARES_TO_FLOAT - shares_out(corporation)
        return corporation.president == player.seat and 0 < missing * corporation.par - player.cash <= corporation.par
    numbers = ledger.numbers
    kept = numbers.private_value[private] + numbers.private_income[private] * player.habits.private_rounds
    return share_worth(player, corporation) > kept
