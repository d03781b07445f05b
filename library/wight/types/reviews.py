"""What `advise` and `review` give. Chances are by player, from 0 to 1."""

from typing import Annotated, Literal, NotRequired, TypedDict

from wight_engine.types import Command, SentenceFacts

DecisionKind = Literal["auction", "shares", "track", "tokens", "runs", "dividends", "trains"]
ReasonFacts = Annotated[list[SentenceFacts], "For each clause of the `reason`. An older stored job has none."]


class RatedMove(TypedDict):
    """A move, and how the game would stand after it."""

    command: Command
    label: Annotated[str, "The move in words."]
    label_facts: NotRequired[Annotated[SentenceFacts, "Its code is that of a hint. An older stored job has none."]]
    chances: Annotated[dict[str, float], "Each player's chance to win after the move, from 0 to 1."]
    reason: NotRequired[Annotated[str, "In advice: what speaks for the move, as a sentence that names no player."]]
    reason_facts: NotRequired[ReasonFacts]
    error: NotRequired[
        Annotated[float, "In advice: the standard error of the player's chance, from how it moves in short playouts."]
    ]


class Advice(TypedDict):
    """The best few moves in a position."""

    player: Annotated[str, "Whose decision it is."]
    moves: Annotated[list[RatedMove], "The best first."]
    note: Annotated[str, "Says that the chances are estimates. Show it with them."]


class TurningPoint(TypedDict):
    """A move that playouts to the end of the game have shown to be worse than another."""

    position: Annotated[int, "The position before the move, as an index of `chances`."]
    version: Annotated[int, "The version before the move: the one to look at, or to fork."]
    round: Annotated[str, "A short label: `Auction`, `SR 2` or `OR 2.1`."]
    player: Annotated[str, "Who made the move."]
    move: Annotated[RatedMove, "What they played. Its chances are from playouts, and so may differ from the curve."]
    better: Annotated[RatedMove, "What advice would have put first, with its chances from the same playouts."]
    difference: Annotated[float, "The player's chance after the better move, less that after their own. It errs low."]
    error: NotRequired[Annotated[float, "The standard error of the `difference`. An older stored review has none."]]
    reason: NotRequired[
        Annotated[str, "What speaks for the better move. It names no player. An older stored review has none."]
    ]
    reason_facts: NotRequired[ReasonFacts]
    corporation: NotRequired[Annotated[str | None, "For which the move was made. An older stored review has none."]]
    playouts: NotRequired[Annotated[int, "How many there were of each move. An older stored review has none."]]
    text: Annotated[str, "All this in words. In English it starts with the player's name."]


class RoundStart(TypedDict):
    """Where a round begins."""

    name: Annotated[str, "A short label: `Auction`, `SR 2` or `OR 2.1`."]
    position: Annotated[int, "Its first position, as an index of `chances`."]


class Loss(TypedDict):
    """What one player's decisions of one kind cost them, against the moves that `expert` would have made."""

    decisions: Annotated[int, "How many there were, with more than one move to choose from."]
    differed: Annotated[int, "In how many of them `expert` would have played otherwise."]
    loss: Annotated[float, "The chance to win that those cost, added up. It is rougher than a turning point's figure."]


class Curve(TypedDict):
    """The chances through a game: the part of a review that is known at once. Moves that were undone are left out."""

    players: Annotated[list[str], "In seating order."]
    chances: Annotated[list[dict[str, float]], "By player: at the opening, and after each command."]
    versions: Annotated[list[int], "The version of each of those positions."]
    rounds: Annotated[list[RoundStart], "Each round in which someone had to act, in order."]
    note: Annotated[str, "Says that the chances are estimates. Show it with them."]


class Review(Curve):
    """The chances through a game, and its turning points. Moves that were undone are left out."""

    turning_points: Annotated[list[TurningPoint], "In the order of play."]
    losses: NotRequired[
        Annotated[
            dict[str, dict[DecisionKind, Loss]], "By player, and by kind of decision. An older stored review has none."
        ]
    ]
