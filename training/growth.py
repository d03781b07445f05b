"""Fitting how runs grow with building, to games of the league on the real map."""

from typing import Any

import numpy as np

from training.league import positions
from training.networks import Array
from wight.bots.expert.judgement.weights import Weights
from wight.bots.expert.sketch.earnings import earnings_of
from wight.bots.expert.sketch.fleet import LARGEST
from wight.bots.expert.sketch.numbers import COLOUR
from wight_engine.queries import state_of

SIZES = np.arange(2, LARGEST + 1)
AHEAD = 9  # operating rounds
FIRST_GUESS: dict[str, Any] = {
    "ceiling": [0.0, 0.0, 120.0, 190.0, 230.0, 290.0, 330.0, 380.0, 400.0, 430.0],
    "by_colour": [0.5, 0.8, 1.0],
    "by_corporation": [1.0] * 8,
    "rate": [0.25, 0.25, 0.25],
    "idle": 0.2,
}


def survey(weights: Weights, seed: str) -> Array:
    """For each operating round of a game and each corporation: the phase, whether it built, and the runs after it."""
    rounds, last, builders = [], (1, 0), dict[str, int]()
    for game in positions(weights, seed):
        state = state_of(game)
        if state.building_closed or state.nationalisation:
            break
        if state.round == "operating" and (state.turn, state.number) != last:
            last, rows = (state.turn, state.number), zip(state.corporations, earnings_of(state), strict=True)
            rounds.append(
                [
                    [builders.get(name, state.phase.number), name in builders, *map(earnings.alone, SIZES.tolist())]
                    for name, earnings in rows
                ]
            )
            builders = {}
        if state.step == "track":
            builders.setdefault(state.acting, state.phase.number)
    return np.array(rounds, dtype=np.float32)


def fit(surveys: list[Array]) -> dict[str, Any]:
    """Least squares over every start and every distance ahead, for the trains of the time, by Gauss-Newton."""
    played = [each for each in surveys if len(each)]  # in a rare game, no corporation ever floats
    padded = [np.pad(each, ((0, AHEAD), (0, 0), (0, 0))) for each in played]
    windows = np.array([each[start : start + AHEAD + 1] for each in padded for start in range(len(each) - AHEAD - 1)])
    numbers = np.concatenate([np.ravel(each) for each in FIRST_GUESS.values()])
    for _ in range(5):
        errors, steps = _errors(numbers, windows), 0.01 * numbers + 1e-4
        slopes = np.array([_errors(numbers + nudge, windows) - errors for nudge in np.diag(steps)])
        normal = slopes @ slopes.T
        damping = 1e-3 * np.trace(normal) / len(normal) * np.eye(len(normal))
        numbers = np.maximum(numbers - steps * np.linalg.solve(normal + damping, slopes @ errors), 0)
    return {name: each.round(3).tolist() for name, each in _named(numbers).items()}


def _named(numbers: Array) -> dict[str, Array]:
    parts = np.split(numbers, np.cumsum([np.size(each) for each in FIRST_GUESS.values()])[:-1])
    return {name: part.reshape(np.shape(guess)) for (name, guess), part in zip(FIRST_GUESS.items(), parts, strict=True)}


def _errors(numbers: Array, windows: Array) -> Array:
    """Of `grow` and `Ledger.run_alone`, for many positions at once."""
    growth, today = _named(numbers), windows[:, 0, :, 2:]
    kept, gained, errors = 1.0, 0.0, []
    for ahead in range(1, AHEAD + 1):
        phase, built, runs = windows[:, ahead, :, 0].astype(int), windows[:, ahead, :, 1] > 0, windows[:, ahead, :, 2:]
        colour = np.array(COLOUR)[phase]
        rate = growth["rate"][colour] * np.where(built, 1, growth["idle"])
        kept = kept * (1 - rate)
        gained = gained + (growth["by_colour"][colour] * growth["by_corporation"] - gained) * rate
        grown = np.maximum(
            today, today * np.expand_dims(kept, -1) + growth["ceiling"][SIZES] * np.expand_dims(gained, -1)
        )
        in_use = built[..., None] & (phase[..., None] - 3 <= SIZES) & (phase[..., None] + 1 >= SIZES)
        errors.append(((grown - runs) / np.sqrt(SIZES * ahead))[in_use])
    return np.concatenate(errors)
