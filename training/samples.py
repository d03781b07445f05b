"""Positions to learn from, game after game in the order of play."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wight.bots.expert.candidates import Candidate
from wight.bots.expert.features import SEATS, WIDTH
from wight.bots.expert.judged import final_leads
from wight.bots.expert.layers import Array
from wight.bots.expert.prospects import wins_in
from wight_engine.state import State

MOST_COMMANDS = 1_500  # a longer game is scored as it stands
MOVES = 12  # the most that are compared in one position
NO_MOVE = -60.0  # the hint that fills up a shorter list

Samples = Array  # of SAMPLE
SAMPLE = np.dtype(
    [
        ("row", np.int16, WIDTH),
        ("traits", np.int16, (MOVES, 2)),
        ("hints", np.float16, MOVES),
        ("wanted", np.float16, MOVES),  # how much each move should be liked; all 0 where there is nothing to learn
        ("strayed", np.bool_),  # the move that was made says nothing about the position
        ("to_go", np.int16),  # positions that follow in the game
        ("leads", np.float32, SEATS),  # at its end
        ("wins", np.float32, SEATS),
    ],
    align=True,
)


def joined(parts: Sequence[Samples]) -> Samples:
    return np.concatenate(parts, dtype=SAMPLE)


def read_samples(files: list[Path]) -> Samples:
    return joined([np.load(file, mmap_mode="r") for file in files])


class Diary:
    """Of one game."""

    def __init__(self) -> None:
        self._rows = bytearray()
        self._moves: list[tuple[int, int, int, int, float, float]] = []
        self._strayed: list[bool] = []

    def __len__(self) -> int:
        return len(self._strayed)

    def note(self, row: Array, wanted: list[tuple[Candidate, float]], strayed: bool) -> None:
        at = len(self)
        self._moves += [(at, n, move.first, move.second, move.hint, part) for n, (move, part) in enumerate(wanted)]
        self._rows += row.tobytes()
        self._strayed.append(strayed)

    def samples(self, last: State) -> Samples:
        samples = np.zeros(len(self), SAMPLE)
        samples["row"] = np.frombuffer(self._rows, np.int16).reshape(-1, WIDTH)
        samples["hints"], samples["strayed"], samples["to_go"] = NO_MOVE, self._strayed, np.arange(len(self))[::-1]
        moves = np.array(self._moves).reshape(-1, 6)
        at = tuple(moves[:, :2].T.astype(int))
        samples["traits"][at], samples["hints"][at], samples["wanted"][at] = moves[:, 2:4], moves[:, 4], moves[:, 5]
        seats = len(last.players)
        samples["leads"][:, :seats], samples["wins"][:, :seats] = final_leads(last), wins_in(last)
        return samples
