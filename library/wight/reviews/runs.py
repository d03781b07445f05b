"""Compares each run that was played with the best one, and adds up the revenue that each player missed."""

from wight.bots.bot import corporation_of, player_of
from wight.files.game_file import GameFile
from wight.reviews.rounds import round_name
from wight.types import Analysis, PlayerAnalysis, PricedRun, RunAnalysis, RunRoutesCommand
from wight_engine import Game
from wight_engine.box.companies import SHARES


def analyse(file: GameFile) -> Analysis:
    """Play a game, search for the best run wherever one was made, and give the findings as JSON data.

    Each of `runs` has the run `played`, the `best` for revenue and the `best_total` for revenue and subsidy
    together. `missed` is the revenue that the best would have added, and `missed_total` the same for the sum: a run
    that gave up revenue for a larger subsidy misses the first but not the second. By player, `players` adds up the
    runs that they decided, and has the `missed_dividends` that their own shares lost by anyone's runs.
    """
    game = file.start()
    runs = []
    players = {
        name: PlayerAnalysis(runs=0, best_runs=0, missed=0, missed_total=0, missed_dividends=0) for name in game.players
    }
    forgone: dict[str, int] = {}
    for number, command in enumerate(file.commands, 1):
        if command["type"] == "run_routes":
            runs.append(run := _compare(game, command, number))
            tally = players[run["player"]]
            tally["runs"] += 1
            tally["best_runs"] += not run["missed"]
            tally["missed"] += run["missed"]
            tally["missed_total"] += run["missed_total"]
            forgone = _forgone_dividends(game, run)
        for event in game.apply(command):
            if event["type"] == "dividend_paid":
                for name, amount in forgone.items():
                    players[name]["missed_dividends"] += amount
    return {"runs": runs, "players": players}


def _compare(game: Game, command: RunRoutesCommand, number: int) -> RunAnalysis:
    played, best, best_total = _as_played(game, command), game.best_run("revenue"), game.best_run("total")
    return {
        "command": number,
        "round": str(round_name(game.round)),
        "corporation": corporation_of(game),
        "player": player_of(game),
        "played": played,
        "best": best,
        "best_total": best_total,
        # A search that ran out of steps may fall short of the run that was played.
        "missed": max(best["revenue"] - played["revenue"], 0),
        "missed_total": max(_total(best_total) - _total(played), 0),
    }


def _as_played(game: Game, command: RunRoutesCommand) -> PricedRun:
    """The engine may play a receiver's best run in place of the one that was sent."""
    ran = next(event for event in game.copy().apply(command) if event["type"] == "routes_run")
    return {"revenue": ran["revenue"], "subsidy": ran["subsidy"], "routes": ran["routes"]}


def _total(run: PricedRun) -> int:
    return run["revenue"] + run["subsidy"]


def _forgone_dividends(game: Game, run: RunAnalysis) -> dict[str, int]:
    """What each player loses if this run is paid out."""
    if not run["missed"]:
        return {}
    return {name: run["missed"] * game.shares(name, run["corporation"]) // SHARES for name in game.players}
