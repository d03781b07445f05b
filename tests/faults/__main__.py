"""`make faults`."""

import random
import shutil
import tempfile
from pathlib import Path

import click

from tests.faults.deployment import ARCHIVES, STORES
from tests.faults.run import fault_run
from tests.harness.processes import unwind_on_signals


@click.command()
@click.option("--faults", type=click.IntRange(1), default=112, show_default=True, help="How many faults strike.")
@click.option("--seed", type=int, default=lambda: random.randrange(10**6), help="Repeats the order of the faults.")
@click.option("--store", type=click.Choice(list(STORES)), default="sentinel", show_default=True)
@click.option("--archive", type=click.Choice(ARCHIVES), default="folder", show_default=True)
def main(faults, seed, store, archive):
    """Play recorded games on loopback while real processes are killed and paused, and the store fails over."""
    unwind_on_signals()
    folder = Path(tempfile.mkdtemp(prefix="wight-faults-"))
    click.echo(f"Seed {seed}. If the run fails, each process's log stays in {folder}.")
    report = fault_run(folder, faults, seed, store, archive, click.echo)
    shutil.rmtree(folder)
    answers = ", ".join(f"{status or 'none'}: {count:,}" for status, count in report.answers.most_common())
    click.echo(
        f"After {report.faults.total()} faults, each of {report.commands:,} accepted commands is in its log once,\n"
        f"and {report.games} games reached their recorded scores. All {report.jobs} jobs, {report.batches} batches "
        f"and {report.bot_games} games among bots ended.\n"
        f"Games were archived in mid-play {report.returns:,} times, and played on.\n"
        f"Each of {report.rated_games:,} rated games was counted once, and a rebuild gave the same ratings.\n"
        f"The feed had all {report.changes:,} changes, and its cursor expired {report.expiries} times. "
        f"The webhook had all {report.turns} lasting turns, and each ending.\nAnswers: {answers}."
    )


if __name__ == "__main__":
    main()
