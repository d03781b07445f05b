"""What players hold, and what it is worth."""

from wight_engine.box.companies import PRESIDENT_SHARES
from wight_engine.box.trains import FREE_MARKET_PHASE
from wight_engine.state import Corporation, Player, State


def certificates(state: State, player: Player) -> int:
    count, seat = len(player.privates), player.seat
    for corporation in state.all_corporations:
        if held := corporation.held[seat]:
            count += held - 1 if held >= PRESIDENT_SHARES and corporation.is_led_by(seat) else held
    return count


def certificate_limit(state: State) -> int | None:
    return state.rules.figures.certificate_limit[len(state.players)] if state.phase.number < FREE_MARKET_PHASE else None


def room_for_certificates(state: State, player: Player) -> int:
    """Positive while the player may buy; negative when they are over the limit."""
    limit = certificate_limit(state)
    return 1 if limit is None else limit - certificates(state, player)


def counts_half(state: State, corporation: Corporation) -> bool:
    return not corporation.trains and (corporation.operated or not state.rules.non_operated_full_value)


def sale_price(state: State, corporation: Corporation) -> int:
    return corporation.price // 2 if counts_half(state, corporation) else corporation.price


def holding_value(state: State, player: Player, corporation: Corporation) -> int:
    total = corporation.held[player.seat] * sale_price(state, corporation)
    # Halves are rounded down for each certificate, and the president's is one.
    if corporation.price % 2 and corporation.is_led_by(player.seat) and counts_half(state, corporation):
        total += 1
    return total


def private_value(state: State, player: Player) -> int:
    total = 0
    for private in player.privates:
        total += state.rules.figures.private_value[private]
    return total


def value(state: State, player: Player) -> int:
    total = player.cash + private_value(state, player)
    for corporation in state.all_corporations:
        if corporation.held[player.seat]:
            total += holding_value(state, player, corporation)
    return total
