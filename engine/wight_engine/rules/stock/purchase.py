"""What every purchase in a stock round must satisfy."""

from typing import Final

from wight_engine.errors import CANNOT_PAY, Objection
from wight_engine.message import Message
from wight_engine.rules.worth import certificate_limit, certificates, room_for_certificates
from wight_engine.state import Player, State

ALREADY_BOUGHT: Final = Objection("already_bought", "{buyer} has made this turn's purchase.")
AT_THE_LIMIT: Final = Objection(
    "certificate_limit", "{buyer} holds {certificates} certificates, and the limit is {limit}."
)
SOLD_THIS_ROUND: Final = Objection(
    "sold_this_round", "{buyer} sold {item} in this stock round, and may not buy it back yet."
)


def why_not_buy_anything(state: State, player: Player) -> Objection | None:
    if state.bought:
        return ALREADY_BOUGHT
    return None if room_for_certificates(state, player) > 0 else AT_THE_LIMIT


def why_not_pay_for(state: State, player: Player, item: str, cost: int) -> Objection | None:
    for seat, sold in state.sold_in_round:
        if seat == player.seat and sold == item:
            return SOLD_THIS_ROUND
    return CANNOT_PAY if cost > player.cash else None


def check_purchase(state: State, objection: Objection | None, item: str, thing: Message | None, cost: int) -> None:
    """Raise the objection to buying at all, or else this one, if there is any. `thing` is a template for the `item`."""
    player = state.players[state.seat]
    if objection := why_not_buy_anything(state, player) or objection:
        raise objection.refusal(
            buyer=player.name,
            cash=player.cash,
            item=item,
            thing=thing.format(item=item) if thing else item,
            cost=cost,
            certificates=certificates(state, player),
            limit=certificate_limit(state),
        )
