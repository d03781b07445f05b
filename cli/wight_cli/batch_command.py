"""Playing the games of a batch, a tournament or a match, here or on a server's workers."""

import signal
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, TypedDict

import click

from wight import GameFile, InvalidSetup
from wight.batches import MAX_COMMANDS, Batch, CannotResume, Results, Summary, play_batch
from wight.batches.batch import checked_start
from wight.batches.experiment import experiment_of, setup_of
from wight.batches.simulation import made_folder
from wight.bots.registry import is_built_in
from wight.reviews.rounds import round_name
from wight.tournaments.matches import Match
from wight.types import GameLine, Json
from wight_cli.batch_options import Given
from wight_cli.batch_report import progress
from wight_cli.orphans import orphans_killed
from wight_cli.terminal import connect, failure, output_diverted, print_json, printable, writing

INTERRUPTED = 130
LOCAL_ONLY = ("jobs", "logs", "max_commands", "move_timeout")


class Plan(TypedDict):
    """The arguments that a local batch and a server's batch share."""

    games: int
    bots: list[str]
    options: tuple[str, ...]
    house_rules: Json
    start: GameFile | None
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
    if given["at"] is not None and not given["start"]:
        raise click.UsageError("--at counts the commands of a game file. Give one in --from.")
    with writing(), _plain_errors():
        plan = Plan(
            games=given["games"],
            bots=summary.names,
            options=given["options"],
            house_rules=given["house_rules"],
            start=checked_start(given["start"], given["at"]),
            measures=given["measures"],
            table_size=summary.table_size,
            seed=given["seed"],
            first=given["first"],
        )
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
    setup = setup_of(plan["table_size"] or len(plan["bots"]), plan["options"], plan["house_rules"], plan["start"])
    stop = plan["first"] + plan["games"]
    made_folder(given["logs"])  # --out may lie in it
    with Results(
        summary,
        plan["first"],
        given["out"],
        stop=stop,
        experiment=experiment_of(plan["seed"], setup),
        resume=given["resume"],
        overwrite=given["overwrite"],
    ) as results:
        if plan["start"]:
            _describe_start(plan["start"])
        plan["first"], plan["games"] = results.next_index, stop - results.next_index
        if plan["games"] <= 0 or summary.is_decided:
            return True
        if server and results.revision not in (None, setup.revision):
            raise failure(
                f"{given['out']} is under rules revision {results.revision}, and a server would play {setup.revision}. "
                "Continue it without --server."
            )
        if server and results.without_seed:
            raise failure(f"{given['out']} records no seed, so it must be checked here. Continue it without --server.")
        is_match = isinstance(summary, Match)
        is_trusted = not batch or all(map(is_built_in, batch.classes))
        try:
            with quiet(), nullcontext() if is_trusted else orphans_killed(), _terminate_as_interrupt():
                if batch and (rest := results.rest_of(batch)):
                    lines = play_batch(rest, given["jobs"], given["logs"], overwrite=given["overwrite"])
                else:
                    assert server
                    lines = _on_workers(plan, server, given["api_key"])
                with progress(None if is_match else plan["games"]) as advance:
                    results.take(lines, lambda line: advance())
        except BaseException as error:
            is_interrupted = isinstance(error, KeyboardInterrupt)
            if is_interrupted or (results.next_index > plan["first"] and not isinstance(error, CannotResume)):
                _say_how_to_resume(results.first_missing, stop, is_match)
            if is_interrupted:
                return False
            raise
    return True


def _describe_start(start: GameFile) -> None:
    seats = ", ".join(f"seat {seat} is {player}" for seat, player in enumerate(start.players))
    where = f"{round_name(start.play().round)}, after command {len(start.commands):,}"
    click.echo(printable(f"Starting in {where}: {seats}."), err=True)


def _say_how_to_resume(index: int, stop: int, is_match: bool) -> None:
    if index < stop:
        how = "--out and --resume" if is_match else f"--first {index} --games {stop - index}"
        click.echo(f"Stopped early. To resume, run the same command with {how}", err=True)


@contextmanager
def _terminate_as_interrupt() -> Iterator[None]:
    """Being told to terminate, as by a job scheduler, counts as Ctrl-C."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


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
