"""The games of a round: a match between the challenger and the champion, and a league with everyone else."""

from collections.abc import Iterator
from math import exp
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from training.folder import read_network
from training.samples import MOST_COMMANDS, Diary, Samples, joined
from training.setups import any_game
from wight.bots.expert.candidates import Candidate, candidates
from wight.bots.expert.choosing import EDGE, Choice, try_out
from wight.bots.expert.earnings import RUN_STEPS
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.judged import Judged, final_leads
from wight.bots.expert.network import Network
from wight.bots.expert.prospects import wins_in
from wight.bots.expert.traits import PLACES
from wight.types import Command
from wight_engine.lookahead.moves import sampled
from wight_engine.queries import state_of
from wight_engine.rules.ending import OVER
from wight_engine.rules.flow import STEPS

MATCH = 0.75  # of the games
LAYS = 5
# So many moves are tried, whose priors trail by so much at most; and often one more, by lot.
TRIED, BUILDS_TRIED = (3, 5.0), (3, 2.5)
STRAYING = (0.0, 0.015, 0.04)  # a game's chance of it at each move
ANY_MOVE = 0.12  # of the moves that stray
WILD = 12.0  # the noise on the merits of a move that strays
MEMORY = 0.85  # the part of a prior that the next one keeps, besides what the leads say

# What self-play seldom shows: a trickster likes moves with these traits so much more.
TRICKS: dict[str, dict[str, float]] = {
    "stripper": {"biggest train": 4, "least price": 3, "most price": 3, "resign": 6},
    "raider": {"buy": 4, "from market": 2, "start": -3},
    "trasher": {"sell": 4, "all": 2},
    "rusher": {"new train": 3, "withhold": 1.5, "start": 3},
    "staller": {"new train": -3},
    "investor": {"start": -6},
    "haggler": {"rival's train": 8, "accept": 6, "bid": 1.5},
}


class Player(NamedTuple):
    network: Network
    trick: str = ""


class Table:
    def __init__(self, seed: str, challenger: Network, champion: Network, earlier: list[Network]) -> None:
        self.rng = rng = Random(seed)
        self.state = state_of(any_game(rng))
        self.is_match = rng.random() < MATCH
        self.players = [Player(challenger), Player(champion)]
        self.players += [rng.choice(self.players) for _ in self.state.players[2:]]
        if not self.is_match:
            tricky = rng.random() < 0.7
            self.players[1] = Player(champion, rng.choice(list(TRICKS))) if tricky else Player(rng.choice(earlier))
        rng.shuffle(self.players)
        self._teachers = (challenger, champion)
        self._straying = rng.choice(STRAYING)
        self._imagination = Imagination()
        self.position: Judged | None = None  # as the player to act judges it, if that is known
        self.diary = Diary()

    def is_over(self) -> bool:
        return self.state.step == OVER or len(self.diary) >= MOST_COMMANDS

    def player(self) -> Player:
        return self.players[self.state.to_act().seat]

    def choice(self, position: Judged) -> Choice:
        if self.state.step == "trains":
            self._imagination = Imagination()  # its boards are of no more use
        choice = Choice(position, candidates(self.state, self._imagination, LAYS, RUN_STEPS), self._imagination)
        moves, is_building = choice.candidates, self.state.step in ("track", "home_tile", "token")
        choice.narrow(*(BUILDS_TRIED if is_building else TRIED))
        rest = moves[len(choice.candidates) :]
        if rest and self.rng.random() < (0.1 if is_building else 0.7):
            trick = self.player().trick
            choice.candidates.append(max(rest, key=lambda move: _liking(trick, move) + WILD * self.rng.random()))
        return choice

    def move(self, choice: Choice) -> None:
        moves, player = choice.candidates, self.player()
        wanted = _wanted(moves) if len(moves) > 1 and player.network in self._teachers else []
        own = made = choice.best(self.rng)
        strays = self.rng.random() < self._straying * (6 if self.state.round == "auction" else 2)
        if strays and self.state.step != "run" and self.rng.random() < ANY_MOVE:
            self.diary.note(choice.position.row, wanted, strayed=True)
            self.state, self.position = self._imagination.after(self.state, self._any_move()), None
            return
        if strays or player.trick:
            made = max(moves, key=lambda move: self._stray_merit(move, WILD if strays else 0.0) + (move is own))
        self.diary.note(choice.position.row, wanted, made is not own)
        self.state = made.after.state
        self.position = None if self.is_over() or self.player().network is not player.network else made.after

    def _any_move(self) -> Command:
        """People make moves that are no candidates, such as a jump in the bidding or a sale at any price."""
        offer = self.rng.choice(STEPS[self.state.step].offers(self.state))
        return self.rng.choice(sampled(self.state, [offer]))

    def _stray_merit(self, move: Candidate, noise: float) -> float:
        merit = _liking(self.player().trick, move) + (0.3 if noise else 1.0) * (move.prior + EDGE * move.edge)
        return merit + noise * self.rng.random()


def _wanted(moves: list[Candidate]) -> list[tuple[Candidate, float]]:
    merits = [MEMORY * (move.prior - move.hint) + move.hint + EDGE * move.edge for move in moves]
    odds = [exp(merit - max(merits)) for merit in merits]
    return [(move, each / sum(odds)) for move, each in zip(moves, odds, strict=True)]


_LIKINGS = {
    trick: {place: likes.get(trait, 0.0) for places in PLACES.values() for trait, place in places.items()}
    for trick, likes in TRICKS.items()
}


def _liking(trick: str, move: Candidate) -> float:
    return _LIKINGS[trick][move.first] + _LIKINGS[trick][move.second] if trick else 0.0


class Result(NamedTuple):
    """Of one game of the match: the mean of the challenger's seats, less that of the champion's."""

    wins: float
    lead: float


def play(files: list[Path], seeds: list[str]) -> tuple[Samples, list[Result]]:
    """The files are the challenger's, the champion's, and at least one more."""
    challenger, champion, *earlier = [read_network(file) for file in files]
    parts, results = [], []
    for table in _finished([Table(seed, challenger, champion, earlier) for seed in seeds]):
        parts.append(table.diary.samples(table.state))
        if table.is_match:
            own = np.array([player.network is challenger for player in table.players])
            ends = np.array([wins_in(table.state), final_leads(table.state)])
            results.append(Result(*(ends[:, own].mean(1) - ends[:, ~own].mean(1)).tolist()))
    return joined(parts), results


def _finished(tables: list[Table]) -> Iterator[Table]:
    """The network that most tables wait for goes next, so that it sees many positions at once."""
    while tables:
        waiting: dict[Network, list[Table]] = {}
        for table in tables:
            waiting.setdefault(table.player().network, []).append(table)
        network = max(waiting, key=lambda each: len(waiting[each]))
        judged = iter(network.judge([table.state for table in waiting[network] if not table.position]))
        choices = [table.choice(table.position or next(judged)) for table in waiting[network]]
        try_out(network, choices)
        for table, choice in zip(waiting[network], choices, strict=True):
            table.move(choice)
            if table.is_over():
                tables.remove(table)
                yield table
