"""The judgement for people and programs: chances by name, and the best moves with theirs."""

from typing import Final, NamedTuple

from wight.bots.expert.choosing import merit
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.prospects import Prospects, prospects_in, prospects_of
from wight.bots.expert.search import considered
from wight.bots.expert.weights import shipped
from wight.types import Command, CommandLike
from wight_engine import Game, canonical_command
from wight_engine.queries import state_of

ADVICE_STEPS: Final = 40_000
DOUBTFUL: Final = 4.0  # the merit by which a move trails


class JudgedMove(NamedTuple):
    """A move, and by name each player's chance to win and expected share of the final wealth after it."""

    command: Command
    chances: dict[str, float]
    shares: dict[str, float]


def chances(game: Game) -> dict[str, float]:
    """Each player's chance to win, by name. It is an estimate until the game is over, and always the same one."""
    return _by_name(game, prospects_of([state_of(game)])[0].chances)


def expected_shares(game: Game) -> dict[str, float]:
    """Each player's expected share of all the players' final wealth, by name."""
    return _by_name(game, prospects_of([state_of(game)])[0].shares)


def best_moves(game: Game, count: int = 3, steps: int = ADVICE_STEPS) -> list[JudgedMove]:
    """At most `count` of the moves that a search of so many `steps` likes best, by the chances of the player to act.

    A finished game has none.
    """
    player = game.player
    if player is None:
        return []
    moves = considered(shipped(), state_of(game), steps).candidates
    judged = [_judged(game, canonical_command(move.command), prospects_in(move.after)) for move in moves]
    # A move that only looks better, by chances that the search does not bear out, is no advice.
    sound = [
        each
        for move, each in zip(moves, judged, strict=True)
        if merit(move) >= merit(moves[0]) - DOUBTFUL or each.chances[player] < judged[0].chances[player]
    ]
    return sorted(sound[:count], key=lambda move: -move.chances[player])


def judge_move(game: Game, command: CommandLike, steps: int = ADVICE_STEPS) -> JudgedMove:
    """Any move, with the `chances` and `expected_shares` after it, whatever the `steps`. Raises `IllegalCommand`."""
    move = canonical_command(command)
    return _judged(game, move, prospects_of([Imagination().after(state_of(game), move)])[0])


def _judged(game: Game, move: Command, prospects: Prospects) -> JudgedMove:
    return JudgedMove(move, _by_name(game, prospects.chances), _by_name(game, prospects.shares))


def _by_name(game: Game, numbers: list[float]) -> dict[str, float]:
    return dict(zip(game.players, numbers, strict=True))
