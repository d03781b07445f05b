"""A player's turn in a stock round: when they are asked, and what they may do."""

from wight_engine.box.companies import FERRY, PRESIDENT_SHARES, PRIVATE_OF, PRIVATES
from wight_engine.box.money import PAR_PRICES, REPAR_PRICES
from wight_engine.box.trains import FERRY_PHASE
from wight_engine.errors import IllegalCommand
from wight_engine.rules.rounds import begin_trading_turn, end_stock_round
from wight_engine.rules.step import StepRules, record_pass
from wight_engine.rules.stock import buying, privates, selling, starting
from wight_engine.rules.stock.purchase import why_not_buy_anything
from wight_engine.rules.worth import certificate_limit, certificates, room_for_certificates
from wight_engine.state import Player, State
from wight_engine.types import Offer, PassCommand, SellPrivateCommand
from wight_engine.wording import say


def must_sell(state: State, player: Player) -> bool:
    return room_for_certificates(state, player) < 0 and selling.may_sell_shares(state, player)


def offers(state: State) -> list[Offer]:
    legal: list[Offer] = [sale.command.copy() for sale in selling.sales(state, state.players[state.seat])]
    legal += offers_besides_sales(state)
    return legal


def offers_besides_sales(state: State) -> list[Offer]:
    """All but the sales of shares, which come before them."""
    player = state.players[state.seat]
    legal = privates.exchange_offers(state, player) if player.privates else []
    if not why_not_buy_anything(state, player):
        legal += buying.share_offers(state, player)
        legal += starting.par_offers(state, player)
        if state.bank_privates:
            legal += privates.purchase_offers(state, player)
    elif must_sell(state, player):
        return legal
    if player.privates:
        legal += privates.sale_offers(state, player)
    legal.append({"type": "pass"})
    return legal


def asks(state: State) -> bool:
    if _is_prompted(state, state.players[state.seat]):
        return True
    if not (state.bought or state.sold_in_turn):
        record_pass(state, "trade", automatic=True)
    _end_turn(state)
    return False


def _is_prompted(state: State, player: Player) -> bool:
    """Ask when 18xx.games does, though sometimes only a pass is legal. Revision 2 adds two chances to exchange."""
    if state.bought:
        return _may_linger(state, player)
    if selling.may_sell_shares(state, player) or privates.sale_offers(state, player):
        return True
    if state.rules.corrected and privates.exchange_offers(state, player):
        return True
    if why_not_buy_anything(state, player):
        return False
    for corporation in state.all_corporations:
        prices = REPAR_PRICES if corporation.bankrupt else PAR_PRICES
        if not corporation.par and player.cash >= PRESIDENT_SHARES * prices[0]:
            return True
        if not buying.why_not_from_ipo(state, player, corporation):
            return True
        objection = buying.why_not_from_market(state, player, corporation)
        if not objection or (objection is buying.NEEDS_A_SHARE and player.cash >= PRESIDENT_SHARES * corporation.price):
            return True
    return player.cash > 0 and any((player.seat, p) not in state.sold_in_round for p in state.bank_privates)


def _may_linger(state: State, player: Player) -> bool:
    """Whether the purchase leaves a chance to exchange. The FFC could close the privates before the next turn."""
    ferry_for_sale = state.phase.number >= FERRY_PHASE
    if state.bought in PRIVATES:
        return ferry_for_sale and state.bought != FERRY
    return (ferry_for_sale or state.rules.corrected) and PRIVATE_OF.get(state.bought) in player.privates


def finish(state: State, command: PassCommand) -> None:
    _check_the_limit(state)
    record_pass(state, "trade", acted=bool(state.bought or state.sold_in_turn))
    _end_turn(state)


def _end_turn(state: State) -> None:
    state.passes = 0 if state.bought or state.sold_in_turn else state.passes + 1
    if state.passes == len(state.players):
        end_stock_round(state)
    else:
        begin_trading_turn(state, state.seat_after(state.seat))


def sell_private(state: State, command: SellPrivateCommand) -> None:
    _check_the_limit(state)
    privates.sell_private(state, command)


def _check_the_limit(state: State) -> None:
    player = state.players[state.seat]
    if must_sell(state, player):
        held, limit = certificates(state, player), certificate_limit(state)
        raise IllegalCommand(
            "must_sell",
            say(
                "{player} holds {held} certificates, and must sell down to {limit}.",
                player=player.name,
                held=held,
                limit=limit,
            ),
        )


TRADE: StepRules = StepRules(
    say("buy, sell or pass"),
    offers,
    {
        "sell_shares": selling.sell_shares,
        "exchange_private": privates.exchange_private,
        "sell_private": sell_private,
        "pass": finish,
        "buy_share": buying.buy_share,
        "buy_private": privates.buy_private,
        "par": starting.par,
    },
)
