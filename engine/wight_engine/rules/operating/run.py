"""Running trains. What a route may be, and what it earns, is in `wight_engine.routes`."""

from collections.abc import Sequence
from typing import Final

from wight_engine.board.network import has_route
from wight_engine.errors import IllegalCommand
from wight_engine.routes.appraisal import Appraisal, run_problem
from wight_engine.routes.terms import Terms, shared_fares
from wight_engine.rules.operating.depot import cheapest_train
from wight_engine.rules.operating.insolvency import is_insolvent_for_its_run
from wight_engine.rules.step import StepRules
from wight_engine.search.best_run import best_run, has_legal_run, search
from wight_engine.state import Corporation, State
from wight_engine.types import BestRun, Offer, PricedRoute, Route, RunRoutesCommand
from wight_engine.wording import say

# Stored games depend on the run that a receiver's search finds, so this and the search's steps belong to revision 2.
RECEIVERS_BUDGET: Final = 8_000_000


def terms_of(state: State, corporation: Corporation) -> Terms:
    """What the corporation would run with, and on what terms, if it ran now."""
    rules = state.rules
    leased = is_insolvent_for_its_run(state, corporation)
    return Terms(
        corporation.id,
        (cheapest_train(state),) if leased else corporation.trains,
        shared_fares(
            rules.lease if leased else None, state.building_closed, state.nationalisation, rules.no_skip_towns
        ),
        state.phase.colour,
        bankrupt_corporations(state),
        rules.re_enter_hexes,
    )


def bankrupt_corporations(state: State) -> tuple[str, ...]:
    bankrupt: tuple[str, ...] = ()
    for corporation in state.all_corporations:
        if corporation.bankrupt:
            bankrupt += (corporation.id,)
    return bankrupt


def quote(state: State, routes: Sequence[Route | PricedRoute]) -> Appraisal:
    """The price of a run so far, and the rules that it breaks."""
    corporation = state.actor
    terms = terms_of(state, corporation)
    run = Appraisal(state.board, terms, routes)
    excused = state.nationalisation and corporation.in_receivership
    if not run.trips and not excused and has_legal_run(state.board, terms):
        message = say("{corporation} has a legal run, and must run at least one train.", corporation=corporation.id)
        run.problems.append(run_problem("must_run", message))
    return run


def price(state: State, routes: Sequence[Route | PricedRoute]) -> Appraisal:
    run = quote(state, routes)
    if run.problems:
        raise IllegalCommand(run.problems[0]["code"], run.problems[0]["message"])
    return run


def best_command(state: State, steps: int) -> RunRoutesCommand:
    """The run for the most revenue that so many steps of the search find."""
    return search(state.board, terms_of(state, state.actor), "revenue", steps).command()


def asks(state: State) -> bool:
    corporation = state.actor
    if (corporation.trains or corporation.insolvent) and has_route(state.board, corporation.id):
        return True
    earn(state, 0, 0)
    return False


def earn(state: State, revenue: int, subsidy: int) -> None:
    """Ends the run step."""
    state.actor.revenue, state.subsidy, state.step = revenue, subsidy, "dividend"


def offers(state: State) -> list[Offer]:
    return [{"type": "run_routes"}]


def run_routes(state: State, command: RunRoutesCommand) -> None:
    corporation, sent = state.actor, price(state, command["routes"])
    better = _receivers_run(state, corporation, sent) if corporation.in_receivership and state.rules.corrected else None
    if better is None:
        earn(state, sent.revenue, sent.subsidy)
    else:
        earn(state, better["revenue"], better["subsidy"])
    if log := state.log:
        facts = {
            "type": "routes_run",
            "corporation": corporation.id,
            "revenue": corporation.revenue,
            "subsidy": state.subsidy,
            "routes": (better or sent.priced())["routes"],
            "leased": corporation.insolvent,
        }
        log.record(facts | {"replaced": True, "sent_revenue": sent.revenue} if better else facts)


def _receivers_run(state: State, corporation: Corporation, sent: Appraisal) -> BestRun | None:
    """The run that takes the place of the one that was sent, if any earns more."""
    best = best_run(state.board, terms_of(state, corporation), "revenue", RECEIVERS_BUDGET)
    return best if best["revenue"] > sent.revenue else None


RUN: StepRules = StepRules(say("run its trains"), offers, {"run_routes": run_routes})
