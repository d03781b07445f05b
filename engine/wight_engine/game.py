"""One game of 1860."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Self

from wight_engine.commands import read_routes
from wight_engine.errors import IllegalCommand, quoted
from wight_engine.log import Log
from wight_engine.lookahead.key import key
from wight_engine.lookahead.moves import sampled
from wight_engine.options import REVISION, choose_rules
from wight_engine.queries import Queries
from wight_engine.rules import flow
from wight_engine.rules.ending import OVER
from wight_engine.rules.operating import run
from wight_engine.rules.setup import set_up
from wight_engine.search.best_run import best_run
from wight_engine.search.budget import DEFAULT_BUDGET
from wight_engine.snapshot import restore, snapshot
from wight_engine.state import State
from wight_engine.types import (
    GOALS,
    BestRun,
    Command,
    CommandLike,
    Components,
    Event,
    Explanation,
    Forecast,
    Goal,
    Hint,
    HouseRulesLike,
    Json,
    Offer,
    PricedRoute,
    PricedRun,
    Quote,
    Route,
    View,
)
from wight_engine.views.box_contents import box_contents
from wight_engine.views.effects import effects_of_command
from wight_engine.views.explanations import explanations
from wight_engine.views.forecast import forecast
from wight_engine.views.hints import hint
from wight_engine.views.narration import narrate
from wight_engine.views.view import view
from wight_engine.whole import whole_number
from wight_engine.wording import say


class Game(Queries):
    """Commands, offers, events and views are plain JSON data. The caller may keep or change what it gets."""

    __slots__ = ()
    _draw: ClassVar[Callable[["Game"], str] | None] = None

    def __init__(
        self,
        players: Iterable[str],
        options: Iterable[str] = (),
        revision: int = REVISION,
        house_rules: HouseRulesLike | None = None,
    ) -> None:
        """`players` are 2 to 4 names, in seating order. Raises `InvalidSetup`.

        `house_rules` changes numbers of `components()`, in its shape: `{"trains": {"3+2": {"price": 280}}}`.
        """
        self._state = set_up(players, choose_rules(options, revision, house_rules))

    def opening_events(self) -> list[Event]:
        """The events of the setup, which come before those of the first command."""
        log = Log()
        set_up(self.players, self._state.rules, log)
        return narrate(log.facts)

    def components(self) -> Components:
        """The components of this game, under its options and house rules."""
        return box_contents(self.options, self.house_rules)

    def legal(self) -> list[Offer]:
        """The offers of whoever is to act. They are commands, but a number may be a range, and a run has no routes."""
        state = self._state
        return [] if state.step == OVER else flow.STEPS[state.step].offers(state)

    def moves(self) -> list[Command]:
        """Commands that `apply` takes as they are: the offers, with a few numbers from each range, and the best run."""
        if self._state.step == "run":
            return [run.best_command(self._state, DEFAULT_BUDGET)]
        return sampled(self._state, self.legal())

    def key(self) -> int:
        """A 128-bit number, the same in every process, and equal for positions that play on alike, seat by seat."""
        return key(self._state)

    def hints(self) -> list[Hint]:
        """For each offer of `legal()`, in the same order: its words, its `cost` and what it sets off."""
        return [hint(self._state, offer) for offer in self.legal()]

    def explanations(self) -> list[Explanation]:
        """Why moves that a player may look for are not offered, and why a corporation has no turn or no run."""
        return explanations(self._state)

    def effects(self, command: CommandLike) -> tuple[list[Event], bool]:
        """A hint's `effects` and `serious` for a whole command, such as a run. Raises `IllegalCommand`."""
        return effects_of_command(self._state, command)

    def apply(self, command: CommandLike) -> list[Event]:
        """Returns the events that the command caused. Raises `IllegalCommand`, and then nothing has changed."""
        return flow.apply(self._state, command)

    def play(self, command: CommandLike) -> None:
        """As `apply`, with the same checks, but faster because it makes no events. It is for search and playouts."""
        flow.play(self._state, command)

    def view(self) -> View:
        return view(self._state)

    def price_run(self, routes: Sequence[Route | PricedRoute]) -> PricedRun:
        """The `revenue`, `subsidy` and priced `routes` of a run, at step `run`. Raises `IllegalCommand`."""
        return run.price(self._state, self._routes(routes)).priced()

    def quote(self, routes: Sequence[Route | PricedRoute]) -> Quote:
        """As `price_run`, for routes still being drawn: the rules that they break are listed as `problems`."""
        appraisal = run.quote(self._state, self._routes(routes))
        return {**appraisal.priced(), "problems": appraisal.problems}

    def best_run(self, goal: Goal = "revenue", corporation: str | None = None, budget: int = DEFAULT_BUDGET) -> BestRun:
        """As `price_run`, for the run with the most revenue, or the greatest total of revenue and subsidy.

        Outside step `run` it needs a `corporation`, and answers for its trains on today's map.
        `exact` is false if the `budget` of steps ran out; the run is then the best that was found.
        Raises `IllegalCommand`.
        """
        state = self._state
        if goal not in GOALS:
            raise IllegalCommand(
                "malformed_command", say("The goal must be 'revenue' or 'total', not {goal}.", goal=quoted(goal))
            )
        steps = whole_number(budget)
        if steps is None or steps < 0:
            raise IllegalCommand("malformed_command", say("The budget must be a whole number of steps, 0 or more."))
        if corporation is None:
            if state.step != "run":
                raise IllegalCommand("corporation_required", say("No corporation is running now, so name one."))
            corporation = state.acting
        if not isinstance(corporation, str) or corporation not in state.corporations:
            raise IllegalCommand("unknown_name", say("There is no corporation {name}.", name=quoted(corporation)))
        return best_run(state.board, run.terms_of(state, state.corporations[corporation]), goal, steps)

    def forecast(self) -> Forecast:
        """How nationalisation would go: its `rounds`, and the final `scores` and `winners`.

        Each corporation makes its best run for revenue, and builds and buys only what it must. Until
        nationalisation has begun the answer is `hypothetical`: as if it began now, with a new round.
        A finished game has no rounds to come.
        """
        return forecast(self._state)

    def copy(self) -> Self:
        """An independent game in the same position."""
        return self._of(self._state.copy())

    def renamed(self, names: Mapping[str, str]) -> Self:
        """A copy in which these players have other names. The names must stay distinct, and are not checked."""
        game = self.copy()
        for player in game._state.players:
            player.name = names.get(player.name, player.name)
        return game

    def snapshot(self) -> Json:
        """Plain JSON data, from which `restore` makes the same game."""
        return snapshot(self._state)

    @classmethod
    def restore(cls, snapshot: Json) -> Self:
        """Raises `ValueError` if the snapshot cannot be read: `UnknownRevision`, if the game's rules are newer."""
        return cls._of(restore(snapshot))

    @staticmethod
    def draw_with(draw: Callable[["Game"], str]) -> None:
        """Have notebooks show every game as the SVG that this function gives. Importing `wight` does so."""
        Game._draw = draw

    @classmethod
    def _of(cls, state: State) -> Self:
        game = object.__new__(cls)
        game._state = state
        return game

    def _routes(self, routes: Sequence[Route | PricedRoute]) -> list[Route]:
        if self._state.step != "run":
            raise flow.not_now(self._state, say("a run"))
        return read_routes(routes)

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[Json], Self], tuple[Json]]:
        # Tiles and trains are compared by identity, so a deep copy or a pickle goes by way of a snapshot.
        return self.restore, (self.snapshot(),)

    def __repr__(self) -> str:
        state = self._state
        now = "over" if self.is_over else f"{state.round} {state.turn}.{state.number}, {self.player} at {state.step}"
        return f"<Game of {', '.join(self.players)}: {now}>"

    def _repr_svg_(self) -> str | None:
        return Game._draw(self) if Game._draw else None
