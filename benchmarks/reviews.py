"""Whether a review finds planted blunders, and whether its claims hold when they are played out on fresh seeds.

`python -m benchmarks.reviews FILE...` tests the claims about other games, such as those of people.
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from benchmarks.harness import Measure
from wight import ExpertBot, Game, GameFile, PlannerBot, canonical_command, chances, load_game, review
from wight.bots.bot import at_price, player_of
from wight.reviews.decisions import BORNE_OUT, decisions_of
from wight.types import Command, CommandLike, Review

NAMES = ("Ann", "Bob", "Cat", "Dan")
PLANTED_GAMES, PLAIN_GAMES = 72, 6
PAIRS = 40  # of playouts, for each claim
SMALL_LOSSES = 700  # in each game, with one pair of playouts each: fewer cannot tell a half from nothing
PLANTING = 0.25  # the chance at each place, since the first place of many games is the same
BLUNDER = 0.2  # what a planted move must cost in playouts, or else it was none


def _overbid(game: Game) -> CommandLike | None:
    return {"type": "bid", "amount": game.cash(player_of(game)) // 10 * 5} if game.step == "bid" else None


def _gift(game: Game) -> CommandLike | None:
    """A full treasury for a rival's train that will rust."""
    for offer in game.legal():
        if offer["type"] == "buy_train" and "seller" in offer and game.president(offer["seller"]) != game.player:
            most = offer["price"]["max"]
            if most >= 2 * game.train_price(offer["train"]) and game.rusts_at(offer["train"]):
                return at_price(offer, most)
    return None


def _sell_out(game: Game) -> CommandLike | None:
    """Selling a great holding in a corporation that earns well."""
    for offer in reversed(game.legal()):
        if offer["type"] == "sell_shares" and offer["count"] >= 5 and game.revenue(offer["corporation"]) >= 300:
            return offer
    return None


def _half_price(game: Game) -> CommandLike | None:
    """Selling a great holding in a corporation while it has no train."""
    for offer in reversed(game.legal()):
        if offer["type"] == "sell_shares" and offer["count"] >= 5 and not game.trains(offer["corporation"]):
            return offer
    return None


def _hoard(game: Game) -> CommandLike | None:
    """Withholding a great revenue, with trains that will never rust."""
    name = game.corporation or ""
    if game.step != "dividend" or game.revenue(name) < 400 or any(map(game.rusts_at, game.trains(name))):
        return None
    return {"type": "dividend", "kind": "withhold"}


BLUNDERS: tuple[Callable[[Game], CommandLike | None], ...] = (_overbid, _gift, _sell_out, _half_price, _hoard)


class Planted(NamedTuple):
    file: GameFile
    position: int
    spoilt: Command  # the move whose place it took


class Reviewed(NamedTuple):
    review: Review
    seconds: float
    curve_seconds: float
    delivered: list[list[float]]  # by turning point, in each pair of playouts


def planted(index: int) -> Planted:
    """A game of `expert` with one bad move, chosen by a rule of thumb, by a player who had a fair chance."""
    bot, rng, kinds = ExpertBot(0), Random(f"planted {index}"), islice(cycle(BLUNDERS), index, None)
    while True:  # a game may have no place for a kind
        game, blunder, found = Game(NAMES[: 2 + index % 3]), next(kinds), None
        commands: list[Command] = []
        while game.player:
            command = canonical_command(bot.decide(game, rng))
            bad = None if found or rng.random() > PLANTING else blunder(game)
            if bad and bad != command and 0.25 < chances(game)[game.player] < 0.8:
                found, command = (len(commands), command), canonical_command(bad)
            game.apply(command)
            commands.append(command)
        if found:
            return Planted(GameFile(game.players, commands=commands), *found)


def plain(index: int) -> GameFile:
    """A game of `planner`, whose mistakes are its own."""
    game, bot, rng = Game(NAMES[: 2 + index % 3]), PlannerBot(), Random(f"plain {index}")
    commands = []
    while game.player:
        commands.append(canonical_command(bot.decide(game, rng)))
        game.apply(commands[-1])
    return GameFile(game.players, commands=commands)


