"""`wight worker`: the Celery role alone."""

import logging
import warnings
from contextlib import suppress

import celery.apps.worker
import click
from celery.exceptions import SecurityWarning

from wight.batches.pool import cores
from wight_cli.launcher.environment import load_settings, shared_metrics
from wight_service import logs
from wight_service.errors import Unavailable
from wight_service.settings import QUEUES, Settings
from wight_service.store.server.database import Database
from wight_service.store.server.outages import REDIS_ERRORS


def _queues(context: click.Context, option: click.Parameter, text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if not names or set(names) - set(QUEUES):
        raise click.BadParameter(f"{text!r} is not a list of the queues {', '.join(QUEUES)}.")
    return names


@click.command()
@click.option("--queues", default=",".join(QUEUES), show_default=True, callback=_queues, help="The queues to work on.")
@click.option("--processes", type=click.IntRange(1, 256), help="How many tasks run at once.  [default: one a core]")
def worker(queues: list[str], processes: int | None) -> None:
    """Run a worker alone, on the Redis that WIGHT_REDIS_URL and WIGHT_BROKER_URL name."""
    settings = load_settings(worker_processes=processes)
    logs.configure(settings)
    _check_store(settings)
    _keep_celery_to_the_log()
    with shared_metrics():
        from wight_worker.app import create_app  # only now: the instruments look for the shared folder on import

        if settings.metrics_port:
            _serve_metrics(settings)
        create_app(settings).worker_main(
            [
                "--quiet",
                "worker",
                f"--queues={','.join(queues)}",
                f"--concurrency={settings.worker_processes or cores()}",
                f"--hostname={'+'.join(queues)}@%h",
                "--without-gossip",
                "--without-mingle",
                "--without-heartbeat",
            ]
        )


def _check_store(settings: Settings) -> None:
    """A store that is away is checked when it is first used."""
    database = Database(settings)
    with suppress(*REDIS_ERRORS), database.client:
        try:
            database.probe()
        except Unavailable as error:
            raise click.ClickException(error.message) from error


def _keep_celery_to_the_log() -> None:
    # Celery has no setting for the lines that it writes straight to the terminal when it is stopped.
    vars(celery.apps.worker)["safe_say"] = lambda line, *_: logging.getLogger("celery.worker").info(line)
    # The warning about running as root is for those who accept pickles.
    warnings.simplefilter("ignore", SecurityWarning)


def _serve_metrics(settings: Settings) -> None:
    from prometheus_client import start_http_server

    from wight_service import metrics

    try:
        start_http_server(settings.metrics_port, settings.host, metrics.registry())
    except OSError as error:
        raise click.ClickException(f"Cannot listen on WIGHT_METRICS_PORT, {settings.metrics_port}: {error}") from error
