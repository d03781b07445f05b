"""Placing a token in a city of the network."""

from typing import Final

from wight_engine.board.board import Board, Node
from wight_engine.board.network import network
from wight_engine.box.companies import HOME_CITY
from wight_engine.errors import IllegalCommand, Objection, quoted
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.step import StepRules, record_pass
from wight_engine.state import Corporation, State
from wight_engine.types import Offer, PassCommand, PlaceTokenCommand
from wight_engine.wording import say

AT_HOME_IN: Final = {city: corporation for corporation, city in HOME_CITY.items()}

FULL: Final = Objection("no_free_slot", "{place} has no free slot for a token.")
KEPT: Final = Objection("no_free_slot", "The last slot of {place} is kept for the home token of {resident}.")
ALREADY_THERE: Final = Objection("already_tokened", "{corporation} has a token in {place} already.")
NOT_CONNECTED: Final = Objection("not_connected", "{place} is not in {corporation}'s network.")


def next_token_cost(state: State, corporation: Corporation) -> int | None:
    """None when it has no token left."""
    placed, costs = len(state.board.tokens_of(corporation.id)), corporation.charter.token_costs
    return costs[placed] if placed < len(costs) else None


def why_not_token(board: Board, corporation: str, node: Node) -> Objection | None:
    free = node.slots - len(board.holders.get(node.name, ()))
    if not free:
        return FULL
    if free == 1 and node.name in AT_HOME_IN and AT_HOME_IN[node.name] not in board.tokens:
        return KEPT
    own = network(board, corporation)
    if own.tokened & node.hex_bit:
        return ALREADY_THERE
    return None if own.reached & node.bit else NOT_CONNECTED


def asks(state: State) -> bool:
    corporation = state.actor
    if corporation.president is not None and not corporation.insolvent and not state.building_closed:
        cost = next_token_cost(state, corporation)
        if cost is not None and cost <= corporation.cash:
            for city in network(state.board, corporation.id).vacant:
                if why_not_token(state.board, corporation.id, city) is None:
                    return True
    state.step = "before_run"
    return False


def offers(state: State) -> list[Offer]:
    board, name = state.board, state.acting
    cities = sorted([city.name for city in network(board, name).vacant if not why_not_token(board, name, city)])
    legal: list[Offer] = [{"type": "place_token", "stop": city} for city in cities]
    legal.append({"type": "pass"})
    return legal


def place_token(state: State, command: PlaceTokenCommand) -> None:
    board, stop = state.board, command["stop"]
    node = board.find(stop)
    if node is None:
        raise IllegalCommand("unknown_name", say("There is no stop {stop} on the map.", stop=quoted(stop)))
    if objection := why_not_token(board, state.acting, node):
        raise objection.refusal(corporation=state.acting, place=board.place_name(stop), resident=AT_HOME_IN.get(stop))
    put_token(state, state.actor, stop)
    state.step = "before_run"


def put_token(state: State, corporation: Corporation, city: str) -> None:
    cost = next_token_cost(state, corporation) or 0
    state.board = state.board.with_token(corporation.id, city)
    pay(state, corporation, BANK, cost, "token")
    if log := state.log:
        log.record(
            {
                "type": "token_placed",
                "corporation": corporation.id,
                "stop": city,
                "cost": cost,
                "payments": log.take_payments(),
            }
        )


def finish(state: State, command: PassCommand) -> None:
    record_pass(state, "token")
    state.step = "before_run"


TOKEN: StepRules = StepRules(say("place a token or pass"), offers, {"place_token": place_token, "pass": finish})
