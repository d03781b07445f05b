"""Single facts of a game, far cheaper than a whole `view()`. They are for bots, which ask at every turn."""

from engine.data import Json
from engine.ending import OVER, result
from engine.state import Player, State
from engine.worth import value


class Queries:
    """An unknown player or corporation raises `KeyError`."""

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
    def round(self) -> Json:
        return {"kind": self._state.round, "turn": self._state.turn, "number": self._state.number}

    @property
    def phase(self) -> int:
        return self._state.phase.number

    @property
    def is_over(self) -> bool:
        return self._state.step == OVER

    @property
    def step(self) -> str | None:
        """What is being decided; None once the game is over."""
        step = self._state.step
        return None if step == OVER else step

    @property
    def player(self) -> str | None:
        """Who is to act; None once the game is over."""
        return None if self._state.step == OVER else self._state.to_act().name

    @property
    def corporation(self) -> str | None:
        """The corporation whose turn it is; None when a player acts for themselves."""
        return self._state.acting or None

    @property
    def result(self) -> Json | None:
        """The `reason`, `scores` and `winners`, once the game is over."""
        return result(self._state) if self._state.step == OVER else None

    def cash(self, player: str) -> int:
        return self._player(player).cash

    def value(self, player: str) -> int:
        """What the player would score if the game ended now."""
        return value(self._state, self._player(player))

    def shares(self, player: str, corporation: str) -> int:
        return self._state.corporations[corporation].held[self._player(player).seat]

    def treasury(self, corporation: str) -> int:
        return self._state.corporations[corporation].cash

    def price(self, corporation: str) -> int | None:
        """None until the corporation is started."""
        return self._state.corporations[corporation].price or None

    def president(self, corporation: str) -> str | None:
        seat = self._state.corporations[corporation].president
        return None if seat is None else self._state.players[seat].name

    def trains(self, corporation: str) -> list[str]:
        """The smallest first."""
        return [train.name for train in self._state.corporations[corporation].trains]

    def _player(self, name: str) -> Player:
        for player in self._state.players:
            if player.name == name:
                return player
        raise KeyError(name)