def gains(file: GameFile, position: int, move: CommandLike, pairs: int, seed: object = "") -> list[float]:
    """The player's win after `move`, less that after their own, with `expert:steps=0` playing each game out."""
    game = replace(file, commands=file.commands[:position]).play()
    seeds = [f"fresh {seed} {position} {pair}" for pair in range(pairs)]
    return [_win(game, move, each) - _win(game, file.commands[position], each) for each in seeds]


def _win(before: Game, move: CommandLike, seed: str) -> float:
    game, bot, rng = before.copy(), ExpertBot(0), Random(seed)
    game.apply(move)
    while game.player:
        game.apply(bot.decide(game, rng))
    return chances(game)[player_of(before)]


def reviewed(file: GameFile, pairs: int = PAIRS) -> Reviewed:
    times = [time.process_time()]
    found = review(file, on_curve=lambda curve: times.append(time.process_time()))
    seconds = time.process_time() - times[0]
    delivered = [gains(file, each["position"], each["better"]["command"], pairs) for each in found["turning_points"]]
    return Reviewed(found, seconds, times[1] - times[0], delivered)


def small_losses(file: GameFile, found: Review) -> list[float]:
    """For decisions drawn by their loss: what a pair of playouts finds, as a part of the network's figure."""
    proved = {point["position"] for point in found["turning_points"]}
    some = [each for each in decisions_of(file, found, lambda done: None) if each.position not in proved]
    some = [each for each in some if each.loss >= 0.02]  # the part of a smaller one would be all noise
    drawn = Random(0).choices(some, [each.loss for each in some], k=SMALL_LOSSES) if some else []
    return [gains(file, each.position, each.liked, 1, draw)[0] / each.loss for draw, each in enumerate(drawn)]


def summary(games: list[Reviewed]) -> Iterator[Measure]:
    claimed = [point["difference"] for game in games for point in game.review["turning_points"]]
    delivered = [pairs for game in games for pairs in game.delivered]
    yield Measure("turning points", len(claimed), f"in {len(games)} games")
    if claimed:
        error = sum(variance(pairs) / len(pairs) for pairs in delivered) ** 0.5 / sum(claimed)
        part, unit = sum(map(fmean, delivered)) / sum(claimed), f"% of their claims, ± {100 * error:.0f}"
        yield Measure("on fresh seeds they deliver", 100 * part, unit, 200 / 3, "at least")
    yield Measure("the slowest review", max(game.seconds for game in games), "CPU seconds", 60)
    yield Measure("the slowest curve", max(game.curve_seconds for game in games), "CPU seconds", 1)


def measure_games(files: list[GameFile]) -> Iterator[Measure]:
    games = [reviewed(file) for file in files]
    yield from summary(games)
    parts = [part for file, game in zip(files, games, strict=True) for part in small_losses(file, game.review)]
    if len(parts) > 1:
        unit = f"% of the network's figure, ± {100 * (variance(parts) / len(parts)) ** 0.5:.0f}"
        yield Measure("smaller losses are borne out by", 100 * fmean(parts), unit, 100 * BORNE_OUT * 2 / 3, "at least")


def measure() -> Iterator[Measure]:
    games, found = [], []
    for file, position, spoilt in map(planted, range(PLANTED_GAMES)):
        games.append(reviewed(file))
        if fmean(gains(file, position, spoilt, PAIRS, "planted")) >= BLUNDER:
            found.append(position in [point["position"] for point in games[-1].review["turning_points"]])
    unit = f"% of the {len(found)} that cost {100 * BLUNDER:.0f} points or more, of {PLANTED_GAMES}"
    yield Measure("planted blunders found", 100 * fmean(found), unit, 80, "at least")
    yield from summary(games)
    for each in measure_games([plain(index) for index in range(PLAIN_GAMES)]):
        yield replace(each, name=f"with planners, {each.name}")


if __name__ == "__main__":
    for each in measure_games([load_game(name) for name in sys.argv[1:]]):
        print(f"{each.name}: {each.value:.3g} {each.unit}")
