"""The opening auction: six times over, players bid for the right to choose an item."""

from typing import Final

from wight_engine.box.companies import CHARTERS, FERRY, LAYERS, PRESIDENT_SHARES, PRIVATES
from wight_engine.box.money import BID_STEP
from wight_engine.errors import CANNOT_PAY, IllegalCommand
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.priority import give_priority
from wight_engine.rules.rounds import begin_stock_round, close_round
from wight_engine.rules.step import StepRules, record_pass
from wight_engine.rules.stock.privates import take_private
from wight_engine.rules.stock.starting import check_par_price, par_prices, start_corporation
from wight_engine.state import Auction, Player, State
from wight_engine.types import BidCommand, BuyPrivateCommand, Offer, ParCommand, PassCommand
from wight_engine.wording import joined, say

ITEMS: Final = (
    *(private for private in PRIVATES if private != FERRY),
    *(c.id for c in CHARTERS.values() if c.layer == 1),
)
CHEAPEST_PRESIDENCY: Final = PRESIDENT_SHARES * LAYERS[1].lowest_par


def cheapest_cost(state: State) -> int:
    cheapest = -1
    for item in state.auction.items:
        cost = state.rules.figures.private_value.get(item, CHEAPEST_PRESIDENCY)
        if cheapest < 0 or cost < cheapest:
            cheapest = cost
    return cheapest


def bid_range(state: State) -> tuple[int, int]:
    return state.auction.bid + BID_STEP, state.players[state.seat].cash - cheapest_cost(state)


def bid_offers(state: State) -> list[Offer]:
    least, most = bid_range(state)
    if least > most:
        return [{"type": "pass"}]
    return [{"type": "bid", "amount": {"min": least, "max": most, "step": 1}}, {"type": "pass"}]


def bid(state: State, command: BidCommand) -> None:
    player, amount = state.players[state.seat], command["amount"]
    least, most = bid_range(state)
    if amount < least:
        raise IllegalCommand("bid_too_low", say("A bid must be £{least} or more.", least=least))
    if amount > most:
        raise IllegalCommand(
            "bid_too_high",
            say(
                "{player} has £{cash:,}, and must keep £{reserve} for the cheapest item left.",
                player=player.name,
                cash=player.cash,
                reserve=cheapest_cost(state),
            ),
        )
    auction = state.auction
    state.auction = Auction(auction.items, auction.opener, auction.passed, amount, player.seat)
    if log := state.log:
        log.record({"type": "bid_made", "player": player.name, "amount": amount})
    _next_bidder(state)


def drop_out(state: State, command: PassCommand) -> None:
    record_pass(state, "bid")
    auction = state.auction
    state.auction = Auction(auction.items, auction.opener, (*auction.passed, state.seat), auction.bid, auction.bidder)
    _next_bidder(state)


def _next_bidder(state: State) -> None:
    auction = state.auction
    still_in = [seat for seat in state.seats_from(state.seat_after(state.seat)) if seat not in auction.passed]
    if still_in and still_in != [auction.bidder]:
        state.seat = still_in[0]
        return
    winner = state.players[still_in[0] if still_in else auction.opener]
    pay(state, winner, BANK, auction.bid, "bid")
    if log := state.log:
        log.record(
            {"type": "auction_won", "player": winner.name, "amount": auction.bid, "payments": log.take_payments()}
        )
    state.seat, state.step = winner.seat, "choose"


def spending_limit(state: State) -> int:
    """A winner who can pay for nothing takes the cheapest item, for all their cash."""
    return max(state.players[state.seat].cash, cheapest_cost(state))


def choice_offers(state: State) -> list[Offer]:
    limit = spending_limit(state)
    offers: list[Offer] = []
    for item in state.auction.items:
        if item not in PRIVATES:
            prices = [price for price in par_prices(state.corporations[item]) if PRESIDENT_SHARES * price <= limit]
            offers += [{"type": "par", "corporation": item, "price": price} for price in prices]
        elif state.rules.figures.private_value[item] <= limit:
            offers.append({"type": "buy_private", "private": item})
    return offers


def choose_private(state: State, command: BuyPrivateCommand) -> None:
    price = _checked_cost(state, command["private"], state.rules.figures.private_value[command["private"]])
    take_private(state, state.players[state.seat], command["private"], price)
    _next_auction(state, command["private"])


def choose_corporation(state: State, command: ParCommand) -> None:
    corporation = state.corporations[command["corporation"]]
    if corporation.id in state.auction.items:
        check_par_price(corporation, command["price"])
    cost = _checked_cost(state, corporation.id, PRESIDENT_SHARES * command["price"])
    start_corporation(state, state.players[state.seat], corporation, command["price"], cost)
    _next_auction(state, corporation.id)


def amount_due(state: State, cost: int) -> int:
    return min(cost, state.players[state.seat].cash)


def _checked_cost(state: State, item: str, cost: int) -> int:
    winner = state.players[state.seat]
    if item not in state.auction.items:
        raise IllegalCommand(
            "not_for_sale",
            say("{item} is not among the items left: {items}.", item=item, items=joined(state.auction.items, ", ")),
        )
    if cost > spending_limit(state):
        raise CANNOT_PAY.refusal(buyer=winner.name, cash=winner.cash, thing=item, cost=cost)
    return amount_due(state, cost)


def _next_auction(state: State, sold: str) -> None:
    state.seat = state.seat_after(state.seat)
    state.auction = Auction(tuple([item for item in state.auction.items if item != sold]), opener=state.seat)
    state.step = "bid"
    if not state.auction.items:
        close_round(state)
        give_priority(state, _first_to_trade(state).seat)
        begin_stock_round(state)


def _first_to_trade(state: State) -> Player:
    most = max(player.cash for player in state.players)
    richest = [player for player in state.players if player.cash == most]
    if len(richest) > 1 and state.rules.site_rules:
        richest = [player for player in state.players if player.privates]
    elif state.rules.corrected:
        richest = [player for player in richest if player.privates] or richest
    value_of = state.rules.figures.private_value
    return min(richest, key=lambda player: sum(value_of[private] for private in player.privates))


BID: StepRules = StepRules(say("bid or pass"), bid_offers, {"bid": bid, "pass": drop_out})
CHOOSE: StepRules = StepRules(
    say("choose an item"), choice_offers, {"buy_private": choose_private, "par": choose_corporation}
)
