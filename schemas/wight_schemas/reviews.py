"""Advice on a position, and the review of a game."""

from typing import Any

from marshmallow import fields, validate

from wight_schemas.common import Switch
from wight_schemas.game import CommandField
from wight_schemas.game.fields import GameSchema, listing, mapping, nested, number, text


def fraction(description: str, **options: Any) -> fields.Float:
    return fields.Float(required=True, validate=validate.Range(0, 1), metadata={"description": description}, **options)


def advice_switch() -> Switch:
    return Switch(metadata={"description": "False switches advice and reviews off until the game is over."})


def _chances(description: str) -> fields.Dict:
    return mapping(fraction("An estimated chance to win."), description)


class RatedMoveSchema(GameSchema):
    """A move, and how the game would stand after it."""

    command = CommandField(required=True)
    label = text("The move in words.")
    chances = _chances("By player, after the move.")


class AdviceSchema(GameSchema):
    """The best few moves in a position."""

    player = text("Whose decision it is.")
    moves = listing(nested(RatedMoveSchema), "The best first.")
    note = text("Says that the chances are estimates. Show it with them.")


class TurningPointSchema(GameSchema):
    """A move that cost its player much of their chance to win."""

    position = number("The position before the move, as an index of `chances`.")
    version = number("The version before the move: the one to look at, or to fork.")
    round = text("A short label: `Auction`, `SR 2` or `OR 2.1`.")
    player = text("Who made the move.")
    move = nested(RatedMoveSchema, "What they played.")
    better = nested(RatedMoveSchema, "What looks better.")
    difference = fraction("The player's chance after the better move, less that after their own.")
    text = text("All this in words. It starts with the player's name.")


class RoundStartSchema(GameSchema):
    """Where a round begins."""

    name = text("A short label: `Auction`, `SR 2` or `OR 2.1`.")
    position = number("Its first position, as an index of `chances`.")


class ReviewSchema(GameSchema):
    """The chances through a game, and its turning points. Moves that were undone are left out."""

    players = listing(text(), "In seating order.")
    chances = listing(_chances("By player."), "One for the opening position, and one after each command.")
    versions = listing(number(), "The version of each of those positions.")
    rounds = listing(nested(RoundStartSchema), "Each round in which someone had to act, in order.")
    turning_points = listing(nested(TurningPointSchema), "In the order of play.")
    note = text("Says that the chances are estimates. Show it with them.")
