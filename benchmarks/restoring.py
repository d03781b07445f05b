"""`wight admin backup` and `restore` on archived games, beside the release. Each restores a backup of its own."""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.harness import Measure
from benchmarks.release import released_environment
from benchmarks.workload import Recording
from wight_service.store.keys import new_id

# Enough to keep each busy for some ten seconds.
GAMES, GAMES_OF_RELEASE = 2_000, 150
# The backups repeat this many games. Repeats of one would pack to almost nothing.
DIFFERENT = 20

# Plays a game into a data folder and archives it and some forks, by names that both have.
_ARCHIVE_FEW = """
import json, pathlib, sys
from wight_cli.launcher.embedded import archive_url, reach_store
from wight_service.actions import creation, moves
from wight_service.model.credentials import Credentials
from wight_service.service import Service
from wight_service.settings import Settings
folder, (players, options, commands, forks) = pathlib.Path(sys.argv[1]), json.load(sys.stdin)
with reach_store(folder) as url:
    service = Service(Settings(redis_url=url, archive_url=archive_url(folder)), notify=lambda work: None)
    hosted, tokens = creation.create(service, Credentials(), {"players": players, "options": options})
    for version, command in enumerate(commands):
        moves.submit(service, Credentials(tokens.host), hosted.id, version, command)
    for each in [hosted, *(creation.fork(service, Credentials(), hosted.id, {}).hosted for _ in range(forks))]:
        service.folds.fold(each.id)
        assert service.archiver.archive(each.id)
"""


class Rates(NamedTuple):
    backup: float
    restore: float
    kilobytes: float


def measure(game: Recording) -> Iterator[Measure]:
    today, release = _rates(game, GAMES, os.environ), _rates(game, GAMES_OF_RELEASE, released_environment())
    yield Measure("An archived game in a backup", today.kilobytes, "kB")
    yield Measure("Backing up archived games", today.backup, "games/s")
    yield Measure("That, beside the release", today.backup / release.backup, "× its rate")
    yield Measure("Restoring them to the archive", today.restore, "games/s")
    yield Measure("Restoring, beside the release", today.restore / release.restore, "× its rate", 10, "at least")


def _rates(game: Recording, games: int, environment: Mapping[str, str]) -> Rates:
    """By the clock, less what the command takes for the first few games, which is mostly its start."""
    with TemporaryDirectory(prefix="wight-restoring-") as work:

        def run(*arguments: str, given: bytes = b"") -> float:
            start, command = time.perf_counter(), [sys.executable, "-P", *arguments]
            subprocess.run(command, input=given, cwd=work, env=environment, check=True, capture_output=True)
            return time.perf_counter() - start

        def admin(command: str, file: str, folder: str) -> float:
            return run("-m", "wight_cli", "admin", command, file, "--data-dir", folder)

        setup, total = [game.players, game.options, game.commands, DIFFERENT - 1], games + DIFFERENT
        run("-c", _ARCHIVE_FEW, f"{work}/first", given=json.dumps(setup).encode())
        backup_start = admin("backup", "few.gz", "first")
        restore_start = admin("restore", "few.gz", "few")
        _multiply(Path(work, "few.gz"), Path(work, "many.gz"), total)
        restoring = admin("restore", "many.gz", "many") - restore_start
        if len(list(Path(work, "many").glob("archive/games/*/*"))) != total:
            raise RuntimeError("A game was not restored to the archive.")
        backing_up = admin("backup", "again.gz", "many") - backup_start
        return Rates(games / backing_up, games / restoring, Path(work, "few.gz").stat().st_size / DIFFERENT / 1000)


def _multiply(few: Path, many: Path, games: int) -> None:
    header, *lines = gzip.decompress(few.read_bytes()).splitlines(keepends=True)
    models = [(line, json.loads(line)["id"].encode()) for line in lines[:DIFFERENT]]
    copies = (line.replace(game_id, new_id().encode()) for line, game_id in islice(cycle(models), games))
    with gzip.open(many, "wb", compresslevel=1) as file:
        file.writelines([header, *copies, *lines[DIFFERENT:]])
