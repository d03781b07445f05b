"""`wight api`: the HTTP role alone."""

import logging
import socket

import click
import gevent

from wight_cli.launcher.environment import host_option, listen, load_settings, port_option
from wight_cli.launcher.http import run_http
from wight_service import logs

log = logging.getLogger(__name__)


@click.command()
@host_option
@port_option
@click.option("--fd", type=int, hidden=True, help="A listening socket that `wight serve` has opened.")
def api(host: str | None, port: int | None, fd: int | None) -> None:
    """Run the API alone, on the Redis that WIGHT_REDIS_URL names."""
    settings = load_settings(host=host, port=port)
    logs.configure(settings)
    listener = listen(settings.host, settings.port) if fd is None else socket.socket(fileno=fd)
    if not settings.on_loopback and not settings.api_keys:
        log.warning("Other machines can call, and there are no WIGHT_API_KEYS: anyone who reaches it can create games.")

    def load() -> object:
        from wight_api.app import create_app  # only now: gevent must patch sockets and locks before anything takes them
        from wight_service.actions.deadlines import start_beating
        from wight_service.actions.status import report_unusable_store

        app = create_app(settings)
        # A store that is away must not hold up the start.
        gevent.spawn(report_unusable_store, app.extensions["service"])
        start_beating(app.extensions["service"], "api")
        return app

    run_http(settings, listener, load)
