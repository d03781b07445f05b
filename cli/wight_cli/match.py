"""`wight match`: which of two bots is stronger."""

from functools import partial
from typing import Unpack

import click

from wight import InvalidSetup
from wight.tournaments.matches import LARGEST_MARGIN, MARGIN, MOST_GAMES, Match
from wight_cli.batch_command import run_batch
from wight_cli.batch_options import Given, game_options
from wight_cli.batch_report import print_match


@click.command()
@click.argument("bots", nargs=2, metavar="A B")
@click.option(
    "--margin",
    type=float,
    default=MARGIN,
    show_default=True,
    metavar="ELO",
    help=f"The least difference that matters, from 1 to {LARGEST_MARGIN}. Half of it takes four times the games.",
)
@click.option(
    "--games", type=click.IntRange(min=2), default=MOST_GAMES, show_default=True, metavar="N", help="Give up after N."
)
@game_options
def match(bots: tuple[str, str], margin: float, **given: Unpack[Given]) -> None:
    """Say which of two bots is stronger, in as few games as it takes.

    A and B are each an installed name or FILE.py:Class, with any parameters. They play pairs of games with swapped
    seats, until a sequential test names the stronger, or says that they are within --margin. The chance of naming a bot
    that is not the stronger is at most 5%, and so is that of calling them within the margin when they are not.
    """
    try:
        summary = Match(*bots, margin)
    except InvalidSetup as error:
        raise click.BadParameter(str(error), param_hint="--margin") from None
    given["first"] = 0
    run_batch(summary, partial(print_match, *bots), given)
