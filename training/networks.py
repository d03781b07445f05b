"""Fitting a `Network` to the outcomes of games, by Adam."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
BATCH = 256
SHARE_SCALE = 10.0  # shares vary far less than wins, so their logits are learned at this magnification


@dataclass
class Examples:
    """Positions of games with the same number of players: each seat's inputs, win and share."""

    inputs: list[Array] = field(default_factory=list)
    wins: list[list[float]] = field(default_factory=list)
    shares: list[list[float]] = field(default_factory=list)

    def add(self, positions: list[list[list[float]]], scores: list[int]) -> None:
        winners = [float(score == max(scores)) for score in scores]
        self.inputs += list(np.array(positions, dtype=np.float32))
        self.wins += [[each / sum(winners) for each in winners]] * len(positions)
        self.shares += [[score / sum(scores) for score in scores]] * len(positions)


def fit(groups: list[Examples], units: int, updates: int, decay: float) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    data = [(np.array(g.inputs), np.stack([g.wins, g.shares], axis=-1).astype(np.float32)) for g in groups if g.inputs]
    width = data[0][0].shape[-1]
    weights = [rng.normal(0, width**-0.5, (width, units)).astype(np.float32), np.zeros((width + units, 2), np.float32)]
    means, squares = [np.zeros_like(each) for each in weights], [np.zeros_like(each) for each in weights]
    for update in range(updates):
        inputs, targets = data[update % len(data)]
        batch = rng.integers(len(inputs), size=BATCH)
        rate = 0.01 * min((update + 1) / 100, 1 - update / updates)
        gradients = _gradients(weights, inputs[batch], targets[batch])
        for each, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            gradient += decay * each
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            each -= rate * mean / (np.sqrt(square) + 1e-8)
    hidden, outputs = (each.astype(float).T for each in weights)
    share = outputs[1] / SHARE_SCALE
    return {"units": hidden.round(4).tolist(), "win": outputs[0].round(4).tolist(), "share": share.round(5).tolist()}


def _gradients(weights: list[Array], inputs: Array, targets: Array) -> list[Array]:
    """Of the cross-entropies of both outputs, each a softmax over the seats."""
    hidden, outputs = weights
    flat = inputs.reshape(-1, inputs.shape[-1])
    active = np.maximum(flat @ hidden, 0)
    layer = np.concatenate([flat, active], axis=1)
    logits = (layer @ outputs).reshape(targets.shape) / np.array([1, SHARE_SCALE], np.float32)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    errors = (odds / odds.sum(axis=1, keepdims=True) - targets) * np.array([1, SHARE_SCALE], np.float32) / len(inputs)
    errors = errors.reshape(-1, 2)
    return [flat.T @ (errors @ outputs[flat.shape[1] :].T * (active > 0)), layer.T @ errors]
