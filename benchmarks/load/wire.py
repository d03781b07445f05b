"""A bare HTTP client. It shares the machine with the server, where a full one would cost more than it measures."""

import re
import selectors
import socket
import time
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from typing import Any, NamedTuple

import orjson

LENGTH = re.compile(rb"\r\nContent-Length: (\d+)", re.IGNORECASE)


class Request(NamedTuple):
    """Ready to send. Any status that is not `expected` stops the benchmark."""

    text: bytes
    expected: tuple[int, ...]


def request(method: str, path: str, expected: int | tuple[int, ...], body: object = None, *headers: str) -> Request:
    """A body of bytes is sent as it is, and any other as JSON."""
    content = b"" if body is None else body if isinstance(body, bytes) else orjson.dumps(body)
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", *headers]
    if content:
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
    return Request(
        "\r\n".join([*lines, "", ""]).encode() + content, (expected,) if isinstance(expected, int) else expected
    )


class Connection:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.head = self.body = b""

    def close(self) -> None:
        self.socket.close()

    def send(self, what: Request) -> None:
        self._expected = what.expected
        self.socket.sendall(what.text)

    def receive(self) -> None:
        data = self._more()
        while b"\r\n\r\n" not in data:
            data += self._more()
        self.head, _, self.body = data.partition(b"\r\n\r\n")
        length = LENGTH.search(self.head)
        while length and len(self.body) < int(length[1]):
            self.body += self._more()
        if int(self.head[9:12]) not in self._expected:
            raise RuntimeError(f"Expected {self._expected}, got {self.head[:12]!r} {self.body[:300]!r}")

    def timed(self, what: Request) -> float:
        started = time.perf_counter()
        self.send(what)
        self.receive()
        return time.perf_counter() - started

    def json(self, what: Request) -> Any:
        self.timed(what)
        return orjson.loads(self.body) if self.body else None

    def _more(self) -> bytes:
        if not (data := self.socket.recv(65_536)):
            raise ConnectionError("The server hung up.")
        return data


def rate(port: int, scripts: Sequence[Iterable[Request]]) -> float:
    """Requests a second, with a connection for each script, which sends its next as soon as it has an answer."""
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        clients = [(stack.enter_context(closing(Connection(port))), iter(script)) for script in scripts]
        answered, started = 0, time.perf_counter()
        for connection, script in clients:
            connection.send(next(script))
            selector.register(connection.socket, selectors.EVENT_READ, (connection, script))
        while selector.get_map():
            if not (ready := selector.select(60)):
                raise TimeoutError("The server stopped answering.")
            for key, _ in ready:
                connection, script = key.data
                connection.receive()
                answered += 1
                if following := next(script, None):
                    connection.send(following)
                else:
                    selector.unregister(connection.socket)
        return answered / (time.perf_counter() - started)
