"""A receiver of webhooks on loopback."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

LOOPBACK = "127.0.0.1/32"


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """It gives the `answers` in turn, and then `usual`. One is a status, a status with headers, "hang" or "drip"."""

    request_queue_size = 128

    def __init__(self, *answers, usual=204, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answers, self.usual, self.received = list(answers), usual, []
        self.url, self.released = f"http://127.0.0.1:{self.server_port}", threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def notices(self):
        """The type of each, and whose turn it was."""
        return [(each.json["type"], each.json["data"]["to_act"]) for each in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, length = self.server, int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return
        answer = server.answers.pop(0) if server.answers else server.usual
        server.received.append(Received(self.path, dict(self.headers), body))
        with suppress(OSError):
            self._answer(answer)

    def _answer(self, answer):
        if answer == "hang":
            self.server.released.wait()
        elif answer == "drip":
            self.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            while not self.server.released.wait(0.05):
                self.wfile.write(b"z")
        else:
            status, headers = answer if isinstance(answer, tuple) else (answer, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass
