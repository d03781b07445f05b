"""Paying the revenue out, or withholding it. Subsidies go to the treasury either way."""

from wight_engine.box.companies import SHARES
from wight_engine.box.money import GREATEST_RISE, SPACE
from wight_engine.rules.ending import check_bank
from wight_engine.rules.market import move_price
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.step import StepRules
from wight_engine.state import Corporation, State
from wight_engine.types import DividendCommand, Offer
from wight_engine.wording import say


def asks(state: State) -> bool:
    corporation = state.actor
    if not corporation.revenue or corporation.insolvent or corporation.president is None:
        _withhold(state, corporation)
    elif state.nationalisation:
        _pay_out(state, corporation)
    else:
        return True
    return False


def offers(state: State) -> list[Offer]:
    return [{"type": "dividend", "kind": "payout"}, {"type": "dividend", "kind": "withhold"}]


def decide(state: State, command: DividendCommand) -> None:
    if command["kind"] == "payout":
        _pay_out(state, state.actor)
    else:
        _withhold(state, state.actor)


def _pay_out(state: State, corporation: Corporation) -> None:
    revenue = corporation.paid_out = corporation.revenue
    per_share = revenue // SHARES
    for player in state.players:
        pay(state, BANK, player, corporation.held[player.seat] * per_share, "dividend")
    pay(state, BANK, corporation, state.subsidy, "subsidy")
    if log := state.log:
        log.record(
            {
                "type": "dividend_paid",
                "corporation": corporation.id,
                "revenue": revenue,
                "per_share": per_share,
                "subsidy": state.subsidy,
                "payments": log.take_payments(),
            }
        )
    _finish(state, corporation, min(SPACE * (revenue // corporation.price), GREATEST_RISE))


def _withhold(state: State, corporation: Corporation) -> None:
    revenue, corporation.paid_out = corporation.revenue, 0
    pay(state, BANK, corporation, revenue, "revenue")
    pay(state, BANK, corporation, state.subsidy, "subsidy")
    if log := state.log:
        log.record(
            {
                "type": "revenue_withheld",
                "corporation": corporation.id,
                "revenue": revenue,
                "subsidy": state.subsidy,
                "payments": log.take_payments(),
            }
        )
    _finish(state, corporation, -SPACE)


def _finish(state: State, corporation: Corporation, cells: int) -> None:
    corporation.operated = True
    move_price(state, corporation, cells)
    check_bank(state)
    state.step = "next_corporation" if corporation.bankrupt else "trains"


DIVIDEND: StepRules = StepRules(say("pay out or withhold"), offers, {"dividend": decide})
