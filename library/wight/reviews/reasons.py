"""Why one move beats another, in facts that a player can check.

Both moves are played, and the two positions compared, so no rule is written here. Each difference has a rough worth in
pounds to the player who moves, which only decides what is told first.
"""

from collections.abc import Iterator
from typing import NamedTuple

from wight.reviews.outcome import BUILDING, Outcome
from wight.types import Command
from wight_engine import Game
from wight_engine.box.companies import PRIVATES
from wight_engine.message import Message
from wight_engine.queries import state_of
from wight_engine.rules.operating import depot
from wight_engine.state import Corporation, State
from wight_engine.wording import plural, say, template

DECISIVE, GREAT, SLIGHT = 10_000, 300, 5
RUNS_AHEAD = 0.4  # what a pound of revenue is worth to a share
TREASURY = 0.5  # and a pound in the treasury to its president
# Translators: the sentences of this file are clauses on why one move is better than another for the player who moves.
NO_FACT = say(
    "nothing is gained at once in money, shares, trains or runs, so the difference lies in the play that follows",
    code="nothing_at_once",
)
# By event: its worth to a president, and the clauses for when it happens and for when it does not.
_FATES = {
    "corporation_floated": (
        GREAT,
        ("floats", template("{corporation} floats")),
        ("does_not_float", template("{corporation} does not float yet")),
    ),
    "insolvency_began": (
        -GREAT,
        ("becomes_insolvent", template("{corporation} becomes insolvent")),
        ("stays_solvent", template("{corporation} stays solvent")),
    ),
    "corporation_bankrupted": (
        -2 * GREAT,
        ("goes_bankrupt", template("{corporation} goes bankrupt")),
        ("does_not_go_bankrupt", template("{corporation} does not go bankrupt")),
    ),
}


class Fact(NamedTuple):
    worth: float
    clause: str  # a `Message` with a `code`


