"""Nuisances that take more than their share of the workers, or of the slots for waiting requests."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from benchmarks.load.wire import Connection
from benchmarks.neighbours.callers import Caller
from wight_cli.launcher.http import allow_open_files

PLAYERS = ["Ann", "Bob", "Cat"]
TABLES = 30


@contextmanager
def long_batches(caller: Caller) -> Iterator[None]:
    plan = {"games": 10_000, "bots": ["planner"] * len(PLAYERS)}
    with ExitStack() as stack:
        for _ in range(caller.ask("GET", "/v1/limits", 200)["max_open_batches"]):
            batch = caller.ask("POST", "/v1/batches", 202, plan)
            stack.callback(caller.ask, "DELETE", f"/v1/batches/{batch['id']}", 200)
        yield


@contextmanager
def tables_of_bots(caller: Caller) -> Iterator[None]:
    setup = {"players": PLAYERS, "bots": dict.fromkeys(PLAYERS, "planner")}
    with ExitStack() as stack:
        for _ in range(TABLES):
            game = caller.ask("POST", "/v1/games", 201, setup)
            token = f"Authorization: Bearer {game['tokens']['host']}"
            stack.callback(caller.ask, "DELETE", f"/v1/games/{game['id']}", 204, None, token)
        yield


@contextmanager
def long_polls(caller: Caller) -> Iterator[None]:
    """Asks for every slot of the process, and then keeps asking for more."""
    path = f"/v1/games/{caller.ask('POST', '/v1/games', 201, {'players': PLAYERS})['id']}?after=0"
    slots = caller.ask("GET", "/v1/limits", 200)["max_waiters"]
    allow_open_files(2 * slots)
    with ExitStack() as stack:
        for _ in range(slots):
            connection = stack.enter_context(closing(Connection(caller.host.port)))
            connection.send(caller.request("GET", f"{path}&wait=30", (200, 429)))
        with caller.repeating([caller.request("GET", f"{path}&wait=1", (200, 429))]):
            yield
