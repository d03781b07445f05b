"""`wight serve`: the store, the API and the workers together."""

import os
import socket
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import click

from wight.batches.pool import cores
from wight_cli.launcher import embedded
from wight_cli.launcher.environment import host_option, listen, load_settings, port_option, shared_metrics
from wight_cli.launcher.machine import memory_megabytes
from wight_cli.launcher.supervisor import Part, Supervisor
from wight_service.errors import Unavailable
from wight_service.settings import Settings
from wight_service.settings.queues import QUEUE_TERMS
from wight_service.store.server.database import Database
from wight_service.store.server.outages import REDIS_ERRORS

# -P keeps the working folder off the path, where a user's own `api` or `cli` would hide ours.
WIGHT = (sys.executable, "-P", "-m", "wight_cli")
WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# A task that is cut off is done again at the next start, so no one need wait for a long one.
WORKER_GRACE_SECONDS = 4


@click.command()
@host_option
@port_option
@embedded.data_dir_option
def serve(host: str | None, port: int | None, data_dir: Path | None) -> None:
    """Run the whole service: Redis, the API and the workers. Ctrl-C stops them all."""
    os.environ.setdefault("WIGHT_LOG_FORMAT", "text")
    os.environ.setdefault("WIGHT_LOG_LEVEL", "warning")
    settings = load_settings(host=host, port=port, metrics_port=0)
    own_store = embedded.is_wanted(data_dir)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        folder = stack.enter_context(embedded.hold(data_dir or embedded.DEFAULT_DATA_DIR)) if own_store else None
        stack.enter_context(shared_metrics())
        supervisor = stack.enter_context(Supervisor())
        supervisor.catch_signals()
        if folder:
            folder.files.require_present()
            load_settings(archive_url=settings.archive_url or embedded.archive_url(folder.path))
            # The other half is for the workers, and for the fork that rewrites the store's file.
            store = folder.store(settings.store_megabytes or memory_megabytes() // 2)
            servers = [store] if settings.broker_url else [store, folder.broker()]
            settings = load_settings(redis_url=folder.store_url, broker_url=settings.broker_url or folder.broker_url)
            supervisor.start(servers, ready=lambda: embedded.answers(settings.redis_url))
            folder.files.require_content()
        _check_store(settings)
        if folder:
            folder.files.note_use()
        url = _url(listener)
        supervisor.start(_roles(settings, listener), ready=lambda: _is_up(url))
        kept = folder.path if folder else f"the Redis at {settings.store_address}"
        click.echo(f"wight is ready at {url}\nGames are kept in {kept}. Ctrl-C stops it.")
        supervisor.watch()
        click.echo("Stopping.", err=True)


def _roles(settings: Settings, listener: socket.socket) -> list[Part]:
    """Each queue has processes of its own, so a batch or a slow search never holds up a fold or a bot's move."""
    most = settings.worker_processes or cores()
    processes = {queue: min(most, terms.most_processes or most) for queue, terms in QUEUE_TERMS.items()}
    workers = [
        Part(
            f"{queue} worker",
            [*WIGHT, "worker", f"--queues={queue}", f"--processes={count}"],
            niceness=5 if queue == "batches" else 0,
            grace_seconds=WORKER_GRACE_SECONDS,
        )
        for queue, count in processes.items()
    ]
    # The socket stays open here, so while the API restarts its callers wait instead of being turned away.
    fd = listener.fileno()
    api = Part("API", [*WIGHT, "api", f"--fd={fd}"], keeps_open=[fd], grace_seconds=settings.shutdown_seconds + 2)
    return [api, *workers]


def _check_store(settings: Settings) -> None:
    try:
        database = Database(settings)
        with database.client:
            database.probe()
    except (*REDIS_ERRORS, Unavailable) as error:
        raise click.ClickException(f"Cannot use the Redis at {settings.store_address}: {error}") from error


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = WILDCARDS.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_up(url: str) -> bool:
    try:
        with closing(HTTPConnection(url.removeprefix("http://"), timeout=1)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
