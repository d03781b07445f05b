"""A caller with an API key, and how one makes a nuisance of itself."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from benchmarks.load.host import Host
from benchmarks.load.wire import Connection, Request, request
from benchmarks.workload import Recording

CONNECTIONS = 6


@dataclass(frozen=True)
class Caller:
    """`game` is a long recorded game, for whoever needs one."""

    host: Host
    name: str
    game: Recording

    @staticmethod
    def setting(name: str) -> str:
        """The caller's part of WIGHT_API_KEYS."""
        return f"{name}:{_secret(name)}"

    @property
    def header(self) -> str:
        return f"X-API-Key: {_secret(self.name)}"

    def request(
        self, method: str, path: str, expected: int | tuple[int, ...], body: object = None, *headers: str
    ) -> Request:
        return request(method, path, expected, body, self.header, *headers)

    def ask(self, method: str, path: str, expected: int, body: object = None, *headers: str) -> Any:
        return self.host.ask(self.request(method, path, expected, body, *headers))

    @contextmanager
    def repeating(self, requests: Sequence[Request]) -> Iterator[None]:
        """Sends these round and round on several connections, heeding no `Retry-After`."""
        stop = threading.Event()

        def send(first: int) -> None:
            with closing(Connection(self.host.port)) as connection:
                for each in cycle([*requests[first:], *requests[:first]]):
                    if stop.is_set():
                        return
                    connection.timed(each)

        with ThreadPoolExecutor(CONNECTIONS) as pool:
            senders = [pool.submit(send, len(requests) * number // CONNECTIONS) for number in range(CONNECTIONS)]
            try:
                yield
            finally:
                stop.set()
        for sender in senders:
            sender.result()


# A nuisance is under way inside its `with` block, and leaves no work behind.
Nuisance = Callable[[Caller], AbstractContextManager[object]]


def _secret(name: str) -> str:
    return f"{name}-key-of-this-benchmark"
