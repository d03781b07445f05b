"""Running trains. What a route may be, and what it earns, is in `wight_engine.routes`."""

from collections.abc import Sequence
from typing import Final

from wight_engine.board.network import has_route
from wight_engine.box.trains import TRAINS
from wight_engine.errors import IllegalCommand
from wight_engine.routes.appraisal import appraise, run_problem
from wight_engine.routes.route import Plan
from wight_engine.routes.terms import Terms, shared_fares, shared_terms
from wight_engine.rules.operating.depot import cheapest_train
from wight_engine.rules.operating.insolvency import is_insolvent_for_its_run
from wight_engine.rules.step import StepRules
from wight_engine.search.best_run import best_run, has_legal_run
from wight_engine.state import Corporation, State
from wight_engine.types import Offer, PricedRoute, PricedRun, Route, RunProblem, RunRoutesCommand
from wight_engine.wording import say

# Stored games depend on the run that a receiver's search finds, so this and the search's steps belong to revision 2.
RECEIVERS_BUDGET: Final = 8_000_000


def terms_of(state: State, corporation: Corporation) -> Terms:
    """What the corporation would run with, and on what terms, if it ran now."""
    rules = state.rules
    leased = is_insolvent_for_its_run(state, corporation)
    return shared_terms(
        corporation.id,
        (cheapest_train(state),) if leased else corporation.trains,
        shared_fares(
            rules.lease if leased else None, state.building_closed, state.nationalisation, rules.no_skip_towns
        ),
        state.phase.colour,
        tuple([other.id for other in state.corporations.values() if other.bankrupt]),
        rules.re_enter_hexes,
    )


def quote(state: State, routes: Sequence[Route | PricedRoute]) -> tuple[PricedRun, list[RunProblem]]:
    """The price of a run so far, and the rules that it breaks."""
    corporation = state.corporations[state.acting]
    terms = terms_of(state, corporation)
    plans = [Plan(TRAINS[route["train"]], route["path"], route.get("halts")) for route in routes]
    run, problems = appraise(state.board, terms, plans)
    excused = state.nationalisation and corporation.in_receivership
    if not routes and not excused and has_legal_run(state.board, terms):
        message = say("{corporation} has a legal run, and must run at least one train.", corporation=corporation.id)
        problems.append(run_problem("must_run", message))
    return run, problems


def price(state: State, routes: Sequence[Route | PricedRoute]) -> PricedRun:
    run, problems = quote(state, routes)
    if problems:
        raise IllegalCommand(problems[0]["code"], problems[0]["message"])
    return run


def asks(state: State) -> bool:
    corporation = state.corporations[state.acting]
    if (corporation.trains or corporation.insolvent) and has_route(state.board, corporation.id):
        return True
    earn(state, 0, 0)
    return False


def earn(state: State, revenue: int, subsidy: int) -> None:
    """Ends the run step."""
    state.corporations[state.acting].revenue, state.subsidy, state.step = revenue, subsidy, "dividend"


def offers(state: State) -> list[Offer]:
    return [{"type": "run_routes"}]


def run_routes(state: State, command: RunRoutesCommand) -> None:
    corporation, sent = state.corporations[state.acting], price(state, command["routes"])
    run = _receivers_run(state, corporation, sent) if corporation.in_receivership and state.rules.corrected else sent
    earn(state, run["revenue"], run["subsidy"])
    if log := state.log:
        facts = {
            "type": "routes_run",
            "corporation": corporation.id,
            "revenue": run["revenue"],
            "subsidy": run["subsidy"],
            "routes": run["routes"],
            "leased": corporation.insolvent,
        }
        log.record(facts if run is sent else facts | {"replaced": True, "sent_revenue": sent["revenue"]})


def _receivers_run(state: State, corporation: Corporation, sent: PricedRun) -> PricedRun:
    """The run that was sent, unless another earns more."""
    best = best_run(state.board, terms_of(state, corporation), "revenue", RECEIVERS_BUDGET)
    if best["revenue"] <= sent["revenue"]:
        return sent
    return {"revenue": best["revenue"], "subsidy": best["subsidy"], "routes": best["routes"]}


RUN: StepRules = StepRules(say("run its trains"), offers, {"run_routes": run_routes}, asks)
