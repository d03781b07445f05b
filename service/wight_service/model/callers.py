"""Who acts in a game."""

from dataclasses import dataclass
from typing import Literal

By = Literal["host", "seat", "bot", "order", "players"]
PEOPLE: tuple[By, ...] = ("host", "seat")


@dataclass(frozen=True, slots=True)
class Caller:
    """The host or all the players together, or else a person, bot or standing order that acts for one player."""

    by: By
    player: str | None = None

    def acts_for(self, player: str | None) -> bool:
        return self.by == "host" or self.player == player


HOST = Caller("host")
ALL_PLAYERS = Caller("players")


@dataclass(frozen=True, slots=True)
class Role:
    """What a request's credentials stand for in one game. Only a person can hold several seats, or one and be host."""

    is_host: bool = False
    players: tuple[str, ...] = ()

    def callers(self, first: str | None = None) -> list[Caller]:
        """All that it may act as: its seats, starting with that of the player `first`, and then the host."""
        seats = [Caller("seat", player) for player in sorted(self.players, key=lambda player: player != first)]
        return [*seats, HOST] if self.is_host else seats

    def caller(self, to_act: str | None) -> Caller:
        """Who makes its move. A host who holds a seat is that seat, and so never moves for another by mistake."""
        return self.callers(to_act)[0]


HOST_ROLE = Role(is_host=True)
