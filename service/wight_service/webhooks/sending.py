"""One POST to a receiver that cannot be trusted to answer.

It uses `http.client`, which takes a socket that is already connected, and which knows nothing of proxies, redirects
or logging. The body of the answer is never read.
"""

import math
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse
from urllib.parse import urlsplit

from wight_service.model.webhooks import Reply
from wight_service.webhooks.addresses import Resolver, permitted_addresses, resolve

MOST_ADDRESSES = 4


@dataclass(frozen=True, slots=True)
class Sender:
    allowed: Sequence[str]
    timeout_seconds: float
    resolver: Resolver = resolve
    connect: Callable[[tuple[str, int], float], socket.socket] = socket.create_connection

    def post(self, url: str, headers: Mapping[str, str], body: bytes) -> Reply:
        """It raises nothing for the receiver's faults, whose messages might hold the URL."""
        try:
            addresses = permitted_addresses(urlsplit(url).hostname or "", self.allowed, self.resolver)
        except (OSError, ValueError):
            return Reply(error="unknown_host")
        if not addresses:
            return Reply(error="forbidden_address")
        deadline = time.monotonic() + self.timeout_seconds
        try:
            reply = self._exchange(addresses[:MOST_ADDRESSES], url, headers, body, deadline)
        except ssl.SSLError:
            reply = Reply(error="tls")
        except (OSError, HTTPException, ValueError):
            reply = Reply(error="connection")
        return reply if time.monotonic() < deadline else Reply(error="timeout")

    def _exchange(
        self, addresses: Sequence[str], url: str, headers: Mapping[str, str], body: bytes, deadline: float
    ) -> Reply:
        parts = urlsplit(url)
        is_secure = parts.scheme == "https"
        with ExitStack() as stack:
            wire = stack.enter_context(self._connected(addresses, parts.port or (443 if is_secure else 80), deadline))
            wire.settimeout(self.timeout_seconds)
            stack.enter_context(_cut_off(wire, deadline))
            connection = stack.enter_context(closing(HTTPConnection(parts.netloc)))
            connection.sock = _tls().wrap_socket(wire, server_hostname=parts.hostname) if is_secure else wire
            target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
            connection.request("POST", target, body, {"Host": parts.netloc, "Connection": "close", **headers})
            return _reply(stack.enter_context(connection.getresponse()))

    def _connected(self, addresses: Sequence[str], port: int, deadline: float) -> socket.socket:
        """Each address gets its share of the time, so that one dead address does not hide the others."""
        share = (deadline - time.monotonic()) / len(addresses)
        for address in addresses[:-1]:
            with suppress(OSError):
                return self.connect((address, port), share)
        return self.connect((addresses[-1], port), max(share, deadline - time.monotonic()))


def _reply(answer: HTTPResponse) -> Reply:
    """Discord also says when a request was the last that it takes for a while, and when a limit is the sender's."""
    header = answer.headers.get
    waits = [header("Retry-After", "") if answer.status >= 300 else ""]
    if header("X-RateLimit-Remaining") == "0":
        waits.append(header("X-RateLimit-Reset-After", ""))
    is_global = header("X-RateLimit-Global", "").lower() == "true"
    return Reply(answer.status, retry_after=max(map(_seconds, waits)), is_global=is_global)


def _seconds(wait: str) -> int:
    """From a number of seconds or a date. 0 if it is neither."""
    for read in (float, lambda date: parsedate_to_datetime(date).timestamp() - time.time()):
        with suppress(ValueError, OverflowError):
            return max(0, math.ceil(read(wait)))
    return 0


@contextmanager
def _cut_off(wire: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's own timeout starts again with each byte, so it would never stop a receiver that drips."""

    def cut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    with wire.dup() as handle:  # TLS takes the original over
        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
