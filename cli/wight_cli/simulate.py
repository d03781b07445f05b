"""`wight simulate`: a batch of games between bots, here or on a server's workers."""

import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypedDict

import click

from wight import OPTIONS, InvalidSetup
from wight.batches import MAX_COMMANDS, Batch, CannotResume, Results, play_batch
from wight.types import GameLine, Json
from wight_cli.batch_report import print_summary, progress
from wight_cli.house_rules import rule_option
from wight_cli.terminal import api_key_option, connect, failure, print_json, printable

INTERRUPTED = 130
LOCAL_ONLY = ("jobs", "logs", "max_commands")
AT_LEAST_ONE = click.IntRange(min=1)


class Plan(TypedDict):
    """The arguments that a local batch and a server's batch share."""

    games: int
    bots: list[str]
    options: tuple[str, ...]
    house_rules: Json
    seed: int
    first: int


@click.command()
@click.option("--games", type=AT_LEAST_ONE, required=True, metavar="N", help="How many games to play.")
@click.option(
    "--bots",
    required=True,
    metavar="A,B",
    help="A bot for each of 2 to 4 seats: random, greedy, planner, an installed name, or FILE.py:Class.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--first", type=click.IntRange(min=0), default=0, metavar="I", help="The first game, to shard or resume.")
@click.option("--jobs", type=AT_LEAST_ONE, metavar="N", help="Processes to play in. By default, one for each core.")
@click.option("--option", "options", multiple=True, metavar="NAME", help=f"Repeatable: {', '.join(OPTIONS)}.")
@rule_option
@click.option(
    "--out",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.jsonl",
    help="Write a line for each game. A file that ends just before --first is continued.",
)
@click.option("--logs", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Save each game here.")
@click.option(
    "--max-commands", type=AT_LEAST_ONE, metavar="N", help=f"Stop a longer game. By default, {MAX_COMMANDS:,}."
)
@click.option("--server", metavar="URL", help="Have this server's workers play, with the bots installed there.")
@api_key_option
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def simulate(bots: str, out: Path | None, server: str | None, api_key: str | None, as_json: bool, **given: Any) -> None:
    """Play games between bots, and sum up who won.

    The bots change seats from game to game. Each game depends only on the seed, its number, the bots and the rules.
    """
    local = {name: value for name in LOCAL_ONLY if (value := given[name]) is not None}
    if server and local:
        raise click.UsageError(f"--{next(iter(local)).replace('_', '-')} is for games played here, not with --server.")
    names = [name.strip() for name in bots.split(",")]
    plan = Plan(
        games=given["games"],
        bots=names,
        options=given["options"],
        house_rules=given["house_rules"],
        seed=given["seed"],
        first=given["first"],
    )
    stop = plan["first"] + plan["games"]
    with _plain_errors():
        lines = _on_workers(plan, server, api_key) if server else _here(plan, **local)
        with Results(plan["bots"], plan["first"], out) as results:
            try:
                is_complete = _collect(lines, results, plan["games"])
            finally:
                if results.next_index < stop and (results.next_index > plan["first"] or not sys.exception()):
                    resume = f"--first {results.next_index} --games {stop - results.next_index}"
                    click.echo(f"Stopped early. To resume, run the same command with {resume}", err=True)
    (print_json if as_json else print_summary)(results.summary.as_dict())
    if not is_complete:
        raise SystemExit(INTERRUPTED)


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


def _here(
    plan: Plan, jobs: int | None = None, logs: Path | None = None, max_commands: int = MAX_COMMANDS
) -> Generator[GameLine, None, None]:
    return play_batch(Batch(**plan, max_commands=max_commands), jobs, logs)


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
    except (InvalidSetup, CannotResume) as error:
        raise failure(str(error)) from None
    except OSError as error:
        raise failure(f"Cannot write {error.filename or 'the results'}: {error.strerror or error}") from None
