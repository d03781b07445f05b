"""What keeps a corporation from its turn, its run or a step, and which moves are missing."""

from collections.abc import Iterator

from wight_engine.board.network import has_route
from wight_engine.box.companies import PRESIDENT_SHARES, SHARES_TO_FLOAT
from wight_engine.box.trains import TRAINS
from wight_engine.routes.income import length
from wight_engine.routes.terms import shared_fares
from wight_engine.rules.ending import OVER
from wight_engine.rules.operating.depot import types_of
from wight_engine.rules.operating.run import terms_of
from wight_engine.rules.operating.tokens import next_token_cost
from wight_engine.state import Corporation, State
from wight_engine.types import Explanation, ExplanationCode
from wight_engine.views.missing_moves import missing_moves
from wight_engine.wording import params_of, say

Reasons = Iterator[tuple[ExplanationCode, str]]


def explanations(state: State) -> list[Explanation]:
    if state.step == OVER:
        return []
    found: list[Explanation] = [
        {"code": code, "text": text, "params": params_of(text), "corporation": name, "refused": None}
        for name, corporation in state.corporations.items()
        for code, text in _about(state, corporation)
    ]
    return [*found, *missing_moves(state)]


def _about(state: State, corporation: Corporation) -> Reasons:
    name = corporation.id
    if corporation.nationalised:
        yield "nationalised", say("{corporation} is nationalised, and has no more turns.", corporation=name)
    elif corporation.floated:
        yield from _trouble(state, corporation)
        yield from _no_run(state, corporation)
        if state.acting == name and state.round == "operating":
            yield from _this_turn(state, corporation)
    elif corporation.par:
        yield _unfloated(state, corporation)
    elif corporation.bankrupt:
        yield (
            "bankruptcy",
            say("{corporation} is bankrupt, and has no turn until it is started and floats again.", corporation=name),
        )


def _unfloated(state: State, corporation: Corporation) -> tuple[ExplanationCode, str]:
    figures = {"corporation": corporation.id, "held": sum(corporation.held), "needed": SHARES_TO_FLOAT}
    if state.step == "trade" and corporation.president == state.seat and not state.bought:
        return "pass_leaves_unfloated", say(
            "Passing leaves {corporation} unfloated: players hold {held} of the {needed} shares that it needs. "
            "Until it floats, it has no turn and earns nothing.",
            **figures,
        )
    return "not_floated", say(
        "{corporation} has no turn until it floats: players hold {held} of the {needed} shares that it needs.",
        **figures,
    )


def _trouble(state: State, corporation: Corporation) -> Reasons:
    if corporation.in_receivership:
        text = say(
            "{corporation} is in receivership, because nobody holds {needed} of its shares. {player} has the priority, "
            "and acts for it. It lays no track, places no token and pays no dividend.",
            corporation=corporation.id,
            needed=PRESIDENT_SHARES,
            player=state.director(corporation).name,
        )
        yield "receivership", text
    if corporation.insolvent and not corporation.trains:
        text = say(
            "{corporation} is insolvent. It leases a train for as long as it cannot afford one, pays no dividend, "
            "and may not pay for a token or for terrain.",
            corporation=corporation.id,
        )
        yield "insolvency", text


def _no_run(state: State, corporation: Corporation) -> Reasons:
    name = corporation.id
    if state.acting == name and state.step in ("trains", "consent"):
        if not corporation.trains and not corporation.insolvent:
            text = say(
                "{corporation} has no train, so it made no run, and its price fell. A train that it buys now runs from "
                "its next turn on.",
                corporation=name,
            )
            yield "no_train", text
    elif not terms_of(state, corporation).trains:
        text = say("{corporation} has no train, so it makes no run. Trains are bought after the run.", corporation=name)
        yield "no_train", text
    if not has_route(state.board, name):
        text = say(
            "{corporation} has no route, and needs one to run: track from one of its tokens to a town or a city.",
            corporation=name,
        )
        yield "no_route", text


def _this_turn(state: State, corporation: Corporation) -> Reasons:
    name, is_free = corporation.id, corporation.president is not None and not corporation.insolvent
    if state.step == "discard":
        text = say(
            "{corporation} has {trains} trains, and the limit is now {limit}.",
            corporation=name,
            trains=len(corporation.trains),
            limit=state.phase.train_limit,
        )
        yield "over_train_limit", text
    if state.step == "track" and is_free:
        yield from _no_token(state, corporation)
    if state.step == "run" and state.building_closed:
        yield "building_closed", say("Building is closed: there is no track or token to add, and no halt counts.")
    if state.step in ("track", "token", "run") and state.nationalisation:
        yield from _short_runs(state, corporation)
    if state.step == "run" and state.nationalisation and is_free:
        yield "forced_payout", say("During nationalisation {corporation} must pay out what it earns.", corporation=name)
    for request in state.declined[-1:] if state.step == "trains" else ():
        text = say(
            "{seller} declined to sell {train} for £{price:,}. Another offer for it in this turn must be higher.",
            seller=request.seller,
            train=TRAINS[request.train].one,
            price=request.price,
        )
        yield "sale_declined", text


def _no_token(state: State, corporation: Corporation) -> Reasons:
    cost = next_token_cost(state, corporation)
    if cost is None:
        yield "no_token_to_place", say("{corporation} has no token left to place.", corporation=corporation.id)
    elif cost > corporation.cash:
        text = say(
            "{corporation} has £{cash:,}, and its next token costs £{cost:,}.",
            corporation=corporation.id,
            cash=corporation.cash,
            cost=cost,
        )
        yield "no_token_to_place", text


def _short_runs(state: State, corporation: Corporation) -> Reasons:
    terms = terms_of(state, corporation)
    before = shared_fares(terms.fares.lease, terms.fares.building_closed, False, terms.fares.no_skip_towns)
    for train in types_of(terms.trains):
        if (stops := length(train, terms.fares)) < (usual := length(train, before)):
            text = say(
                "Nationalisation shortens runs: {train} is paid for {stops} stops instead of {usual}.",
                train=train.one,
                stops=stops,
                usual=usual,
            )
            yield "short_runs", text
