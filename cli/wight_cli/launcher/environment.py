"""What a server process needs before it starts: checked settings, a port, and a folder for its metrics."""

import errno
import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from wight_service.settings import BadSetting, Settings, variable

METRICS_DIR = "PROMETHEUS_MULTIPROC_DIR"
BACKLOG = 4096

host_option = click.option("--host", help=f"The address to listen on.  [default: {Settings.host}]")
port_option = click.option(
    "--port", type=click.IntRange(0, 65_535), help=f"The port; 0 takes a free one.  [default: {Settings.port}]"
)


def load_settings(**options: object) -> Settings:
    """The environment's settings, under the options that were given. Child processes inherit both."""
    os.environ.update({variable(name): str(value) for name, value in options.items() if value is not None})
    try:
        return Settings.from_env()
    except BadSetting as error:
        raise click.ClickException(str(error)) from error


def listen(host: str, port: int) -> socket.socket:
    """Raises ClickException, with the cause in plain words."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is in use. Stop what uses it, or pass another --port.") from error
        raise click.ClickException(f"Cannot listen on {host!r}, port {port}: {error}") from error


@contextmanager
def shared_metrics() -> Iterator[None]:
    """Lets the processes started inside add up their metrics. It must come before `metrics` is imported."""
    if METRICS_DIR in os.environ:
        yield
        return
    folder = os.environ[METRICS_DIR] = tempfile.mkdtemp(prefix="wight-metrics-")
    owner = os.getpid()
    try:
        yield
    finally:
        if os.getpid() == owner:  # a forked child leaves through here too
            shutil.rmtree(folder, ignore_errors=True)


def forget_gauges_of_the_dead() -> None:
    """A killed process holds no long polls, whatever it last wrote."""
    for file in Path(os.environ[METRICS_DIR]).glob("gauge_live*.db"):
        with suppress(PermissionError):
            try:
                os.kill(int(file.stem.rpartition("_")[2]), 0)
            except ProcessLookupError:
                file.unlink(missing_ok=True)
