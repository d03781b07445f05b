"""`wight simulate`: a batch of games between bots, here or on a server's workers."""

from typing import Unpack

import click

from wight import Summary
from wight_cli.batch_command import run_batch
from wight_cli.batch_options import BOT_FORMS, Given, batch_options, bot_names
from wight_cli.batch_report import print_summary


@click.command()
@click.option("--bots", required=True, metavar="A,B", help=f"A bot for each of 2 to 4 seats: {BOT_FORMS}.")
@batch_options
def simulate(bots: str, **given: Unpack[Given]) -> None:
    """Play games between bots, and sum up who won.

    The bots change seats from game to game. Each game depends only on the seed, its number, the bots and the rules.
    With --from, they all go on from one position of a game file, and the table of seats says who is winning there.
    """
    run_batch(Summary(bot_names(bots)), print_summary, given)
