"""Why one move beats another, in facts that a player can check.

Both moves are played, and the two positions compared, so no rule is written here. Each difference has a rough worth in
pounds to the player who moves, which only decides what is told first.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from math import inf
from typing import NamedTuple, cast

from wight.types import Command, Event, Payment
from wight_engine import Game
from wight_engine.board.island import ALL_EDGES, by_hex
from wight_engine.board.network import network
from wight_engine.box.companies import PRIVATES
from wight_engine.box.trains import Train
from wight_engine.queries import state_of
from wight_engine.rules.operating import depot
from wight_engine.rules.operating.run import terms_of
from wight_engine.search.best_run import best_run
from wight_engine.search.budget import DEFAULT_BUDGET
from wight_engine.state import Corporation, State

TOLD = 2
DECISIVE, GREAT, SLIGHT = 10_000, 300, 5
RUNS_AHEAD = 0.4  # what a pound of revenue is worth to a share
TREASURY = 0.5  # and a pound in the treasury to its president
BUILDING = ("home_tile", "track", "token")
NO_FACT = "nothing is gained at once in money, shares, trains or runs, so the difference lies in the play that follows"


class Fact(NamedTuple):
    worth: float
    clause: str


def advantages(game: Game, move: Command, other: Command) -> str:
    """What speaks most for `move` against `other`, as part of a sentence. It names no player."""
    comparison = Comparison(state_of(game), Outcome(game, move), Outcome(game, other))
    facts = sorted((fact for fact in comparison.facts() if fact.worth > 0), key=lambda fact: -fact.worth)
    told = ", and ".join(fact.clause for fact in facts[:TOLD] if fact.worth >= facts[0].worth / 10) or NO_FACT
    return f"if the offer is accepted, {told}" if comparison.this.needs_consent else told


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
        touched = by_hex(reached.track)
        return {board.place_name(stop) for stop in reached.stops} | {
            f"the edge of {hex.title}"
            for hex in board.island.hexes.values()
            if touched[hex.index] & ALL_EDGES
            and all(each.state.board.layouts[hex.id].tile.colour == "white" for each in (self, other))
        }


class Comparison:
    def __init__(self, before: State, this: Outcome, other: Outcome) -> None:
        self.before, self.this, self.other = before, this, other
        self.player = before.to_act()

    def facts(self) -> Iterator[Fact]:
        yield from self._of_the_end()
        yield from self._of_the_player()
        if self.before.step == "bid":
            yield from self._of_the_bids()
        if self.before.step == "run":
            yield from self._of_the_runs()
        for name in self.before.corporations:
            this, other = self.this.state.corporations[name], self.other.state.corporations[name]
            yield from self._of_the_shares(this, other)
            yield from self._of_the_standing(this)
            yield from self._of_the_trains(this, other)
            if this.trains != other.trains or self.this.state.board is not self.other.state.board:
                yield from self._of_the_map(this, other)

    def _stake(self, corporation: Corporation) -> int:
        """The shares by which the player leads or trails the rival who has most. A president always has a stake."""
        seat, held = self.player.seat, corporation.held
        lead = held[seat] - max(held[:seat] + held[seat + 1 :])
        return max(lead, 2) if corporation.president == seat else lead

    def _called(self, corporation: Corporation) -> str:
        return corporation.id if self._stake(corporation) >= 0 else f"a rival's {corporation.id}"

    def _of_the_end(self) -> Iterator[Fact]:
        this, other = self.this.game, self.other.game
        if bool(this.ending or this.is_over) != bool(other.ending or other.is_over):
            is_ahead = self.player.name in this.standings()["winners"]
            if this.ending or this.is_over:
                yield Fact(DECISIVE * is_ahead, "it brings on the end of the game while in the lead")
            else:
                yield Fact(DECISIVE * (not is_ahead), "it does not bring on the end of the game while behind")

    def _of_the_player(self) -> Iterator[Fact]:
        seat, this, other = self.player.seat, self.this.state, self.other.state
        more = self.this.gains[self.player.account] - self.other.gains[self.player.account]
        yield Fact(more, f"it leaves £{more:,} more in hand")
        for private in this.players[seat].privates:
            if private not in other.players[seat].privates:
                income, verb = this.rules.figures.private_income[private], _keeps(private in self.player.privates)
                worth = this.rules.figures.private_value[private]
                yield Fact(worth, f"it {verb} the {PRIVATES[private].name}, which pays £{income} an operating round")

    def _of_the_bids(self) -> Iterator[Fact]:
        this, other = self.this.bid(self.player.seat), self.other.bid(self.player.seat)
        if this < other:
            yield Fact(
                other - this, f"it offers {f'£{this:,}' if this else 'nothing'} for a choice instead of £{other:,}"
            )
        elif this > other:
            yield Fact(SLIGHT, f"a rival must offer more than £{this:,} to choose next")

    def _of_the_runs(self) -> Iterator[Fact]:
        (revenue, subsidy), (other_revenue, other_subsidy) = self.this.run(), self.other.run()
        name = self.before.acting
        yield Fact(revenue - other_revenue, f"{name} earns £{revenue:,} instead of £{other_revenue:,}")
        yield Fact(subsidy - other_subsidy, f"{name} gets a subsidy of £{subsidy:,} instead of £{other_subsidy:,}")

    def _of_the_shares(self, this: Corporation, other: Corporation) -> Iterator[Fact]:
        seat, name, before = self.player.seat, this.id, self.before.corporations[this.id]
        held, other_held = this.held[seat], other.held[seat]
        holding, instead = f"it holds {_shares(held)} of {name}", f"instead of {other_held or 'none'}"
        if held > other_held:
            revenue = self.this.revenue(name, this.trains)
            about = f", which can run for £{revenue:,}," if revenue else ""
            yield Fact((held - other_held) * this.price, f"{holding}{about} {instead}")
        elif this.operated and not this.trains:
            yield Fact((other_held - held) * this.price, f"{holding}, which has no train, {instead}")
        if this.president == seat != other.president:
            yield Fact(GREAT, f"it {_keeps(before.president == seat)} the presidency of {name}")
        if this.par and other.par and this.par != other.par:
            yield Fact(this.par - other.par, f"{name} starts at £{this.par} a share instead of £{other.par}")
        price, other_price = self.this.price(before), self.other.price(before)
        worth = (price - other_price) * self._stake(this)
        yield Fact(worth, f"the share price of {self._called(this)} is £{price} instead of £{other_price}")

    def _of_the_standing(self, this: Corporation) -> Iterator[Fact]:
        name, stake = this.id, self._stake(this)
        for kind, worth, happens, is_spared in (
            ("corporation_floated", GREAT, "floats", "does not float yet"),
            ("insolvency_began", -GREAT, "becomes insolvent", "stays solvent"),
            ("corporation_bankrupted", -2 * GREAT, "goes bankrupt", "does not go bankrupt"),
        ):
            if change := self.this.befell(name, kind) - self.other.befell(name, kind):
                yield Fact(change * worth * stake / 2, f"{self._called(this)} {happens if change > 0 else is_spared}")
        if this.president == self.player.seat and self.before.round == "operating":
            cash = self.before.corporations[name].cash + self.this.gains[this.account]
            more = self.this.gains[this.account] - self.other.gains[this.account]
            clause = f"{name} has £{more:,} more in its treasury"
            if cash >= depot.next_price(self.this.state) > cash - more:
                yield Fact(GREAT, f"{clause}, enough for {depot.next_train(self.this.state).one}")
            else:
                yield Fact(TREASURY * more, clause)

    def _of_the_trains(self, this: Corporation, other: Corporation) -> Iterator[Fact]:
        name, is_own = this.id, this.president == self.player.seat
        if not is_own and other.trains and not this.trains:
            yield Fact(-GREAT * self._stake(this) / 2, f"{self._called(this)} is left without a train")
        elif is_own and self.this.life(name) > self.other.life(name):
            if other.trains:
                yield Fact(GREAT, f"{name} keeps a train when the {other.trains[-1].name} rusts")
            else:
                yield Fact(2 * GREAT, f"{name} has {this.trains[-1].one} instead of no train")
        elif is_own and len(this.trains) > len(other.trains):
            yield Fact(SLIGHT, f"{name} has {len(this.trains)} trains instead of {len(other.trains)}")

    def _of_the_map(self, this: Corporation, other: Corporation) -> Iterator[Fact]:
        name, called, stake = this.id, self._called(this), self._stake(this)
        now, other_now = self.this.revenue(name, this.trains), self.other.revenue(name, other.trains)
        if now != other_now:
            yield Fact(
                (now - other_now) * stake * RUNS_AHEAD, f"{called} can run for £{now:,} instead of £{other_now:,}"
            )
        if self.before.step not in BUILDING or name not in self.this.state.board.tokens:
            return
        if now == other_now:
            train = depot.next_train(self.before)
            then, other_then = self.this.revenue(name, (train,)), self.other.revenue(name, (train,))
            clause = f"with {train.one} {called} could run for £{then:,} instead of £{other_then:,}"
            yield Fact((then - other_then) * stake * RUNS_AHEAD / 2, clause)
        places, other_places = self.this.reach(name, self.other), self.other.reach(name, self.this)
        if stake > 0 and (gained := sorted(places - other_places)):
            yield Fact(SLIGHT, f"{name}'s track reaches {gained[0]}")
        if stake < 0 and (lost := sorted(other_places - places)):
            yield Fact(SLIGHT, f"the track of {called} does not reach {lost[0]}")
        if stake > 0 and len(self.this.game.tokens(name)) != len(self.other.game.tokens(name)):
            placed = set(self.this.game.tokens(name)) - set(self.other.game.tokens(name))
            place = placed and self.this.state.board.place_name(min(placed))
            yield Fact(SLIGHT, f"{name} holds a place in {place}" if place else f"{name} keeps a token for later")


def _keeps(had: bool) -> str:
    return "keeps" if had else "takes"


def _shares(count: int) -> str:
    return "1 share" if count == 1 else f"{count or 'no'} shares"
