"""The first lessons, for a network that knows nothing: the games of another bot."""

from random import Random

from training.learner import Learner, Lesson
from training.samples import MOST_COMMANDS, MOVES, Diary, Samples, joined
from training.setups import any_game
from wight import Bot, canonical_command
from wight.bots.expert.candidates import Candidate, candidates
from wight.bots.expert.earnings import RUN_STEPS
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.network import Network, rows_of
from wight.types import Command
from wight_engine.queries import state_of
from wight_engine.state import State

DOUBT = 0.03  # the part of the liking that goes to the moves which the teacher did not make
STRAYING = 0.02  # of the moves, which are made by lot
TRACES = (1.0, 0.99, 0.97, 0.95, 0.93, 0.9)
RATE = 3e-3


def liked(state: State, command: Command, imagination: Imagination, rng: Random) -> list[tuple[Candidate, float]]:
    """Nothing, if the teacher's move is not among the expert's candidates."""
    moves = candidates(state, imagination, 4, RUN_STEPS)
    rng.shuffle(moves)
    moves.sort(key=lambda move: canonical_command(move.command) != command)
    if len(moves) == 1 or canonical_command(moves[0].command) != command:
        return []
    others = moves[1:MOVES]
    return [(moves[0], 1 - DOUBT), *[(move, DOUBT / len(others)) for move in others]]


def watch(teacher: Bot, seeds: list[str]) -> Samples:
    return joined([_watch(teacher, Random(seed)) for seed in seeds])


def _watch(teacher: Bot, rng: Random) -> Samples:
    game, diary = any_game(rng), Diary()
    while not game.is_over and len(diary) < MOST_COMMANDS:
        state, strays = state_of(game), rng.random() < STRAYING
        command = canonical_command(rng.choice(game.moves()) if strays else teacher.decide(game, rng))
        diary.note(rows_of([state]), [] if strays else liked(state, command, Imagination(), rng), strays)
        game.play(command)
    return diary.samples(state_of(game))


def first_network(samples: Samples) -> Network:
    """At first it learns from the ends of the games alone, and then ever more from its own next judgement."""
    learner, positions = Learner(samples, seed=0), len(samples) * 6 // 10
    uncut = samples.copy()
    uncut["strayed"] = False
    for number, trace in enumerate(TRACES):
        first_rate, last_rate = (RATE * min(1, (len(TRACES) - n) / 4) for n in (number, number + 1))
        learner.learn(uncut if number < 2 else samples, Lesson(trace, positions, first_rate, last_rate))
    return learner.network()
