"""The baseline: a bare Flask route that makes one Lua append, under the API's own gunicorn and Redis client."""

import socket
import sys

from wight_cli.launcher.http import run_http
from wight_service.settings import Settings

STREAM = "baseline"


def create_app() -> object:
    # Only now: gevent must patch sockets and locks before anything takes them.
    from flask import Flask, request

    from wight_service.store.server.connection import connect

    app = Flask(__name__)
    append = connect(Settings.from_env()).register_script("return redis.call('XADD', KEYS[1], '*', 'data', ARGV[1])")

    @app.post("/append")
    def add() -> tuple[dict[str, str], int]:
        return {"id": append([STREAM], [request.get_data()]).decode()}, 201

    return app


if __name__ == "__main__":
    run_http(Settings.from_env(), socket.socket(fileno=int(sys.argv[1])), create_app)
