"""What a bot is."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any

from wight_engine import Game

Json = dict[str, Any]


class Bot(ABC):
    """A class that is made without arguments and has `decide`. The first line of its docstring describes it.

    A batch makes one for each seat of each game. A hosted game makes a new one for every move.
    """

    @abstractmethod
    def decide(self, game: Game, rng: Random) -> Json:
        """A legal command for `game.player`.

        For games to be reproducible, all chance must come from `rng`, and effort be counted in steps, not seconds.
        """


def passing() -> Json:
    return {"type": "pass"}


def player_of(game: Game) -> str:
    """`game.player`, where there must be one."""
    assert game.player is not None
    return game.player


def corporation_of(game: Game) -> str:
    """`game.corporation`, where there must be one."""
    assert game.corporation is not None
    return game.corporation
