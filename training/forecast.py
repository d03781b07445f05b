"""Teaching the forecast network how far to believe the sketches, from games of the league in the engine."""

from random import Random

from training.league import positions
from wight.bots.expert.advice import CHANCE_WORLDS
from wight.bots.expert.judgement.judge import Judge
from wight.bots.expert.judgement.weights import Weights
from wight_engine.queries import state_of

SAMPLED = 0.02  # of the positions


def example(weights: Weights, seed: str) -> tuple[list[list[list[float]]], list[int]]:
    """The evidence in some positions of one game, and its scores."""
    rng, evidence = Random(f"sample {seed}"), []
    for game in positions(weights, seed):
        if not game.is_over and rng.random() < SAMPLED:
            judge = Judge(state_of(game), weights)
            evidence.append(judge.evidence(judge.as_it_stands(), CHANCE_WORLDS))
    return evidence, [game.value(player) for player in game.players]
