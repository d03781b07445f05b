"""Imports and rewinds, against a real `wight serve`.

What is compared takes turns, and each side's best time counts, so that a busy machine weighs on neither.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import httpx

from benchmarks.harness import Measure, yardstick
from benchmarks.load.host import hosted
from benchmarks.workload import played_out
from wight import GameFile, read_game, write_game
from wight.types import FileFormat
from wight_engine import REVISION
from wight_service.service import Service
from wight_service.settings import Settings

REWINDS = 500


def measure() -> Iterator[Measure]:
    files = [GameFile(game.players, game.options, REVISION, game.commands) for game in played_out()]
    with hosted() as host, httpx.Client(base_url=f"http://127.0.0.1:{host.port}", trust_env=False) as client:
        for file_format in ("18xx", "wight"):
            yield from _imports(client, files, file_format)
        yield from _after_rewinds(client, Service(Settings(redis_url=host.store_url)), write_game(files[0]))


def _imports(client: httpx.Client, files: list[GameFile], file_format: FileFormat) -> Iterator[Measure]:
    """Against reading the same file in process, and against the yardstick, which does not speed up with the engine."""
    to_read, in_actions = [], []
    for file in files:
        data = write_game(file, file_format)
        over_http, read = _best_seconds(15, partial(_import, client, data), partial(read_game, data))
        to_read.append(over_http / read)
        in_actions.append(over_http / len(file.commands) / yardstick())
    name = f"Importing a game over HTTP, format {file_format}, worst"
    yield Measure(name, max(to_read), "replays of the file", 5)
    yield Measure(f"{name}, for each command", max(in_actions), "actions", 2.5)


def _after_rewinds(client: httpx.Client, service: Service, data: bytes) -> Iterator[Measure]:
    """Two copies of one game in one position: one as it was played, one with its last move undone and made again."""
    plain, rewound = _import(client, data), _import(client, data)
    last, version = read_game(data).commands[-1], rewound["version"]
    path, host = f"/v1/games/{rewound['id']}", {"Authorization": f"Bearer {rewound['tokens']['host']}"}
    for _ in range(REWINDS):
        # Each undo goes back to the one before, which makes the line along `parent` as long as it can be.
        client.post(f"{path}/rewinds", json={"version": version, "to": version - 1}, headers=host).raise_for_status()
        client.post(f"{path}/commands", json={"version": version + 1, "command": last}, headers=host).raise_for_status()
        version += 2

    def over_http(game_id: str) -> None:
        client.get(f"/v1/games/{game_id}").raise_for_status()

    def uncached(game_id: str) -> None:
        service.hosted_games.forget(game_id)
        service.hosted_games.read(game_id)

    def compared(how: str, read: Callable[[str], None], rounds: int, target: float | None = 1.5) -> Measure:
        after, before = _best_seconds(rounds, partial(read, rewound["id"]), partial(read, plain["id"]))
        return Measure(
            f"Reading the present after {REWINDS} rewinds, {how}", after / before, "reads before them", target
        )

    yield compared("over HTTP", over_http, 200)
    while service.outbox.counts().pending["games"]:
        time.sleep(0.1)
    yield compared("from a snapshot", uncached, 200)
    for game in (plain, rewound):
        service.database.client.delete(service.database.partition(game["id"]).snapshots(game["id"]))
    # Only after snapshots were deleted by hand, and then the whole log is read, so this grows with its length.
    yield compared("with no cache or snapshot", uncached, 15, target=None)


def _import(client: httpx.Client, data: bytes) -> Any:
    return client.post("/v1/imports", content=data).raise_for_status().json()


def _best_seconds(rounds: int, *calls: Callable[[], object]) -> list[float]:
    times = [[_seconds(call) for call in calls] for _ in range(rounds)]
    return [min(each) for each in zip(*times, strict=True)]


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
