"""The games of a round: a match between the challenger and the champion, and a league with everyone else."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from training.folder import read_network
from training.samples import MOST_COMMANDS, Diary, Samples, joined
from training.setups import any_game
from wight.bots.expert.candidates import Candidate, candidates
from wight.bots.expert.choosing import EDGE, Choice, final_leads, set_edges, set_priors
from wight.bots.expert.earnings import RUN_STEPS
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.network import Network
from wight.bots.expert.prospects import wins_in
from wight.bots.expert.traits import PLACES
from wight_engine.queries import state_of
from wight_engine.rules.ending import OVER

MATCH = 0.75  # of the games
LAYS = 4
# So many moves are tried, whose priors trail by so much at most; and often one more, by lot.
TRIED, BUILDS_TRIED = (3, 5.0), (2, 1.5)
STRAYING = (0.0, 0.015, 0.04)  # a game's chance of it at each move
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
        self.diary = Diary()

    def is_over(self) -> bool:
        return self.state.step == OVER or len(self.diary) >= MOST_COMMANDS

    def player(self) -> Player:
        return self.players[self.state.to_act().seat]

    def choice(self) -> Choice:
        if self.state.step == "trains":
            self._imagination = Imagination()  # its boards are of no more use
        return Choice(self.state, candidates(self.state, self._imagination, LAYS, RUN_STEPS), self._imagination)

    def narrow(self, choice: Choice) -> None:
        moves, is_building = choice.candidates, self.state.step in ("track", "home_tile", "token")
        choice.narrow(*(BUILDS_TRIED if is_building else TRIED))
        rest = moves[len(choice.candidates) :]
        if rest and self.rng.random() < (0.1 if is_building else 0.7):
            trick = self.player().trick
            choice.candidates.append(max(rest, key=lambda move: _liking(trick, move) + WILD * self.rng.random()))

    def move(self, choice: Choice) -> None:
        moves, player = choice.candidates, self.player()
        own = made = choice.best(self.rng)
        wanted: list[tuple[Candidate, float]] = []
        if len(moves) > 1:
            if player.network in self._teachers:
                merits = np.array([MEMORY * (move.prior - move.hint) + _rest_of_merit(move) for move in moves])
                odds = np.exp(merits - merits.max())
                wanted = list(zip(moves, odds / odds.sum(), strict=True))
            noise = WILD if self.rng.random() < self._straying * (6 if self.state.round == "auction" else 2) else 0.0
            if noise or player.trick:
                made = max(moves, key=lambda move: self._stray_merit(move, noise) + (move is own))
        self.diary.note(self.state, wanted, made is not own)
        self.state = choice.after(made)

    def _stray_merit(self, move: Candidate, noise: float) -> float:
        merit = _liking(self.player().trick, move) + (0.3 if noise else 1.0) * (move.prior + EDGE * move.edge)
        return merit + noise * self.rng.random()


def _rest_of_merit(move: Candidate) -> float:
    return move.hint + EDGE * move.edge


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
        choices = [table.choice() for table in waiting[network]]
        set_priors(network, choices)
        for table, choice in zip(waiting[network], choices, strict=True):
            table.narrow(choice)
        set_edges(network, choices)
        for table, choice in zip(waiting[network], choices, strict=True):
            table.move(choice)
            if table.is_over():
                tables.remove(table)
                yield table
