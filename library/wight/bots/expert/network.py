"""The network in exact arithmetic, so that a position gives the same numbers on every machine.

Weights and units are whole multiples of 1/4096 within small limits. No sum of their products needs the 53 bits of a
double, so nothing is ever rounded by the hardware, in whatever order numpy's BLAS adds them up.
"""

import struct
from typing import IO, Final

import numpy as np

from wight.bots.expert.features import WIDTH, features_of
from wight.bots.expert.judged import Judged, final_leads
from wight.bots.expert.layers import Array, Layers
from wight_engine.rules.ending import OVER
from wight_engine.state import State

ONE: Final = 4096
MOST_FEATURE: Final = 2**15 - 1  # before it is scaled
MOST_INPUT: Final = 8.0
MOST_UNIT: Final = 32.0
ONE_THREAD: Final = 2**18  # multiplications: for a bigger product OpenBLAS starts threads, which only waste time here
_ROW: Final = struct.Struct(f"{WIDTH}q")


class Network:
    """`weights` are 16-bit integers by name. It keeps no state, so threads may share it."""

    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights
        self._fractions = {name: numbers / ONE for name, numbers in weights.items()}

    @staticmethod
    def read(file: IO[bytes]) -> "Network":
        with np.load(file) as weights:
            return Network(dict(weights))

    def write(self, file: IO[bytes]) -> None:
        np.savez_compressed(file, **self.weights)

    def judge(self, states: list[State]) -> list[Judged]:
        open_states = [state for state in states if state.step != OVER]
        judged = self._estimated(open_states) if open_states else []
        judged.reverse()
        return [Judged(state, final_leads(state)) if state.step == OVER else judged.pop() for state in states]

    def _estimated(self, states: list[State]) -> list[Judged]:
        rows = rows_of(states)
        layers = Layers(self, rows.astype(np.float64))
        fortunes, (of_corporations, of_the_table) = layers.fortunes(), layers.priors()
        leads = (fortunes - (fortunes.sum(1) / layers.present.sum(1))[:, None]).tolist()
        sharpness = layers.sharpness()[:, 0].tolist()
        priors = np.concatenate([of_corporations.reshape(len(states), -1), of_the_table], 1)
        return [
            Judged(state, leads[index][: len(state.players)], sharpness[index], priors[index], rows[index])
            for index, state in enumerate(states)
        ]

    def scaled(self, name: str, rows: Array) -> Array:
        return _within(rows * self._fractions[name], -MOST_INPUT, MOST_INPUT)

    def linear(self, name: str, width: int, *inputs: Array) -> Array:
        weights = self._fractions[name]
        joined = np.concatenate(inputs, 2) if len(inputs) > 1 else inputs[0]
        flat, block = joined.reshape(-1, len(weights)), ONE_THREAD // weights.size
        sums = np.empty((len(flat), width))
        for start in range(0, len(flat), block):
            np.matmul(flat[start : start + block], weights, sums[start : start + block])
        return sums.reshape(len(joined), -1, width)

    def relu(self, sums: Array) -> Array:
        return _on_the_grid(_within(sums, 0.0, MOST_UNIT))

    def rounded(self, sums: Array) -> Array:
        return _on_the_grid(_within(sums, -MOST_UNIT, MOST_UNIT))


def rows_of(states: list[State]) -> Array:
    packed = b"".join([_ROW.pack(*features_of(state)) for state in states])  # several times as quick as `np.array`
    numbers = np.frombuffer(packed, np.int64).clip(-MOST_FEATURE, MOST_FEATURE)
    return numbers.astype(np.int16).reshape(len(states), WIDTH)


def _within(numbers: Array, least: float, most: float) -> Array:
    return numbers.clip(least, most, numbers)


def _on_the_grid(numbers: Array) -> Array:
    """A double of this size has no bits for anything finer than 1/4096."""
    numbers += 1.5 * 2.0**40
    numbers -= 1.5 * 2.0**40
    return numbers
