"""Nuisances that cost the API's own time or memory."""

import gzip
import random
from contextlib import AbstractContextManager

import orjson

from benchmarks.neighbours.callers import Caller

NO_GAME = "/v1/games/" + "0" * 32


def wrong_previews(caller: Caller) -> AbstractContextManager[None]:
    return _previews(caller, 0, 422)


def long_previews(caller: Caller) -> AbstractContextManager[None]:
    return _previews(caller, "A", 404)


def _previews(caller: Caller, place: object, status: int) -> AbstractContextManager[None]:
    route = {"train": "2+1", "path": [place] * 80}
    body = {"version": 0, "commands": [{"type": "run_routes", "routes": [route] * 4}] * 100}
    return caller.repeating([caller.request("POST", f"{NO_GAME}/previews", (status, 429), body)])


def swelling_imports(caller: Caller) -> AbstractContextManager[None]:
    """One file with far more values than are allowed, and one with just few enough."""
    files = [
        (status, gzip.compress(orjson.dumps(_file(caller, 0) | {"padding": ["ab"] * count})))
        for status, count in ((413, 3_300_000), (201, 1_000_000))
    ]
    return caller.repeating([caller.request("POST", "/v1/imports", (status, 429), file) for status, file in files])


def real_imports(caller: Caller) -> AbstractContextManager[None]:
    return caller.repeating([caller.request("POST", "/v1/imports", (201, 429), caller.game.path.read_bytes())])


def undone_reads(caller: Caller) -> AbstractContextManager[None]:
    """A fork of a game that was rewound to its start has no snapshots of what was undone."""
    last = len(caller.game.commands)
    game = caller.ask("POST", "/v1/imports", 201, _file(caller, last))
    path, token = f"/v1/games/{game['id']}", f"Authorization: Bearer {game['tokens']['host']}"
    caller.ask("POST", f"{path}/rewinds", 201, {"version": last, "to": 0}, token)
    forks = [caller.ask("POST", f"{path}/forks", 201)["id"] for _ in range(10)]
    paths = [f"/v1/games/{fork}?version={version}" for fork in forks for version in range(last)]
    random.Random(0).shuffle(paths)
    return caller.repeating([caller.request("GET", each, (200, 429)) for each in paths])


def _file(caller: Caller, commands: int) -> dict[str, object]:
    game = caller.game
    setup = {"players": game.players, "options": game.options, "commands": game.commands[:commands]}
    return {"format": "wight", "version": 1, "revision": 1, **setup}
