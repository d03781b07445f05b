"""What a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any

from wight.types import BuyTrainCommand, BuyTrainOffer, Command, Offer, PassCommand
from wight.types import Json as Json  # bots may import it from here
from wight_engine import Game, IllegalCommand
from wight_engine.rules.ending import OVER

# `Any` lets a subclass declare `CommandLike` or a plain dictionary, while callers still get a `Command`.
Decision = Command | Any


class Bot(ABC):
    """A class that has `decide`. The first line of its docstring describes it.

    Its keyword arguments can be given in its name, as in `planner:steps=3000`. A server takes only those in the
    class's `parameter_bounds`, such as `{"steps": (1, 10_000), "style": ["bold", "shy"]}`.

    A batch makes one for each seat of each game. A hosted game makes a new one for every move.
    """

    @abstractmethod
    def decide(self, game: Game, rng: Random) -> Decision:
        """A legal command for `game.player`.

        For games to be reproducible, take all randomness from `rng`, and limit searches by steps, not by time.
        """


BotFactory = Callable[..., Bot]


def require_turn(game: Game) -> None:
    """Raises `IllegalCommand` for a finished game, with the code that `apply` gives."""
    if game._state.step == OVER:
        raise IllegalCommand("game_over", "The game is over, so there is no move to decide.")


def passing() -> PassCommand:
    return {"type": "pass"}


def at_price(offer: BuyTrainOffer, price: int) -> BuyTrainCommand:
    """The command to buy another corporation's train."""
    return {"type": "buy_train", "train": offer["train"], "seller": offer["seller"], "price": price}


def unexpected(offer: Offer) -> ValueError:
    """For an offer that a bot has no rule for."""
    return ValueError(f"The bot has no rule for {offer['type']!r} at this step.")


def player_of(game: Game) -> str:
    """`game.player`, where there must be one."""
    player = game.player
    assert player is not None
    return player


def corporation_of(game: Game) -> str:
    """`game.corporation`, where there must be one."""
    corporation = game.corporation
    assert corporation is not None
    return corporation
