"""Single facts of a game, far cheaper than a whole `view()`. They are for bots, which ask at every turn."""

from collections.abc import Callable
from operator import attrgetter

from wight_engine.board.network import network
from wight_engine.box.trains import TRAINS
from wight_engine.house_rules import as_data
from wight_engine.rules.ending import OVER, result, result_for
from wight_engine.rules.operating import depot
from wight_engine.rules.worth import value
from wight_engine.state import Player, State
from wight_engine.types import Ending, HouseRules, Result, Round, Step


class Queries:
    """An unknown player, corporation, train, private or hex raises `KeyError`."""

    __slots__ = ("_state",)
    _state: State

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in seating order."""
        return tuple([player.name for player in self._state.players])

    @property
    def options(self) -> tuple[str, ...]:
        return self._state.rules.options

    @property
    def revision(self) -> int:
        return self._state.rules.revision

    @property
    def house_rules(self) -> HouseRules:
        """The numbers that differ from the printed game. It is empty in a standard game."""
        return as_data(self._state.rules.figures)

    @property
    def round(self) -> Round:
        return {"kind": self._state.round, "turn": self._state.turn, "number": self._state.number}

    @property
    def phase(self) -> int:
        return self._state.phase.number

    @property
    def is_over(self) -> bool:
        return self._state.step == OVER

    @property
    def step(self) -> Step | None:
        """What is being decided; None once the game is over."""
        step = self._state.step
        return None if step == OVER else step  # type: ignore[return-value]  # no game rests at an interlude

    @property
    def player(self) -> str | None:
        """Who is to act; None once the game is over."""
        return None if self._state.step == OVER else self._state.to_act().name

    @property
    def corporation(self) -> str | None:
        """The corporation whose turn it is; None when a player acts for themselves."""
        return self._state.acting or None

    @property
    def result(self) -> Result | None:
        """The `reason`, `scores` and `winners`, once the game is over."""
        return result(self._state) if self._state.step == OVER else None

    def standings(self) -> Result:
        """The result if the players stopped now, with the reason `ended_early`. Once the game is over, its result."""
        return self.result or result_for(self._state, "ended_early")

    @property
    def ending(self) -> Ending | None:
        """Why the game is about to end: `nationalisation`, `stock_market` or `bank`. Otherwise None."""
        state = self._state
        return None if state.step == OVER else state.ending or ("nationalisation" if state.nationalisation else None)

    @property
    def auction_items(self) -> list[str]:
        """The privates and corporations that the opening auction has still to sell."""
        return list(self._state.auction.items)

    @property
    def next_train(self) -> str:
        """The new train that the depot sells."""
        return depot.next_train(self._state).name

    @property
    def trains_sold(self) -> int:
        """How many new trains the depot has sold."""
        return self._state.trains_sold

    def train_price(self, train: str) -> int:
        """What the depot asks for it."""
        return self._state.rules.figures.train_price[train]

    def rusts_at(self, train: str) -> int | None:
        """The `trains_sold` at which it rusts; None if it never does."""
        return depot.rusts_at(self._state, TRAINS[train])

    def private_value(self, private: str) -> int:
        return self._state.rules.figures.private_value[private]

    def private_income(self, private: str) -> int:
        return self._state.rules.figures.private_income[private]

    def cash(self, player: str) -> int:
        return self._player(player).cash

    def value(self, player: str) -> int:
        """What the player would score if the game ended now."""
        return value(self._state, self._player(player))

    def shares(self, player: str, corporation: str) -> int:
        return self._state.corporations[corporation].held[self._player(player).seat]

    def privates(self, player: str) -> list[str]:
        return list(self._player(player).privates)

    def treasury(self, corporation: str) -> int:
        return self._state.corporations[corporation].cash

    def price(self, corporation: str) -> int | None:
        """None until the corporation is started."""
        return self._state.corporations[corporation].price or None

    def par(self, corporation: str) -> int | None:
        """None until the corporation is started."""
        return self._state.corporations[corporation].par or None

    def has_floated(self, corporation: str) -> bool:
        return self._state.corporations[corporation].floated

    def revenue(self, corporation: str) -> int:
        """Of its latest run, whether paid out or withheld."""
        return self._state.corporations[corporation].revenue

    def president(self, corporation: str) -> str | None:
        state = self._state
        seat = state.corporations[corporation].president
        return None if seat is None else state.players[seat].name

    def trains(self, corporation: str) -> list[str]:
        """The smallest first."""
        return [train.name for train in self._state.corporations[corporation].trains]

    def tokens(self, corporation: str) -> list[str]:
        """The cities that hold its tokens, sorted."""
        return sorted(self._state.board.tokens.get(self._state.corporations[corporation].id, ()))

    def network(self, corporation: str) -> list[str]:
        """The stops that can be reached from its tokens, sorted."""
        return sorted(network(self._state.board, self._state.corporations[corporation].id).stops)

    def tile(self, hex: str) -> tuple[str, int] | None:
        """The name and rotation of the tile that has been laid on a hex."""
        board = self._state.board
        layout = board.layouts[board.island.hexes[hex].index]  # compiled code would raise TypeError for no text
        return (layout.tile.name, layout.rotation) if layout.tile.count else None

    def _player(self, name: str) -> Player:
        for player in self._state.players:
            if player.name == name:
                return player
        raise KeyError(name)


# The game's own state, not a copy. It is for the built-in bots, which read it far too often to ask piecemeal.
state_of: Callable[[Queries], State] = attrgetter("_state")
