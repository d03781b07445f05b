"""What `advise` and `review` give. Chances are by player, from 0 to 1."""

from typing import TypedDict

from wight_engine.types import Command


class RatedMove(TypedDict):
    command: Command
    label: str
    chances: dict[str, float]


class Advice(TypedDict):
    player: str
    moves: list[RatedMove]
    note: str


class TurningPoint(TypedDict):
    """`position` and `version` are those before the move."""

    position: int
    version: int
    round: str
    player: str
    move: RatedMove
    better: RatedMove
    difference: float
    text: str


class RoundStart(TypedDict):
    name: str
    position: int


class Review(TypedDict):
    """Position `n` is the game after `n` commands. It has `chances[n]`, and is `versions[n]` of a hosted game."""

    players: list[str]
    chances: list[dict[str, float]]
    versions: list[int]
    rounds: list[RoundStart]
    turning_points: list[TurningPoint]
    note: str
