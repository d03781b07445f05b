"""Tuning the habits by an evolution strategy: varied styles play each other, and the mean moves towards the winners."""

from random import Random

import numpy as np

from training.league import TRICKS, tricky
from training.networks import Array
from training.sketches import LAST_TURN, Table, scores
from wight.bots.expert.habits.playout import play_through
from wight.bots.expert.habits.style import STAGES, Habits, Style
from wight.bots.expert.judgement.worlds import STEP_OF
from wight.bots.expert.sketch.earnings import Growth

Habitual = dict[str, list[float]]  # each habit's numbers, by stage

FIRST_GUESS: Habitual = {name: [getattr(Habits(), name)] * STAGES for name in STEP_OF}
STEPS = np.array(list(STEP_OF.values()))
PAIRS = 50  # of styles that vary in opposite ways
GAMES = 1_000  # a generation
VARIETY = 0.8
RATE = 0.25
MOMENTUM = 0.7
DECAY = 0.003  # draws a habit that does not matter back to its first guess
OUTSIDERS = 0.15  # of the seats go to tricks and to earlier generations
WIN = 0.1  # against a score of twice the average


def evolve(start: Habitual, players: int, growth: Growth, generations: int, seed: int) -> Habitual:
    rng, noise = Random(seed), np.random.default_rng(seed)
    table, guess, mean = Table(players, growth, rng), _array(FIRST_GUESS), _array(start)
    velocity, history = np.zeros_like(mean), [mean]
    for generation in range(generations):
        offsets = noise.standard_normal((PAIRS, *mean.shape))
        offsets = np.concatenate([offsets, -offsets])
        outsiders = [tricky(_style(mean), trick) for trick in TRICKS] + [_style(rng.choice(history)) for _ in TRICKS]
        fitness = _fitness(table, players, [_style(mean + VARIETY * STEPS * each) for each in offsets], outsiders, rng)
        gradient = np.tensordot((fitness - fitness.mean()) / fitness.std(), offsets, 1) / np.sqrt(len(offsets))
        velocity = MOMENTUM * velocity + (1 - MOMENTUM) * gradient
        cooling = 1 - 0.7 * generation / generations
        mean = mean + cooling * (RATE * STEPS * velocity + DECAY * (guess - mean))
        history.append(mean)
    settled = np.mean(history[-1 - generations // 4 :], axis=0)
    return dict(zip(STEP_OF, settled.T.round(3).tolist(), strict=True))


def _fitness(table: Table, players: int, styles: list[Style], outsiders: list[Style], rng: Random) -> Array:
    totals, games, everyone = [0.0] * len(styles), [1] * len(styles), styles + outsiders
    for _ in range(GAMES):
        seated = [
            len(styles) + int(rng.random() * len(outsiders))
            if rng.random() < OUTSIDERS
            else int(rng.random() * len(styles))
            for _ in range(players)
        ]
        ledger = table.new_game([everyone[each] for each in seated])
        play_through(ledger, LAST_TURN)
        final = scores(ledger)
        average, best = sum(final) / players or 1, max(final)
        for each, score in zip(seated, final, strict=True):
            if each < len(styles):
                totals[each] += score / average - 1 + WIN * ((score == best) - 1 / players)
                games[each] += 1
    return np.array([total / count for total, count in zip(totals, games, strict=True)])


def _array(habits: Habitual) -> Array:
    return np.array([habits[name] for name in STEP_OF]).T


def _style(numbers: Array) -> Style:
    return [Habits(*stage) for stage in numbers.tolist()]
