"""Whether following games slows a command: one service has the open feeds, and its twin has none."""

import selectors
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from benchmarks.harness import Measure
from benchmarks.load.crowding import slowdown
from benchmarks.load.host import Host, hosted
from benchmarks.load.wire import Connection, request
from benchmarks.workload import played_out
from wight_cli.launcher.http import allow_open_files

FEEDS = 2_000
SECRET = "the-key-of-the-benchmark"
KEY = f"X-API-Key: {SECRET}"


def measure(feeds: int = FEEDS) -> Iterator[Measure]:
    games = played_out()
    allow_open_files(2 * feeds)
    with hosted(WIGHT_API_KEYS=f"club:{SECRET}") as crowded, hosted(WIGHT_API_KEYS=f"club:{SECRET}") as control:
        people = [crowded.ask(request("POST", "/v1/people", 201, {"name": "Pat"}, KEY)) for _ in range(feeds - 1)]
        readers = {
            "the key's feed open": [KEY],
            f"the feeds of the key and {feeds - 1:,} people open": [KEY, *(_bearer(each["token"]) for each in people)],
            f"the key's feed open {feeds:,} times": [KEY] * feeds,
        }
        for name, credentials in readers.items():
            with _streaming(crowded, credentials):
                ratio = slowdown(crowded, control, games, KEY)
            yield Measure(f"The median command, {name}", ratio, "× no feed", 1.3)


def _bearer(token: str) -> str:
    return f"Authorization: Bearer {token}"


@contextmanager
def _streaming(host: Host, credentials: Sequence[str]) -> Iterator[None]:
    """Holds a stream of events open for each, and reads them all."""
    finished = threading.Event()
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for header in credentials:
            stream = stack.enter_context(closing(Connection(host.port)))
            stream.timed(request("GET", "/v1/changes", 200, None, header, "Accept: text/event-stream"))
            selector.register(stream.socket, selectors.EVENT_READ, stream.socket)

        def drain() -> None:
            while not finished.wait(0.05):
                for key, _ in selector.select(0):
                    key.data.recv(1 << 20)

        reader = threading.Thread(target=drain)
        reader.start()
        try:
            yield
        finally:
            finished.set()
            reader.join()
        if host.metric("wight_waiting_clients") < len(credentials):
            raise RuntimeError("The streams ended before the games did.")
    host.await_metric("wight_waiting_clients", 0)
