"""The moves that are worth a race. The habitual one comes first."""

from random import Random
from typing import Final

from wight.bots.bot import at_price, passing
from wight.bots.expert import building
from wight.bots.expert.habits.playout import habitual_move
from wight.bots.expert.habits.style import Style
from wight.bots.expert.habits.trains import prices_to_try
from wight.bots.expert.judgement.judge import Judge
from wight.bots.expert.offers import fair_price
from wight.bots.expert.sketch.moves import command_for
from wight.types import BestRun, BuyTrainOffer, CommandLike, Offer, RunRoutesCommand
from wight_engine import Game
from wight_engine.box.companies import PRESIDENT_SHARES, SHARES_TO_FLOAT
from wight_engine.box.money import TRAIN_PRICE_STEP
from wight_engine.rules.operating import depot
from wight_engine.state import State

RUN_STEPS: Final = 200_000  # nearly always enough for the best run, and a bound on the time where it is not
BUILDS: Final = 3  # lays or tokens
FEWEST_LAYS: Final = 5
MOST_LAYS: Final = 48
STEPS_A_LAY: Final = 1_500


def candidates(game: Game, judge: Judge, style: Style, rng: Random, steps: int) -> list[CommandLike]:
    """With more steps, more lays are tried on the map."""
    state = judge.state
    if state.step in ("track", "home_tile"):
        return building.lays(game, rng, min(FEWEST_LAYS + steps // STEPS_A_LAY, MOST_LAYS))[:BUILDS]
    if state.step == "token":
        return building.tokens(game)[:BUILDS]
    if state.step == "run":
        return _runs(game, state)
    offers = game.legal()
    commands = [command for offer in offers for command in _commands(state, offer, offers)]
    if state.step == "discard":
        return commands
    if state.step == "consent" or (state.round == "stock" and state.bought):
        return commands[::-1]  # to decline, or to end the turn, comes first
    habit = command_for(habitual_move(judge.sketch(style)))
    if habit not in commands and habit not in offers:
        return commands[::-1]  # a pass, if there is one, comes first
    return [habit, *[command for command in commands if command != habit]]


def _runs(game: Game, state: State) -> list[CommandLike]:
    best = game.best_run(budget=RUN_STEPS)
    runs: list[CommandLike] = [_running(best)]
    if not state.building_closed and not state.nationalisation and not state.corporations[state.acting].in_receivership:
        subsidised = game.best_run("total", budget=RUN_STEPS)
        if subsidised["revenue"] + subsidised["subsidy"] > best["revenue"] + best["subsidy"]:
            runs.append(_running(subsidised))
    return runs


def _running(run: BestRun) -> RunRoutesCommand:
    return {"type": "run_routes", "routes": run["routes"]}


def _commands(state: State, offer: Offer, offers: list[Offer]) -> list[CommandLike]:
    if offer["type"] == "bid":
        return [{"type": "bid", "amount": offer["amount"]["min"]}]
    if offer["type"] == "buy_train" and "seller" in offer:
        return [at_price(offer, price) for price in _prices(state, offer)]
    if offer["type"] == "sell_shares":
        return [offer] if _is_a_natural_lot(state, offer["corporation"], offer["count"]) else []
    if offer["type"] == "par":
        pars = [o["price"] for o in offers if o["type"] == "par" and o["corporation"] == offer["corporation"]]
        if state.step == "choose":
            return [offer] if offer["price"] in (pars[0], pars[-1], pars[len(pars) // 2]) else []
        floatable = [par for par in pars if SHARES_TO_FLOAT * par <= state.to_act().cash]
        return [offer] if offer["price"] in (pars[-1], floatable[-1] if floatable else pars[0]) else []
    if offer["type"] == "buy_share" and {**offer, "source": "market" if offer["source"] == "ipo" else "ipo"} in offers:
        corporation = state.corporations[offer["corporation"]]
        return [offer] if (offer["source"] == "market") == (corporation.price <= corporation.par) else []
    return [passing() if offer["type"] == "pass" else offer]


def _is_a_natural_lot(state: State, name: str, count: int) -> bool:
    """One share, or all that can be spared. The sketch has too little practice in giving a presidency up."""
    corporation = state.corporations[name]
    spare = corporation.held[state.seat]
    if corporation.president == state.seat:
        rivals = [held for seat, held in enumerate(corporation.held) if seat != state.seat]
        spare = spare - max(PRESIDENT_SHARES, *rivals) if corporation.operated else 0
    return count in (1, spare) and count <= spare


def _prices(state: State, offer: BuyTrainOffer) -> list[int]:
    buyer, seller = state.corporations[state.acting], state.corporations[offer["seller"]]
    if seller.president == buyer.president:
        return prices_to_try(buyer.cash, seller.cash, depot.next_price(state))
    # Where the seller is not asked, a sale between two players rests on a deal, and the expert makes none.
    if state.rules.site_rules or state.declined:
        return []
    price = -(-fair_price(state, seller.id, offer["train"]) // TRAIN_PRICE_STEP) * TRAIN_PRICE_STEP
    return [price] if offer["price"]["min"] <= price <= offer["price"]["max"] else []
