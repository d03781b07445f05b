"""What must hold at every moment of every game."""

import json
import re
from collections import Counter

from tests.engine.commands import refusal
from tests.engine.temperaments import command_for
from wight_engine import Game

# A figure that was left out, a Python value or a slip of grammar.
GARBLED = re.compile(r"[{}\[\]<>]|None|True|False|£-|£\D|  |^ |\ba 8|\b1 shares")


class Audit:
    """Follows one game through its events, and holds the view against them."""

    def __init__(self, game):
        self.box = game.components()
        self.purses, self.trains_made, self.rusted = Counter(), Counter(), set()
        self.follow(game.opening_events())

    def follow(self, events):
        assert events == json.loads(json.dumps(events))
        for event in events:
            assert event["text"].endswith(".")
            assert not GARBLED.search(event["text"]), event
            for payment in event.get("payments", []):
                assert payment["amount"] > 0
                self.purses[payment["payer"]] -= payment["amount"]
                self.purses[payment["payee"]] += payment["amount"]
            if event["type"] == "train_bought" and not event["seller"] and not event["discarded"]:
                self.trains_made[event["train"]] += 1
            elif event["type"] == "trains_rusted":
                self.rusted.add(event["train"])

    def check(self, view):
        for kind in ("player", "corporation"):
            for name, holder in view[f"{kind}s"].items():
                assert holder["cash"] == self.purses[f"{kind}:{name}"] >= 0
        self._check_shares(view)
        self._check_trains(view)
        self._check_tiles(view)

    def _check_shares(self, view):
        for name, corporation in view["corporations"].items():
            held = {player: holder["shares"].get(name, 0) for player, holder in view["players"].items()}
            places = [corporation["ipo"], corporation["market"], *held.values()]
            assert (sum(places), min(places) >= 0) == (10, True)
            if corporation["president"]:
                assert held[corporation["president"]] == max(held.values()) >= 2
            else:
                assert max(held.values()) < 2
                assert corporation["market"] >= 2 or corporation["ipo"] == 10
        prices = [view["corporations"][name]["price"] for name in view["market_order"]]
        assert prices == sorted(filter(None, (c["price"] for c in view["corporations"].values())), reverse=True)
        privates = view["bank_privates"] + [p for player in view["players"].values() for p in player["privates"]]
        assert len(privates) == len(set(privates))

    def _check_trains(self, view):
        depot, types = view["depot"], self.box["trains"]
        owned = Counter(train for corporation in view["corporations"].values() for train in corporation["trains"])
        assert owned + Counter(depot["discarded"]) == {
            t: n for t, n in self.trains_made.items() if t not in self.rusted
        }
        assert self.rusted == {name for name, train in types.items() if train["rusted_by"] in self.trains_made}
        for name in types.keys() - {"9+5"}:
            sold = types[name]["count"] - depot["left"] if name == depot["next"] else types[name]["count"]
            assert self.trains_made[name] == (sold if name <= depot["next"] else 0)

    def _check_tiles(self, view):
        laid = Counter(tile["tile"] for tile in view["tiles"].values())
        assert view["tile_supply"] == {name: tile["count"] - laid[name] for name, tile in self.box["tiles"].items()}
        assert min(view["tile_supply"].values()) >= 0


def check_every_offer_is_accepted_at_its_hinted_cost(game):
    hints = game.hints()
    assert len({hint["label"] for hint in hints}) == len(hints)
    for offer, hint in zip(game.legal(), hints, strict=True):
        assert not GARBLED.search(hint["text"]), hint
        payments = game.copy().apply(command_for(game, offer, min))[0].get("payments", [])
        if offer["type"] not in ("bid", "dividend", "accept") and "seller" not in offer:
            assert hint["cost"] == sum(p["amount"] if p["payee"] == "bank" else -p["amount"] for p in payments)
        if any(isinstance(value, dict) for value in offer.values()):
            game.copy().apply(command_for(game, offer, max))


def check_what_is_not_offered_is_refused(game, elsewhere):
    """`elsewhere` are offers from other moments. Numbers just outside a range are tried as well."""
    legal = game.legal()
    for offer in legal:
        for key, span in offer.items():
            if isinstance(span, dict):
                refusal(game, offer | {key: span["min"] - span["step"]})
                refusal(game, offer | {key: span["max"] + span["step"]})
    for offer in elsewhere:
        if offer not in legal and not any(isinstance(value, dict) for value in offer.values()):
            assert not GARBLED.search(refusal(game, offer).message)


def twins(game):
    return [game.copy(), Game.restore(json.loads(json.dumps(game.snapshot())))]
