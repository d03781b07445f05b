"""The players that the expert learns against, and their games in the engine."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from wight import Game, GreedyBot
from wight.bots.expert.deciding import decide
from wight.bots.expert.habits.style import Style
from wight.bots.expert.judgement.weights import Weights
from wight.bots.expert.judgement.worlds import varied
from wight.types import CommandLike

Player = Callable[[Game, Random], CommandLike]
NAMES = ("Ann", "Bob", "Cat", "Dan")
MOST_COMMANDS = 3_000

# What self-play seldom shows: habits that are forced on an otherwise learned style.
TRICKS: dict[str, dict[str, float]] = {
    "stripper": {"stake": 0.0, "rivalry": 2.0, "shuffle": 0.0, "dump": 0.2, "defend": 0.0},
    "raider": {"seize": 1.5, "approach": 1.0, "help_float": 0.3},
    "trasher": {"attack": 2.0, "sell": 0.1, "swap": 0.1},
    "rusher": {"buy": 0.8, "buy_first_of_kind": 0.8, "withhold_to_buy": 2.0, "start": 1.5},
    "staller": {"buy": -0.3, "buy_first_of_kind": -0.6, "withhold": -0.6},
    "investor": {"start": -0.3, "own": -0.1, "swap": 0.15},
}


def tricky(style: Style, trick: str) -> Style:
    return [replace(habits, **TRICKS[trick]) for habits in style]


def any_style(style: Style, rng: Random) -> Style:
    """Mostly near the learned style, and one time in five with a trick."""
    style = varied(style, rng.choice((0.3, 0.5, 1.0)), rng)
    return tricky(style, rng.choice(list(TRICKS))) if rng.random() < 0.2 else style


def any_player(weights: Weights, players: int, rng: Random) -> Player:
    if rng.random() < 0.2:
        return GreedyBot().decide
    style = any_style(weights.styles[players], rng)
    return lambda game, rng: decide(game, rng, 0, weights, style)


def positions(weights: Weights, seed: str) -> Iterator[Game]:
    """A game of two to four players of the league, after each command. It is one object, played on."""
    rng = Random(seed)
    names = NAMES[: rng.randint(2, len(NAMES))]
    game, players = Game(names), {name: any_player(weights, len(names), rng) for name in names}
    for _ in range(MOST_COMMANDS):
        if game.player is None:
            return
        game.apply(players[game.player](game, rng))
        yield game
