"""What one move leads to, in the figures by which it is compared with another."""

from collections import Counter
from itertools import takewhile
from math import inf
from typing import cast

from wight.types import Command, Event, Payment
from wight_engine import Game
from wight_engine.board.network import network
from wight_engine.box.trains import Train
from wight_engine.queries import state_of
from wight_engine.rules.operating import depot
from wight_engine.rules.operating.run import terms_of
from wight_engine.search.best_run import best_run
from wight_engine.search.budget import DEFAULT_BUDGET
from wight_engine.state import Corporation
from wight_engine.wording import say

BUILDING = ("home_tile", "track", "token")


class Outcome:
    """The position after a move, and the events that are its own doing and not that of the turns that follow."""

    def __init__(self, game: Game, move: Command) -> None:
        self.game = game.copy()
        events = self.game.apply(move)
        self.needs_consent = self.game.step == "consent"
        if self.needs_consent:
            events += self.game.apply({"type": "accept"})
        self.state = state_of(self.game)
        # What follows a corporation's building by itself would follow whatever it built.
        count = 1 if game.step in BUILDING else len(events)
        self.events: list[Event] = list(
            takewhile(lambda event: event["type"] not in ("turn_started", "round_ended"), events[:count])
        )
        self.gains: Counter[str] = Counter()
        for event in self.events:
            for payment in cast(list[Payment], event.get("payments", [])):
                self.gains[payment["payer"]] -= payment["amount"]
                self.gains[payment["payee"]] += payment["amount"]

    def befell(self, name: str, kind: str) -> bool:
        return any(event["type"] == kind and event.get("corporation") == name for event in self.events)

    def price(self, before: Corporation) -> int:
        moves = [
            each["to"] for each in self.events if each["type"] == "price_moved" and each["corporation"] == before.id
        ]
        return moves[-1] if moves else before.price

    def run(self) -> tuple[int, int]:
        return next(
            ((each["revenue"], each["subsidy"]) for each in self.events if each["type"] == "routes_run"), (0, 0)
        )

    def bid(self, seat: int) -> int:
        return self.state.auction.bid if self.state.auction.bidder == seat else 0

    def life(self, name: str) -> float:
        """The count of new trains sold at which the corporation will have no train left."""
        return max(
            (depot.rusts_at(self.state, each) or inf for each in self.state.corporations[name].trains), default=0
        )

    def revenue(self, name: str, trains: tuple[Train, ...]) -> int:
        if not trains or name not in self.state.board.tokens:
            return 0
        corporation = self.state.corporations[name].copy()
        corporation.trains, corporation.insolvent = trains, False
        return best_run(self.state.board, terms_of(self.state, corporation), "revenue", DEFAULT_BUDGET)["revenue"]

    def reach(self, name: str, other: "Outcome") -> set[str]:
        """The places that the corporation's track leads to: stops, and hexes that are empty after either move."""
        board = self.state.board
        reached = network(board, name)
        return {board.place_name(stop) for stop in reached.stops} | {
            say("the edge of {hex}", hex=hex.title)
            for hex in board.island.hexes.values()
            if reached.track.edges_of(hex)
            and all(each.state.board.layouts[hex.index].tile.colour == "white" for each in (self, other))
        }
