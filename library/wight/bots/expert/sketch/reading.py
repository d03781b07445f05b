"""From a position of the engine to one of the sketch."""

from collections.abc import Iterable
from typing import Final

from wight.bots.expert.habits.style import Style
from wight.bots.expert.sketch import ledger as steps
from wight.bots.expert.sketch.earnings import Earnings, Growth
from wight.bots.expert.sketch.fleet import fleet_of
from wight.bots.expert.sketch.ledger import Corporation, Ledger, Player
from wight.bots.expert.sketch.numbers import CORPORATION_IDS, NOBODY, PRIVATE_IDS, Numbers
from wight.bots.expert.sketch.rounds import discard_excess
from wight.bots.expert.sketch.trading import FIRST_PRESIDENCY
from wight_engine.state import State

_STEPS: Final = {
    "bid": steps.BID,
    "choose": steps.CHOOSE,
    "trade": steps.TRADE,
    "home_tile": steps.TRADE,
    "discard": steps.BUILD,
    "track": steps.BUILD,
    "token": steps.RUN,
    "run": steps.RUN,
    "dividend": steps.DIVIDEND,
    "trains": steps.TRAINS,
    "consent": steps.TRAINS,
    "over": steps.OVER,
}
_CORPORATION_BITS: Final = {name: 1 << index for index, name in enumerate(CORPORATION_IDS)}
_PRIVATE_BITS: Final = {name: 1 << index for index, name in enumerate(PRIVATE_IDS)}
_ITEM_BITS: Final = _PRIVATE_BITS | {name: bit << FIRST_PRESIDENCY for name, bit in _CORPORATION_BITS.items()}
_SALE_BITS: Final = _CORPORATION_BITS | dict.fromkeys(PRIVATE_IDS, 1 << len(CORPORATION_IDS))


def read(state: State, numbers: Numbers, growth: Growth, earnings: list[Earnings], styles: list[Style]) -> Ledger:
    """An offer for a train that awaits its answer is left out, and so is the end of a turn after a purchase."""
    phase = state.phase.number
    players = [Player(p.seat, p.cash, _bits(p.privates, _PRIVATE_BITS), styles[p.seat], phase) for p in state.players]
    corporations = [_corporation(state, index, earnings[index]) for index in range(len(CORPORATION_IDS))]
    ledger = Ledger(numbers, growth, players, corporations)
    ledger.step, ledger.turn, ledger.phase = _STEPS[state.step], state.turn, phase
    ledger.seat, ledger.priority = state.seat, state.priority
    ledger.trains_sold, ledger.discarded = state.trains_sold, fleet_of(state.discarded)
    ledger.bank_privates = _bits(state.bank_privates, _PRIVATE_BITS)
    ledger.building_closed, ledger.nationalisation = state.building_closed, state.nationalisation
    ledger.ending = state.ending is not None
    for name in state.market_order:
        ledger.arrivals += 1
        corporations[CORPORATION_IDS.index(name)].arrived = ledger.arrivals
    if state.round == "auction":
        _read_auction(state, ledger)
    elif state.round == "stock":
        _read_stock_round(state, ledger)
    elif state.acting:
        _read_operating_round(state, ledger)
    return ledger


def _corporation(state: State, index: int, earnings: Earnings) -> Corporation:
    real = state.corporations[CORPORATION_IDS[index]]
    corporation = Corporation(index, real.held.copy(), earnings)
    corporation.ipo, corporation.market = real.ipo, real.market
    corporation.president = NOBODY if real.president is None else real.president
    corporation.par, corporation.price = real.par, real.price
    corporation.cash, corporation.fleet, corporation.paid_out = real.cash, fleet_of(real.trains), real.paid_out
    corporation.tokens = len(state.board.tokens.get(real.id, ()))
    corporation.floated, corporation.operated = real.floated, real.operated
    corporation.insolvent, corporation.nationalised = real.insolvent, real.nationalised
    return corporation


def _read_auction(state: State, ledger: Ledger) -> None:
    auction = state.auction
    ledger.items, ledger.opener, ledger.bid = _bits(auction.items, _ITEM_BITS), auction.opener, auction.bid
    ledger.bidder = NOBODY if auction.bidder is None else auction.bidder
    for seat in auction.passed:
        ledger.dropped_out |= 1 << seat


def _read_stock_round(state: State, ledger: Ledger) -> None:
    ledger.passes, ledger.sold_in_turn = state.passes, _bits(state.sold_in_turn, _SALE_BITS)
    for seat, item in state.sold_in_round:
        if item in _CORPORATION_BITS:
            ledger.corporations[CORPORATION_IDS.index(item)].sold_by |= 1 << seat
        else:
            ledger.players[seat].sold_privates |= _PRIVATE_BITS[item]


def _read_operating_round(state: State, ledger: Ledger) -> None:
    ledger.rounds_left = state.operating_rounds - state.number
    ledger.acting = ledger.corporations[CORPORATION_IDS.index(state.acting)]
    ledger.revenue, ledger.subsidy = state.corporations[state.acting].revenue, state.subsidy
    for name in reversed(state.operating_order):
        if name == state.acting:
            break
        corporation = ledger.corporations[CORPORATION_IDS.index(name)]
        corporation.is_waiting = True
        ledger.queue.append(corporation)
    if state.step == "discard":
        discard_excess(ledger, ledger.acting)


def _bits(names: Iterable[str], bit_of: dict[str, int]) -> int:
    bits = 0
    for name in names:
        bits |= bit_of[name]
    return bits
