"""The network in exact arithmetic, so that a position gives the same numbers on every machine.

Weights and units are whole multiples of 1/4096 within small limits. No sum of their products needs the 53 bits of a
double, so nothing is ever rounded by the hardware, in whatever order numpy's BLAS adds them up.
"""

import struct
from typing import IO, Final

import numpy as np

from wight.bots.expert.features import CORPORATIONS, SEATS, Features
from wight.bots.expert.layers import Array, Layers, Rows
from wight_engine.state import State

ONE: Final = 4096
MOST_FEATURE: Final = 2**15 - 1  # before it is scaled
MOST_INPUT: Final = 8.0
MOST_UNIT: Final = 32.0
ONE_THREAD: Final = 2**18  # multiplications: for a bigger product OpenBLAS starts threads, which only waste time here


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

    def leads(self, states: list[State]) -> list[list[float]]:
        """By seat: how far above the mean score it is expected to end, as a part of that. No game may be over."""
        return _leads(self._layers(states), states)

    def outlooks(self, states: list[State]) -> list[tuple[list[float], float]]:
        """The leads, and their sharpness."""
        layers = self._layers(states)
        return list(zip(_leads(layers, states), layers.sharpness()[:, 0].tolist(), strict=True))

    def priors(self, states: list[State], places: list[int]) -> list[float]:
        """The numbers at those places, counting through the traits of one position after another."""
        of_corporations, of_the_table = self._layers(states).priors()
        priors = np.concatenate([of_corporations.reshape(len(states), -1), of_the_table], 1)
        found: list[float] = priors.take(places).tolist()
        return found

    def _layers(self, states: list[State]) -> Layers:
        return Layers(self, Rows(*[rows.astype(np.float64) for rows in rows_of(states)]))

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


def rows_of(states: list[State]) -> Rows:
    features = Features(states)
    return Rows(
        _array(features.table).reshape(len(states), -1),
        _array(features.corporations).reshape(len(states), CORPORATIONS, -1),
        _array(features.seats).reshape(len(states), SEATS, -1),
    )


def _array(numbers: list[int]) -> Array:
    packed = struct.pack(f"{len(numbers)}q", *numbers)  # several times as quick as `np.array`
    return np.frombuffer(packed, np.int64).clip(-MOST_FEATURE, MOST_FEATURE)


def _within(numbers: Array, least: float, most: float) -> Array:
    return numbers.clip(least, most, numbers)


def _on_the_grid(numbers: Array) -> Array:
    """A double of this size has no bits for anything finer than 1/4096."""
    numbers += 1.5 * 2.0**40
    numbers -= 1.5 * 2.0**40
    return numbers


def _leads(layers: Layers, states: list[State]) -> list[list[float]]:
    fortunes = layers.fortunes()
    leads = fortunes - (fortunes.sum(1) / layers.present.sum(1))[:, None]
    return [row[: len(state.players)] for row, state in zip(leads.tolist(), states, strict=True)]
