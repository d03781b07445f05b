"""Fitting the network with PyTorch: its leads by TD(λ), its chances to the wins, and its priors to better moves."""

import math
from typing import NamedTuple

import numpy as np
import torch

from training.samples import Samples
from wight.bots.expert.layers import Array, Layers
from wight.bots.expert.network import MOST_INPUT, MOST_UNIT, ONE, Network

BATCH = 512
MOST_WEIGHT = (2**15 - 1) / ONE
DECAY = 0.05
LEAD_ERROR = 0.05  # an error of this size costs about as much as a doubtful move does
WINS = 0.05


class Lesson(NamedTuple):
    trace: float  # λ
    positions: int
    first_rate: float
    last_rate: float


class Learner:
    """The arithmetic of training. It starts from a network, or else at random, with the scales of some samples."""

    def __init__(self, start: Network | Samples, seed: int) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.set_float32_matmul_precision("medium")  # a third quicker, on a processor that has bfloat16
        torch.manual_seed(seed)
        self._rng = np.random.default_rng(seed)
        given = start.weights if isinstance(start, Network) else {}
        self._weights = {name: torch.tensor(numbers / ONE, dtype=torch.float32) for name, numbers in given.items()}
        if not isinstance(start, Network):
            layers = self._layers(start, self._rng.integers(len(start), size=20_000))
            layers.fortunes(), layers.sharpness(), layers.priors()  # which makes every weight
        learned = [each.requires_grad_() for each in self._weights.values() if each.ndim == 2]
        self._optimiser = torch.optim.AdamW(learned, betas=(0.9, 0.99), weight_decay=DECAY, fused=True)
        self._learned, self._updates = learned, 0

    def network(self) -> Network:
        weights = {name: each.detach().clamp(-MOST_WEIGHT, MOST_WEIGHT) for name, each in self._weights.items()}
        return Network({name: (each * ONE).round().numpy().astype(np.int16) for name, each in weights.items()})

    def learn(self, samples: Samples, lesson: Lesson) -> list[float]:
        """Returns the mean losses of the leads, the chances and the priors."""
        targets = self.targets(samples, lesson.trace)
        order = self._rng.permutation(np.flatnonzero(~samples["strayed"] | samples["wanted"].any(1)))
        updates = max(1, lesson.positions // BATCH)
        totals = np.zeros(3)
        for update, rows in enumerate(np.resize(order, (updates, BATCH))):
            self._updates += 1
            rate = lesson.first_rate + (lesson.last_rate - lesson.first_rate) * update / updates
            self._optimiser.param_groups[0]["lr"] = rate * min(1.0, self._updates / 30)
            losses = self.losses(samples, targets, rows)
            self._optimiser.zero_grad()
            (losses[0] + WINS * losses[1] + losses[2]).backward()
            torch.nn.utils.clip_grad_norm_(self._learned, 2.0, foreach=True)
            self._optimiser.step()
            totals += [loss.item() for loss in losses]
        return list(totals / updates)

    def targets(self, samples: Samples, trace: float) -> Array:
        """The λ-returns of the leads. The trace is cut at each move that strayed."""
        count = len(samples)
        with torch.inference_mode():
            blocks = [slice(start, start + BATCH) for start in range(0, count, BATCH)]
            leads = torch.cat([_leads(self._layers(samples, block)) for block in blocks]).numpy()
        returns, rows = leads.copy(), np.flatnonzero(samples["to_go"] == 0)
        ahead = samples["leads"][rows]
        while len(rows):
            returns[rows] = np.where(samples["strayed"][rows, None], leads[rows], ahead)
            rows = rows[samples["to_go"][rows - 1] > 0]  # the very first row looks at the last, which ends a game too
            ahead = (1 - trace) * leads[rows] + trace * returns[rows]
            rows = rows - 1
        return returns

    def losses(self, samples: Samples, targets: Array, rows: Array) -> tuple[Array, Array, Array]:
        layers = self._layers(samples, rows)
        leads = _leads(layers)
        errors = (leads - _tensor(targets[rows])) / LEAD_ERROR
        of_leads = ((1 + errors * errors).sqrt() - 1).sum() / layers.present.sum() * 2
        logits = (leads.detach() * layers.sharpness()).masked_fill(layers.present == 0, -1e4)
        of_chances = torch.nn.functional.cross_entropy(logits, _tensor(samples["wins"][rows]))
        of_corporations, of_the_table = layers.priors()
        places = torch.from_numpy(samples["traits"][rows].astype(np.int64)).flatten(1)
        traits = torch.cat([of_corporations.flatten(1), of_the_table], 1).gather(1, places)
        priors = traits[:, ::2] + traits[:, 1::2] + _tensor(samples["hints"][rows])
        return of_leads, of_chances, torch.nn.functional.cross_entropy(priors, _tensor(samples["wanted"][rows]))

    def _layers(self, samples: Samples, rows: Array) -> Layers:
        return Layers(self, _tensor(samples["row"][rows]))

    def scaled(self, name: str, rows: Array) -> Array:
        if name not in self._weights:
            # The power of two that brings the feature near 1, where it is not 0.
            flat = rows.flatten(0, -2)
            usual = (flat.square().sum(0) / flat.count_nonzero(0).clamp(min=1)).sqrt()
            self._weights[name] = 0.5 ** usual.clamp(1, ONE).log2().round()
        return (rows * self._weights[name]).clamp_(-MOST_INPUT, MOST_INPUT)

    def linear(self, name: str, width: int, *inputs: Array) -> Array:
        joined = torch.cat(inputs, 2) if len(inputs) > 1 else inputs[0]
        if name not in self._weights:
            spread = 0.1 if name.startswith(("rates", "sharpness")) or name.endswith("traits") else 0.8
            self._weights[name] = torch.randn(joined.shape[2], width) * spread / math.sqrt(joined.shape[2])
        return joined @ self._weights[name]

    def relu(self, sums: Array) -> Array:
        return torch.nn.functional.hardtanh(sums, 0.0, MOST_UNIT)

    def rounded(self, sums: Array) -> Array:
        return sums.clamp(-MOST_UNIT, MOST_UNIT)


def _tensor(numbers: Array) -> Array:
    return torch.from_numpy(numbers).float()


def _leads(layers: Layers) -> Array:
    fortunes = layers.fortunes()
    return (fortunes - fortunes.sum(1, keepdim=True) / layers.present.sum(1, keepdim=True)) * layers.present
