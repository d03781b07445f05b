"""Who acts in a game."""

from dataclasses import dataclass
from typing import Literal

By = Literal["host", "seat", "bot", "order"]
PEOPLE: tuple[By, ...] = ("host", "seat")


@dataclass(frozen=True, slots=True)
class Caller:
    """The host, who has no seat, or a person, bot or standing order that acts for one player."""

    by: By
    player: str | None = None

    def acts_for(self, player: str | None) -> bool:
        return self.by == "host" or self.player == player


HOST = Caller("host")
