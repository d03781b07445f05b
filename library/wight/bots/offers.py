"""The offers as the built-in bots read them: straight from the rules, with no command made of each lay and sale.

A subclass of `Game` may offer less than the rules do, so it is asked.
"""

from wight.types import Offer
from wight_engine import Game
from wight_engine.box.trains import Train
from wight_engine.rules.flow import STEPS
from wight_engine.rules.operating import track, trains
from wight_engine.rules.stock import selling, turn
from wight_engine.state import State


def offers(game: Game, state: State) -> list[Offer]:
    return STEPS[state.step].offers(state) if type(game) is Game else game.legal()


def lays(game: Game, state: State) -> list[track.Lays]:
    allowed = track.lays(state)
    if type(game) is Game:
        return allowed
    legal = game.legal()
    kept = [track.Lays(each.hex, [new for new in each.layouts if each.command(new) in legal]) for each in allowed]
    return [each for each in kept if each.layouts]


def sales(game: Game, state: State) -> list[selling.Sale]:
    allowed = selling.sales(state, state.players[state.seat])
    if type(game) is Game:
        return allowed
    legal = game.legal()
    return [sale for sale in allowed if sale.command in legal]


def besides_sales(game: Game, state: State) -> list[Offer]:
    if type(game) is Game:
        return turn.offers_besides_sales(state)
    return [offer for offer in game.legal() if offer["type"] != "sell_shares"]


def depot_trains(game: Game, state: State) -> list[Train]:
    allowed = trains.affordable(state, state.actor)
    if type(game) is Game:
        return allowed
    legal = game.legal()
    return [train for train in allowed if {"type": "buy_train", "train": train.name} in legal]
