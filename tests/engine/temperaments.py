"""Random players whose choices are weighted, since uniformly random play never gets a corporation going."""

import json

from tests.engine.commands import run

# The weight of each kind of choice. It is shared among the offers of that kind.
_STEADY = {
    "pass": 1, "bid": 1, "par": 2, "buy_share": 30, "buy_private": 0.5, "sell_shares": 0.05, "sell_private": 0.05,
    "exchange_private": 1, "lay_tile": 30, "place_token": 1, "payout": 1, "withhold": 0.3, "buy_train": 3,
    "buy_used_train": 0.1, "buy_spare_share": 30,
}  # fmt: skip
TEMPERAMENTS = {
    "steady": _STEADY,
    "hoarding": _STEADY | {"withhold": 2, "buy_train": 50, "buy_used_train": 1},  # brings on the late phases
    # Few shares in hand, so that a price can reach the top before the bank breaks.
    "thrifty": _STEADY | {"buy_spare_share": 0, "par": 0.05, "withhold": 0.15, "buy_train": 10, "sell_shares": 0},
    "reckless": _STEADY | {"sell_shares": 0.7, "sell_private": 0.5, "buy_used_train": 3, "withhold": 1},
    "idle": _STEADY | {"pass": 3000},
}


def kind(game, offer):
    if offer["type"] == "buy_share" and sum(game.shares(name, offer["corporation"]) for name in game.players) >= 5:
        return "buy_spare_share"
    return "buy_used_train" if "seller" in offer else offer.get("kind", offer["type"])


def command_for(game, offer, pick):
    """The offer made into a command. `pick` takes one from a range of numbers."""
    if offer["type"] == "run_routes":
        return run(*game.best_run(pick(["revenue", "total"]))["routes"])
    return {
        key: pick(range(value["min"], value["max"] + 1, value["step"])) if isinstance(value, dict) else value
        for key, value in offer.items()
    }


def decide(game, temperament, rng):
    kinds = {}
    for offer in game.legal():
        kinds.setdefault(kind(game, offer), []).append(offer)
    names = sorted(kinds)
    (chosen,) = rng.choices(names, [TEMPERAMENTS[temperament].get(name, 1) for name in names])
    # Sorted, so that a seed gives the same game whatever the order of the offers.
    offer = rng.choice(sorted(kinds[chosen], key=lambda offer: json.dumps(offer, sort_keys=True)))
    return command_for(game, offer, lambda numbers: rng.choice(numbers[:20]))
