"""Positions to learn from, game after game in the order of play."""

from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from wight.bots.expert.candidates import Candidate
from wight.bots.expert.choosing import final_leads
from wight.bots.expert.features import SEATS
from wight.bots.expert.layers import Array
from wight.bots.expert.network import rows_of
from wight.bots.expert.prospects import wins_in
from wight_engine.state import State

MOST_COMMANDS = 1_500  # a longer game is scored as it stands
MOVES = 12  # the most that are compared in one position
NO_MOVE = -60.0  # the hint that fills up a shorter list


class Samples(NamedTuple):
    """Each has a row for each position."""

    table: Array
    corporations: Array
    seats: Array
    traits: Array  # the two of each move
    hints: Array
    wanted: Array  # how much each move should be liked; all 0 where there is nothing to learn about that
    strayed: Array  # the move that was made says nothing about the position
    to_go: Array  # positions that follow in the game
    leads: Array  # at its end
    wins: Array

    @staticmethod
    def read(file: Path) -> "Samples":
        with np.load(file) as arrays:
            return Samples(**arrays)

    def write(self, stream: IO[bytes]) -> None:
        np.savez(stream, **self._asdict())


def joined(parts: list[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


class Diary:
    """Of one game."""

    def __init__(self) -> None:
        self._states: list[State] = []
        self._moves: list[tuple[int, int, int, int, float, float]] = []
        self._strayed: list[bool] = []

    def __len__(self) -> int:
        return len(self._states)

    def note(self, state: State, wanted: list[tuple[Candidate, float]], strayed: bool) -> None:
        """The state must not change afterwards."""
        row = len(self._states)
        self._moves += [(row, n, move.first, move.second, move.hint, part) for n, (move, part) in enumerate(wanted)]
        self._states.append(state)
        self._strayed.append(strayed)

    def samples(self, last: State) -> Samples:
        count = len(self._states)
        traits = np.zeros((count, MOVES, 2), np.int16)
        hints, wanted = np.full((count, MOVES), NO_MOVE, np.float16), np.zeros((count, MOVES), np.float16)
        moves = np.array(self._moves).reshape(-1, 6)
        at = tuple(moves[:, :2].T.astype(int))
        traits[at], hints[at], wanted[at] = moves[:, 2:4], moves[:, 4], moves[:, 5]
        ends = [np.pad(each, (0, SEATS - len(each))) for each in (final_leads(last), wins_in(last))]
        table, corporations, seats = (rows.astype(np.int16) for rows in rows_of(self._states))
        leads, wins = (np.tile(each.astype(np.float32), (count, 1)) for each in ends)
        to_go = np.arange(count, dtype=np.int16)[::-1]
        return Samples(table, corporations, seats, traits, hints, wanted, np.array(self._strayed), to_go, leads, wins)
