"""Short ways to write commands, to play them, and to look at what came of them."""

import pytest

from wight_engine import REFUSALS, IllegalCommand

PASS = {"type": "pass"}
ACCEPT = {"type": "accept"}
DECLINE = {"type": "decline"}
PAY_OUT = {"type": "dividend", "kind": "payout"}
WITHHOLD = {"type": "dividend", "kind": "withhold"}


def bid(amount):
    return {"type": "bid", "amount": amount}


def par(corporation, price):
    return {"type": "par", "corporation": corporation, "price": price}


def buy(corporation, source="ipo"):
    return {"type": "buy_share", "corporation": corporation, "source": source}


def sell(corporation, count=1):
    return {"type": "sell_shares", "corporation": corporation, "count": count}


def buy_private(private):
    return {"type": "buy_private", "private": private}


def sell_private(private):
    return {"type": "sell_private", "private": private}


def exchange(private):
    return {"type": "exchange_private", "private": private}


def lay(hex, tile, rotation):
    return {"type": "lay_tile", "hex": hex, "tile": str(tile), "rotation": rotation}


def token(stop):
    return {"type": "place_token", "stop": stop}


def route(train, path, **halts):
    return {"train": train, "path": path.split(), **halts}


def run(*routes):
    return {"type": "run_routes", "routes": list(routes)}


def buy_train(train, seller=None, price=None):
    return {"type": "buy_train", "train": train} | ({"seller": seller, "price": price} if seller else {})


def discard(train):
    return {"type": "discard_train", "train": train}


def play(game, *commands):
    """The events of all these commands."""
    return [event for command in commands for event in game.apply(command)]


def refusal(game, command):
    """The error that the command earns, which must leave the game as it was."""
    before = game.snapshot()
    with pytest.raises(IllegalCommand) as refused:
        game.apply(command)
    assert game.snapshot() == before
    assert refused.value.code in REFUSALS
    return refused.value


def to_act(game):
    return game.corporation or game.player, game.step


def charter(game, corporation):
    return game.view()["corporations"][corporation]


def status(game, corporation):
    return charter(game, corporation)["status"]


def offered(game, type):
    return [offer for offer in game.legal() if offer["type"] == type]


def happened(events, type):
    return [event for event in events if event["type"] == type]


def play_quietly(game, until=lambda game: False):
    """Pass where that is legal, run the best routes and pay out, to the end or `until`. Returns the events."""
    events = []
    while not game.is_over and not until(game):
        legal = game.legal()
        if game.step == "run":
            events += game.apply(run(*game.best_run()["routes"]))
        else:
            events += game.apply(PASS if PASS in legal else legal[0])
    return events


def start_and_ruin(game):
    """Of two players, the first starts a bankrupt IOW at £40, buys five more shares, and sells all seven."""
    return play(game, par("IOW", 40), *[PASS, buy("IOW")] * 5, PASS, sell("IOW", 7))