def advantages(game: Game, move: Command, other: Command) -> str:
    """What speaks most for `move` against `other`, as part of a sentence. It names no player."""
    comparison = Comparison(state_of(game), Outcome(game, move), Outcome(game, other))
    facts = sorted((fact for fact in comparison.facts() if fact.worth > 0), key=lambda fact: -fact.worth)
    told, *more = [fact.clause for fact in facts[:2] if fact.worth >= facts[0].worth / 10] or [NO_FACT]
    if more:
        told = say("{first}, and {second}", first=told, second=more[0])
    if comparison.this.needs_consent:
        return say("if the offer is accepted, {advantages}", code="if_accepted", advantages=told)
    return told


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
        return (
            corporation.id
            if self._stake(corporation) >= 0
            else say("a rival's {corporation}", corporation=corporation.id)
        )

    def _of_the_end(self) -> Iterator[Fact]:
        this, other = self.this.game, self.other.game
        if bool(this.ending or this.is_over) != bool(other.ending or other.is_over):
            is_ahead = self.player.name in this.standings()["winners"]
            if this.ending or this.is_over:
                yield Fact(
                    DECISIVE * is_ahead, say("the game heads for its end with the player ahead", code="ends_ahead")
                )
            else:
                yield Fact(
                    DECISIVE * (not is_ahead),
                    say("the game goes on, so the player has time to catch up", code="plays_on_behind"),
                )

    def _of_the_player(self) -> Iterator[Fact]:
        seat, this, other = self.player.seat, self.this.state, self.other.state
        more = self.this.gains[self.player.account] - self.other.gains[self.player.account]
        yield Fact(more, say("the player has £{more:,} more in cash", code="more_cash", more=more))
        for private in this.players[seat].privates:
            if private not in other.players[seat].privates:
                figures, had = this.rules.figures, private in self.player.privates
                yield Fact(figures.private_value[private], _private(private, figures.private_income[private], had))

    def _of_the_bids(self) -> Iterator[Fact]:
        this, other = self.this.bid(self.player.seat), self.other.bid(self.player.seat)
        if this < other:
            lower = template("the player bids only £{bid:,} instead of £{other:,}")
            clause = lower if this else template("the player does not risk a bid of £{other:,}")
            yield Fact(other - this, clause.format(code="bids_less", bid=this, other=other))
        elif this > other:
            yield Fact(SLIGHT, say("a rival must bid more than £{bid:,} to choose next", code="bids_more", bid=this))

    def _of_the_runs(self) -> Iterator[Fact]:
        (revenue, subsidy), (other_revenue, other_subsidy) = self.this.run(), self.other.run()
        earns = template("{corporation} earns £{amount:,} instead of £{other:,}")
        gets = template("{corporation} gets a subsidy of £{amount:,} instead of £{other:,}")
        yield Fact(revenue - other_revenue, _instead(earns, "revenue", self.before.acting, revenue, other_revenue))
        yield Fact(subsidy - other_subsidy, _instead(gets, "subsidy", self.before.acting, subsidy, other_subsidy))

    def _of_the_shares(self, this: Corporation, other: Corporation) -> Iterator[Fact]:
        seat, name, before = self.player.seat, this.id, self.before.corporations[this.id]
        more = this.held[seat] - other.held[seat]
        if more > 0:
            revenue = self.this.revenue(name, this.trains)
            yield Fact(more * this.price, _more_shares(name, more, revenue))
        elif this.operated and not this.trains:
            yield Fact(-more * this.price, _fewer_shares(name, -more))
        if this.president == seat != other.president:
            kept = say("the player stays president of {corporation}", code="keeps_presidency", corporation=name)
            taken = say("the player becomes president of {corporation}", code="takes_presidency", corporation=name)
            yield Fact(GREAT, kept if before.president == seat else taken)
        if this.par and other.par and this.par != other.par:
            starts = template("{corporation} starts at £{amount} a share instead of £{other}")
            yield Fact(this.par - other.par, _instead(starts, "par", name, this.par, other.par))
        price, other_price = self.this.price(before), self.other.price(before)
        worth = (price - other_price) * self._stake(this)
        clause = template("the share price of {corporation} is £{amount} instead of £{other}")
        yield Fact(worth, _instead(clause, "share_price", self._called(this), price, other_price))

    def _of_the_standing(self, this: Corporation) -> Iterator[Fact]:
        name, stake = this.id, self._stake(this)
        for kind, (worth, happens, is_spared) in _FATES.items():
            if change := self.this.befell(name, kind) - self.other.befell(name, kind):
                code, fate = happens if change > 0 else is_spared
                yield Fact(change * worth * stake / 2, fate.format(code=code, corporation=self._called(this)))
        if this.president == self.player.seat and self.before.round == "operating":
            cash = self.before.corporations[name].cash + self.this.gains[this.account]
            more = self.this.gains[this.account] - self.other.gains[this.account]
            if cash >= depot.next_price(self.this.state) > cash - more:
                clause = template("{corporation} has £{more:,} more in its treasury, enough for {a_train}")
                a_train = depot.next_train(self.this.state).one
                yield Fact(GREAT, clause.format(code="affords_train", corporation=name, more=more, a_train=a_train))
            else:
                clause = template("{corporation} has £{more:,} more in its treasury")
                yield Fact(TREASURY * more, clause.format(code="more_treasury", corporation=name, more=more))

    def _of_the_trains(self, this: Corporation, other: Corporation) -> Iterator[Fact]:
        name, is_own = this.id, this.president == self.player.seat
        if not is_own and other.trains and not this.trains:
            clause = say("{corporation} is left without a train", code="no_train", corporation=self._called(this))
            yield Fact(-GREAT * self._stake(this) / 2, clause)
        elif is_own and self.this.life(name) > self.other.life(name):
            if other.trains:
                clause = template("{corporation} keeps a train when the {train} rusts")
                yield Fact(GREAT, clause.format(code="outlasts_rust", corporation=name, train=other.trains[-1].name))
            else:
                clause = template("{corporation} has {a_train} instead of none")
                yield Fact(2 * GREAT, clause.format(code="has_train", corporation=name, a_train=this.trains[-1].one))
        elif is_own and len(this.trains) > len(other.trains):
            clause = template("{corporation} has {amount} trains instead of {other}")
            yield Fact(SLIGHT, _instead(clause, "more_trains", name, len(this.trains), len(other.trains)))

    def _of_the_map(self, this: Corporation, other: Corporation) -> Iterator[Fact]:
        name, called, stake = this.id, self._called(this), self._stake(this)
        now, other_now = self.this.revenue(name, this.trains), self.other.revenue(name, other.trains)
        if now != other_now:
            clause = template("{corporation} can run for £{amount:,} instead of £{other:,}")
            yield Fact((now - other_now) * stake * RUNS_AHEAD, _instead(clause, "best_run", called, now, other_now))
        if self.before.step not in BUILDING or name not in self.this.state.board.tokens:
            return
        if now == other_now:
            train = depot.next_train(self.before)
            then, other_then = self.this.revenue(name, (train,)), self.other.revenue(name, (train,))
            clause = say(
                "with {a_train} {corporation} could run for £{amount:,} instead of £{other:,}",
                code="next_run",
                a_train=train.one,
                corporation=called,
                amount=then,
                other=other_then,
            )
            yield Fact((then - other_then) * stake * RUNS_AHEAD / 2, clause)
        places, other_places = self.this.reach(name, self.other), self.other.reach(name, self.this)
        if stake > 0 and (gained := sorted(places - other_places)):
            clause = say("{corporation}'s track reaches {place}", code="reaches", corporation=name, place=gained[0])
            yield Fact(SLIGHT, clause)
        if stake < 0 and (lost := sorted(other_places - places)):
            clause = template("the track of {corporation} does not reach {place}")
            yield Fact(SLIGHT, clause.format(code="cut_off", corporation=called, place=lost[0]))
        if stake > 0 and len(self.this.game.tokens(name)) != len(self.other.game.tokens(name)):
            placed = set(self.this.game.tokens(name)) - set(self.other.game.tokens(name))
            if placed:
                place = self.this.state.board.place_name(min(placed))
                clause = say("{corporation} has a token in {place}", code="token", corporation=name, place=place)
            else:
                clause = say("{corporation} keeps a token for later", code="saves_token", corporation=name)
            yield Fact(SLIGHT, clause)


def _instead(clause: Message, code: str, corporation: str, amount: int, other: int) -> Message:
    return clause.format(code=code, corporation=corporation, amount=amount, other=other)


def _private(private: str, income: int, had: bool) -> Message:
    keeps = template("the player keeps the {private}, which pays £{income} an operating round")
    takes = template("the player gets the {private}, which pays £{income} an operating round")
    clause, code = (keeps, "keeps_private") if had else (takes, "takes_private")
    return clause.format(code=code, private=PRIVATES[private].name, income=income)


def _more_shares(corporation: str, count: int, revenue: int) -> Message:
    # Translators: {shares} is such as "2 more shares".
    plain = template("the player has {shares} of {corporation}")
    running = template("the player has {shares} of {corporation}, which can run for £{revenue:,}")
    shares = plural("{count} more share", "{count} more shares", count)
    clause = running if revenue else plain
    return clause.format(code="more_shares", shares=shares, count=count, corporation=corporation, revenue=revenue)


def _fewer_shares(corporation: str, count: int) -> Message:
    clause = template("the player has {shares} of {corporation}, which has no train")
    shares = plural("{count} share fewer", "{count} fewer shares", count)
    return clause.format(code="fewer_shares", shares=shares, count=count, corporation=corporation)
