"""What `advise` and `review` give. Chances are by player, from 0 to 1."""

from typing import Annotated, TypedDict

from wight_engine.types import Command


class RatedMove(TypedDict):
    """A move, and how the game would stand after it."""

    command: Command
    label: Annotated[str, "The move in words."]
    chances: Annotated[dict[str, float], "Each player's chance to win after the move, from 0 to 1."]


class Advice(TypedDict):
    """The best few moves in a position."""

    player: Annotated[str, "Whose decision it is."]
    moves: Annotated[list[RatedMove], "The best first."]
    note: Annotated[str, "Says that the chances are estimates. Show it with them."]


class TurningPoint(TypedDict):
    """A move that cost its player much of their chance to win."""

    position: Annotated[int, "The position before the move, as an index of `chances`."]
    version: Annotated[int, "The version before the move: the one to look at, or to fork."]
    round: Annotated[str, "A short label: `Auction`, `SR 2` or `OR 2.1`."]
    player: Annotated[str, "Who made the move."]
    move: Annotated[RatedMove, "What they played."]
    better: Annotated[RatedMove, "What looks better."]
    difference: Annotated[float, "The player's chance after the better move, less that after their own."]
    text: Annotated[str, "All this in words. It starts with the player's name."]


class RoundStart(TypedDict):
    """Where a round begins."""

    name: Annotated[str, "A short label: `Auction`, `SR 2` or `OR 2.1`."]
    position: Annotated[int, "Its first position, as an index of `chances`."]


class Review(TypedDict):
    """The chances through a game, and its turning points. Moves that were undone are left out."""

    players: Annotated[list[str], "In seating order."]
    chances: Annotated[list[dict[str, float]], "By player: at the opening, and after each command."]
    versions: Annotated[list[int], "The version of each of those positions."]
    rounds: Annotated[list[RoundStart], "Each round in which someone had to act, in order."]
    turning_points: Annotated[list[TurningPoint], "In the order of play."]
    note: Annotated[str, "Says that the chances are estimates. Show it with them."]
