"""The best few moves in a position."""

from wight.bots.bot import player_of
from wight.bots.expert import best_moves
from wight.languages import ENGLISH, in_language
from wight.reviews.reasons import advantages
from wight.reviews.rollouts import drifts
from wight.reviews.wording import NOTE, label, rated, reason_facts
from wight.types import Advice, Command, RatedMove
from wight_engine import Game, IllegalCommand
from wight_engine.queries import state_of
from wight_engine.state import State
from wight_engine.whole import whole_number
from wight_engine.wording import capitalised, say

MOVES = 3
LINES, LINE_LENGTH = 4, 40  # the playouts that measure the error of each move


def advise(game: Game, count: int = MOVES, *, language: str = ENGLISH) -> Advice:
    """At most `count` moves for the player to act, the best first, each with everyone's estimated chances after it.

    Those are the very numbers that the curve of a review would show. Raises `IllegalCommand` if the game is over.
    """
    return in_language(translatable_advice(game, count), language)


def translatable_advice(game: Game, count: int = MOVES) -> Advice:
    most = whole_number(count)
    if most is None or most < 1:
        raise ValueError(f"count must be a whole number, 1 or more, not {count!r}.")
    require_a_decision(game)
    player, judged = player_of(game), best_moves(game, max(most, MOVES))
    moves, commands = (
        [rated(game, move.command, move.chances) for move in judged[:most]],
        [move.command for move in judged],
    )
    positions = [position_after(game, move["command"]) for move in moves]
    for move, error in zip(moves, drifts(positions, game.players.index(player), LINES, LINE_LENGTH), strict=True):
        move["reason"], move["error"] = _reason(game, move, commands), error
        move["reason_facts"] = reason_facts(move["reason"])
    return {"player": player, "moves": moves, "note": NOTE}


def _reason(game: Game, move: RatedMove, advised: list[Command]) -> str:
    """It is compared with the best other move that is advised, or else with a pass or another legal move."""
    for other in (*advised, *sorted(game.moves(), key=lambda each: each["type"] != "pass")):
        if label(game, other) != move["label"]:
            return _compared(game, move["command"], other)
    if game.step == "run":
        return say("The route search finds no run that earns more.", code="best_run_found")
    return say("There is no other move.", code="only_move")


def _compared(game: Game, move: Command, other: Command) -> str:
    told, compared = advantages(game, move, other), _with(game, move, other)
    return capitalised(say("{advantages} ({compared}).", advantages=told, compared=compared))


def _with(game: Game, move: Command, other: Command) -> str:
    words = label(game, other)
    # A tile's label describes each piece of its track, which would be most of the sentence.
    if other["type"] == "lay_tile":
        if move["type"] == "lay_tile" and (move["hex"], move["tile"]) == (other["hex"], other["tile"]):
            return say("compared with another rotation", code="compared_rotation")
        place = state_of(game).board.island.hexes[other["hex"]].title
        words = say("Tile {tile} on {place}", tile=other["tile"], place=place)
    return say("compared with “{move}”", code="compared", move=words)


def position_after(game: Game, command: Command) -> State:
    after = game.copy()
    after.play(command)
    return state_of(after)


def require_a_decision(game: Game) -> None:
    if game.is_over:
        raise IllegalCommand("game_over", say("The game is over, so there is no move to advise."))
