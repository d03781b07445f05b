"""The best few moves in a position."""

from wight.bots.bot import player_of
from wight.bots.expert import JudgedMove, best_moves
from wight.reviews.wording import NOTE, label
from wight.types import Advice, RatedMove
from wight_engine import Game, IllegalCommand
from wight_engine.whole import whole_number

MOVES = 3


def advise(game: Game, count: int = MOVES) -> Advice:
    """At most `count` moves for the player to act, the best first, each with everyone's estimated chances after it.

    Raises `IllegalCommand` if the game is over.
    """
    most = whole_number(count)
    if most is None or most < 1:
        raise ValueError(f"count must be a whole number, 1 or more, not {count!r}.")
    require_a_decision(game)
    return {"player": player_of(game), "moves": [rated(game, move) for move in best_moves(game, most)], "note": NOTE}


def require_a_decision(game: Game) -> None:
    if game.is_over:
        raise IllegalCommand("game_over", "The game is over, so there is no move to advise.")


def rated(game: Game, move: JudgedMove) -> RatedMove:
    return {"command": move.command, "label": label(game, move.command), "chances": move.chances}
