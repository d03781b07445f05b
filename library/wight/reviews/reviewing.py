"""The chances through a game, and the moves that cost the most.

To search every position would take minutes. So the curve names the suspects, and only they are searched.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wight.bots.bot import player_of
from wight.bots.expert import best_moves, chances, judge_move
from wight.files.game_file import GameFile
from wight.reviews.advice import rated
from wight.reviews.rounds import round_name
from wight.reviews.wording import NOTE, sentence
from wight.types import Command, Review, RoundStart, TurningPoint
from wight_engine import Game

SUSPECTS = 16
STEPS = 24_000  # for the search of each suspect
TURNING_POINTS = 5
LEAST_DIFFERENCE = 0.03  # a smaller one is within the noise of the estimates
CURVE_SHARE = 0.75  # of the time, roughly


class Suspect(NamedTuple):
    fall: float
    position: int
    game: Game
    command: Command


def review(
    file: GameFile, on_progress: Callable[[float], object] | None = None, *, versions: Sequence[int] | None = None
) -> Review:
    """Everyone's estimated chances in each position of a game, and its turning points in the order of play.

    `on_progress` is told the share of the work that is done, from 0 to 1. `versions` numbers the positions, for a
    game whose log also has moves that were undone. Raises `InvalidSetup` or `IllegalCommand`, as `file.play` does.
    """
    report, count = on_progress or (lambda done: None), len(file.commands)
    numbers = list(range(count + 1) if versions is None else versions)
    if len(numbers) != count + 1:
        raise ValueError(f"versions must have a number for each of the {count + 1} positions, not {len(numbers)}.")
    game = file.start()
    curve, rounds = [chances(game)], [RoundStart(name=round_name(game.round), position=0)]
    suspects: list[Suspect] = []
    for position, command in enumerate(file.commands):
        before = game.copy()
        game.apply(command)
        curve.append(chances(game))
        if _had_a_choice(before):
            fall = curve[-2][player_of(before)] - curve[-1][player_of(before)]
            suspects.append(Suspect(fall, position, before, command))
            suspects = sorted(suspects, key=lambda suspect: -suspect.fall)[:SUSPECTS]
        if (name := round_name(game.round)) != rounds[-1]["name"]:
            rounds.append({"name": name, "position": position + 1})
        report(CURVE_SHARE * (position + 1) / count)
    if file.ended_early:
        winners = game.standings()["winners"]
        curve[-1] = {name: (name in winners) / len(winners) for name in game.players}
    points = []
    for done, suspect in enumerate(suspects):
        report(CURVE_SHARE + (1 - CURVE_SHARE) * done / len(suspects))
        if point := _turning_point(suspect, numbers[suspect.position]):
            points.append(point)
    report(1.0)
    return {
        "players": list(game.players),
        "chances": curve,
        "versions": numbers,
        "rounds": rounds,
        "turning_points": _greatest(points),
        "note": NOTE,
    }


def _had_a_choice(game: Game) -> bool:
    return game.step == "run" or len(game.legal()) > 1


def _turning_point(suspect: Suspect, version: int) -> TurningPoint | None:
    game, player = suspect.game, player_of(suspect.game)
    move = rated(game, judge_move(game, suspect.command, STEPS))
    better = rated(game, best_moves(game, 1, STEPS)[0])
    difference = better["chances"][player] - move["chances"][player]
    # Two runs for the same money differ in nothing that a player could learn from.
    if difference < LEAST_DIFFERENCE or better["label"] == move["label"]:
        return None
    when = round_name(game.round)
    return {
        "position": suspect.position,
        "version": version,
        "round": when,
        "player": player,
        "move": move,
        "better": better,
        "difference": difference,
        "text": sentence(player, game.corporation, when, move, better),
    }


def _greatest(points: list[TurningPoint]) -> list[TurningPoint]:
    """A move that a player overlooked turn after turn of one round counts once."""
    distinct: dict[tuple[str, str, str], TurningPoint] = {}
    for point in sorted(points, key=lambda point: -point["difference"]):
        distinct.setdefault((point["player"], point["round"], point["better"]["label"]), point)
    return sorted(list(distinct.values())[:TURNING_POINTS], key=lambda point: point["position"])
