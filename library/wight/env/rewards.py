"""What each seat is rewarded with."""

from collections.abc import Callable
from typing import Literal

from wight_engine import Game

Worth = Callable[[Game, str], float]
Reward = Literal["end", "value"] | Worth

ILLEGAL_ACTION = -1.0
POUNDS_TO_A_POINT = 1000


def worth_for(reward: Reward) -> Worth | None:
    """What shapes the rewards, if anything does."""
    if callable(reward):
        return reward
    if reward not in ("end", "value"):
        raise ValueError(f"`reward` must be 'end', 'value' or a function of the game and a player, not {reward!r}.")
    return Game.value if reward == "value" else None


def points(game: Game, worth: Worth | None, is_stopped: bool = False) -> list[float]:
    """By seat, all the reward up to this position. It adds up to 0. A game that is stopped goes to whoever leads."""
    players = game.players
    result = game.standings() if is_stopped else game.result
    totals = [0.0 if worth is None else worth(game, player) / POUNDS_TO_A_POINT for player in players]
    if result:
        winners = result["winners"]
        totals = [total + (player in winners) / len(winners) for total, player in zip(totals, players, strict=True)]
    everybody, others = sum(totals), len(players) - 1
    return [total - (everybody - total) / others for total in totals]
