"""The judgement for people and programs: chances by name, and the best moves with theirs."""

from random import Random
from typing import Final, NamedTuple

from wight.bots.expert.candidates import candidates
from wight.bots.expert.judgement.judge import Judge
from wight.bots.expert.judgement.network import Prospects
from wight.bots.expert.judgement.weights import shipped
from wight.bots.expert.judgement.worlds import WORLDS
from wight.bots.expert.search import race
from wight.types import Command, CommandLike
from wight_engine import Game, canonical_command
from wight_engine.queries import state_of

CHANCE_WORLDS: Final = 24
ADVICE_STEPS: Final = 40_000
STEPS_A_WORLD: Final = 1_000  # of the budget, for each world in which a move is judged
FEWEST_WORLDS: Final = 4


class JudgedMove(NamedTuple):
    """A move, and by name each player's chance to win and expected share of the final wealth after it."""

    command: Command
    chances: dict[str, float]
    shares: dict[str, float]


def chances(game: Game) -> dict[str, float]:
    """Each player's chance to win, by name. It is an estimate until the game is over, and always the same one."""
    return _by_name(game, _prospects(game).wins)


def expected_shares(game: Game) -> dict[str, float]:
    """Each player's expected share of all the players' final wealth, by name."""
    return _by_name(game, _prospects(game).shares)


def best_moves(game: Game, count: int = 3, steps: int = ADVICE_STEPS) -> list[JudgedMove]:
    """The few best moves, by the chances of the player to act. A finished game has none."""
    if game.is_over:
        return []
    judge, player = Judge(state_of(game), shipped()), state_of(game).to_act().name
    commands = candidates(game, judge, judge.weights.styles[len(game.players)], Random(0), steps)
    if len(commands) > count:
        # The race has worlds of its own: a move that was lucky in it is not lucky again in its figures.
        commands = race(judge, commands, steps, WORLDS // 2)[:count]
    judged = [_judged(game, judge, command, steps) for command in commands]
    return sorted(judged, key=lambda move: (-move.chances[player], -move.shares[player]))


def judge_move(game: Game, command: CommandLike, steps: int = ADVICE_STEPS) -> JudgedMove:
    """Any move, with the very figures that `best_moves` would give it on those steps. Raises `IllegalCommand`."""
    return _judged(game, Judge(state_of(game), shipped()), command, steps)


def _judged(game: Game, judge: Judge, command: CommandLike, steps: int) -> JudgedMove:
    worlds = max(FEWEST_WORLDS, min(steps // STEPS_A_WORLD, WORLDS // 2))
    prospects = judge.prospects(judge.after(command), worlds)
    return JudgedMove(canonical_command(command), _by_name(game, prospects.wins), _by_name(game, prospects.shares))


def _prospects(game: Game) -> Prospects:
    judge = Judge(state_of(game), shipped())
    return judge.prospects(judge.as_it_stands(), CHANCE_WORLDS)


def _by_name(game: Game, numbers: list[float]) -> dict[str, float]:
    return dict(zip(game.players, numbers, strict=True))
