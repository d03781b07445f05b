"""Playing the games of `wight simulate` or `wight tournament`, here or on a server's workers."""

import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from typing import Any, TypedDict

import click

from wight import REVISION, InvalidSetup
from wight.batches import MAX_COMMANDS, Batch, CannotResume, Results, Summary, play_batch
from wight.batches.simulation import made_folder
from wight.bots.registry import is_built_in
from wight.types import GameLine, Json
from wight_cli.batch_options import Given
from wight_cli.batch_report import progress
from wight_cli.strays import strays_watched
from wight_cli.terminal import connect, failure, output_diverted, print_json, printable

INTERRUPTED = 130
LOCAL_ONLY = ("jobs", "logs", "max_commands", "move_timeout")


class Plan(TypedDict):
    """The arguments that a local batch and a server's batch share."""

    games: int
    bots: list[str]
    options: tuple[str, ...]
    house_rules: Json
    measures: tuple[str, ...]
    table_size: int | None
    seed: int
    first: int


def run_batch(summary: Summary, show: Callable[[Any], None], given: Given) -> None:
    """Plays the games of `summary`'s bots as the options ask, shows what they add up to, and exits accordingly."""
    local = [name for name in LOCAL_ONLY if given.get(name) is not None]
    if given["server"] and local:
        raise click.UsageError(f"--{local[0].replace('_', '-')} is for games played here, not with --server.")
    if given["resume"] and not given["out"]:
        raise click.UsageError("--resume needs the file to continue, in --out.")
    plan = Plan(
        games=given["games"],
        bots=summary.names,
        options=given["options"],
        house_rules=given["house_rules"],
        measures=given["measures"],
        table_size=summary.table_size,
        seed=given["seed"],
        first=given["first"],
    )
    with _plain_errors():
        is_complete = _play(plan, summary, given)
    figures = summary.as_dict()
    (print_json if given["as_json"] else show)(figures)
    if not is_complete:
        raise SystemExit(INTERRUPTED)
    if not figures["finished"]:
        raise failure("Every game failed.")


def _play(plan: Plan, summary: Summary, given: Given) -> bool:
    """Says whether it got to the end."""
    quiet = output_diverted if given["as_json"] else nullcontext
    server, most_commands = given["server"], given["max_commands"] or MAX_COMMANDS
    with quiet():
        batch = None if server else Batch(**plan, max_commands=most_commands, move_timeout=given["move_timeout"])
    stop = plan["first"] + plan["games"]
    made_folder(given["logs"])  # --out may lie in it
    with Results(summary, plan["first"], given["out"], resume=given["resume"]) as results:
        plan["first"], plan["games"] = results.next_index, stop - results.next_index
        if plan["games"] <= 0:
            return True
        is_trusted = not batch or all(map(is_built_in, batch.classes))
        try:
            with quiet(), nullcontext() if is_trusted else strays_watched():
                if batch and (rest := results.rest_of(batch)):
                    lines = play_batch(rest, given["jobs"], given["logs"])
                else:
                    assert server
                    _note_other_revision(results.revision)
                    lines = _on_workers(plan, server, given["api_key"])
                return _collect(lines, results, plan["games"])
        finally:
            if results.next_index < stop and (results.next_index > plan["first"] or not sys.exception()):
                resume = f"--first {results.next_index} --games {stop - results.next_index}"
                click.echo(f"Stopped early. To resume, run the same command with {resume}", err=True)


def _note_other_revision(revision: int | None) -> None:
    if revision not in (None, REVISION):
        click.echo(f"The games so far are under rules revision {revision}. A server plays its latest.", err=True)


def _collect(lines: Generator[GameLine, None, None], results: Results, games: int) -> bool:
    """Says whether it got to the end. Being told to terminate, as by a job scheduler, counts as Ctrl-C."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with closing(lines), progress(games) as advance:
            for line in lines:
                results.add(line)
                advance()
    except KeyboardInterrupt:
        return False
    finally:
        signal.signal(signal.SIGTERM, before)
    return True


def _on_workers(plan: Plan, url: str, api_key: str | None) -> Generator[GameLine, None, None]:
    """A batch that nobody reads any more is cancelled."""
    with connect(url, api_key) as client:
        batch_id, missing = client.create_batch(**plan)["id"], plan["games"]
        try:
            click.echo(f"Batch {printable(batch_id)} is with the workers.", err=True)
            for line in client.batch_results(batch_id, follow=True):
                missing -= 1
                yield line
        except (KeyboardInterrupt, GeneratorExit):
            client.patience = 0
            with suppress(Exception):
                client.cancel_batch(batch_id)
            raise
    if missing:
        raise failure("The batch was cancelled on the server.")


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (InvalidSetup, CannotResume, ImportError) as error:
        raise failure(str(error)) from None
    except OSError as error:
        raise failure(f"Cannot write {error.filename or 'the results'}: {error.strerror or error}") from None
