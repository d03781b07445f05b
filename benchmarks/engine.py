"""The engine on the recorded games, in CPU time, beside the yardstick and beside release 1.1.0."""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from time import process_time
from typing import Any

from benchmarks import replaying
from benchmarks.harness import Measure, yardstick
from benchmarks.release import COMMIT, released_environment
from benchmarks.workload import Recording, recordings
from wight_engine import Game
from wight_engine.search.scoring import scores

Snapshot = dict[str, Any]
UNIT = "actions"
REPEATS = 20
RETIMED = 12


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def in_actions(timings: Callable[[Recording], list[float]], games: list[Recording]) -> list[float]:
    """Times a few games between two readings of the yardstick, so that a change of pace touches both alike."""
    results: list[float] = []
    before = yardstick(2)
    for first in range(0, len(games), 8):
        spent = [timing for game in games[first : first + 8] for timing in timings(game)]
        after = yardstick(2)
        results += [timing * 2 / (before + after) for timing in spent]
        before = after
    return results


def positions(recording: Recording) -> Iterator[Game]:
    """The same game again and again, before each command."""
    game = Game(recording.players, recording.options)
    for command in recording.commands:
        yield game
        game.apply(command)


def replayed_by(method: str) -> Callable[[Recording], list[float]]:
    def replay(recording: Recording) -> list[float]:
        make, start = getattr(Game(recording.players, recording.options), method), process_time()
        for command in recording.commands:
            make(command)
        return [process_time() - start]

    return replay


def offering_track(recording: Recording) -> list[float]:
    return [seconds(game.legal) for game in positions(recording) if game.step == "track"]


def sampled(work: Callable[[Game], object]) -> Callable[[Recording], list[float]]:
    """For work too short to time once: it is repeated in every 25th position."""

    def repeated(game: Game) -> float:
        start = process_time()
        for _ in range(REPEATS):
            work(game)
        return (process_time() - start) / REPEATS

    return lambda recording: [repeated(game) for n, game in enumerate(positions(recording)) if n % 25 == 0]


def run_positions(recording: Recording) -> list[Snapshot]:
    return [game.snapshot() for game in positions(recording) if game.step == "run"]


def first_search(snapshot: Snapshot) -> float:
    """A restored game remembers no network and no run."""
    game, start = Game.restore(snapshot), process_time()
    exact = game.best_run()["exact"]
    spent = process_time() - start
    if not exact:
        raise RuntimeError("A recorded position ran out of budget.")
    return spent


def searches(games: list[Recording]) -> tuple[float, float]:
    """The median and the worst. The slowest few are timed thrice more, with no table of scores kept."""
    snapshots = {game.name: run_positions(game) for game in games}
    timings = in_actions(lambda game: [first_search(snapshot) for snapshot in snapshots[game.name]], games)
    every = [snapshot for game in games for snapshot in snapshots[game.name]]
    slowest = sorted(range(len(every)), key=timings.__getitem__)[-RETIMED:]

    def cold(snapshot: Snapshot) -> float:
        scores.cache_clear()
        return first_search(snapshot) / yardstick(1)

    worst = max(statistics.median(cold(every[index]) for _ in range(3)) for index in slowest)
    return statistics.median(timings), worst


def forecast_and_first_round(recording: Recording) -> tuple[float, float] | None:
    """The seconds of a forecast from the start of nationalisation, and of its first round's best runs."""
    game = Game(recording.players, recording.options)
    for command in recording.commands:
        if any(event["type"] == "nationalisation_began" for event in game.apply(command)):
            break
    else:
        return None
    start, first_round, runs = game.snapshot(), game.round, 0.0
    while not game.is_over and game.round == first_round:
        if game.step == "run":
            runs += min(first_search(game.snapshot()) for _ in range(3))
            game.apply({"type": "run_routes", "routes": game.best_run()["routes"]})
        else:
            offers = game.legal()
            game.apply(offers[-1] if offers[-1]["type"] == "pass" else offers[0])
    return min(seconds(Game.restore(start).forecast) for _ in range(3)), runs


def measure() -> Iterator[Measure]:
    yield from beside_the_yardstick()
    yield from beside_the_release(released_environment())


def beside_the_release(environment: dict[str, str]) -> Iterator[Measure]:
    """Two new processes take turns, a few games at a time, so that the tables of both fill alike."""
    games = [(game.players, game.options, game.commands) for game in recordings()]
    command, pipe = [sys.executable, "-P", replaying.__file__], subprocess.PIPE
    spent: tuple[list[list[float]], ...] = ([], [])
    with (
        subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as release,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as ours,
    ):
        for first in range(0, len(games), 2):
            for process, timings in zip((release, ours), spent, strict=True):
                assert process.stdin and process.stdout
                print(json.dumps(games[first : first + 2]), file=process.stdin, flush=True)
                timings.append(json.loads(process.stdout.readline()))
    for index, (name, target) in enumerate((("apply()", 1), ("hints()", None))):
        gain = statistics.median(then[index] / now[index] for then, now in zip(*spent, strict=True))
        yield Measure(f"{name}, beside the release", gain, f"× the rate of {COMMIT}", target, "at least")


def beside_the_yardstick() -> Iterator[Measure]:
    games = recordings()
    commands = sum(len(game.commands) for game in games)
    yield Measure(f"the yardstick; the workload is {len(games)} games", yardstick() * 1e6, "µs an action")
    for name, method, target in (("replay, events included", "apply", 3), ("replay by play()", "play", 12)):
        rate = commands / sum(in_actions(replayed_by(method), games))
        yield Measure(name, rate, "× the yardstick's rate", target, "at least")
    yield Measure("legal() at step track: mean", statistics.mean(in_actions(offering_track, games)), UNIT, 3)
    yield Measure("moves(): mean", statistics.mean(in_actions(sampled(Game.moves), games)), UNIT)
    yield Measure("copy(): mean", statistics.mean(in_actions(sampled(Game.copy), games)), UNIT, 0.25)
    saving = in_actions(sampled(lambda game: json.dumps(game.snapshot())), games)
    yield Measure("snapshot() and its JSON: mean", statistics.mean(saving), UNIT, 1.2)
    sizes = [len(json.dumps(game.snapshot())) for recording in games for game in positions(recording)]
    yield Measure("a snapshot's JSON: largest", max(sizes) / 1000, "kB", 4)

    if real := [game for game in games if game.name.startswith("real-")]:
        median, worst = searches(real)
        yield Measure("first best_run, real games: median", median, UNIT, 4)
        yield Measure("first best_run, real games: worst", worst, UNIT, 100)
    median, worst = searches(games)
    yield Measure("first best_run, all games: median", median, UNIT)
    yield Measure("first best_run, all games: worst", worst, UNIT, 200)

    pairs = [pair for game in games if (pair := forecast_and_first_round(game)) and pair[1]]
    unit = "× its first round's best runs"
    yield Measure("forecast(): all together", sum(f for f, _ in pairs) / sum(r for _, r in pairs), unit, 3)
    yield Measure("forecast(): worst game", max(forecast / runs for forecast, runs in pairs), unit, 3)
