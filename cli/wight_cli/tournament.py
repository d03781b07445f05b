"""`wight tournament`: ratings for any number of bots."""

from typing import Unpack

import click

from wight.tournaments import Standings
from wight_cli.batch_command import run_batch
from wight_cli.batch_options import BOT_FORMS, Given, batch_options, bot_names
from wight_cli.batch_report import print_standings


@click.command()
@click.option("--bots", required=True, metavar="A,B,C", help=f"Any number of bots, each {BOT_FORMS}.")
@click.option("--players", type=click.IntRange(2, 4), default=2, show_default=True, help="How many bots to a table.")
@batch_options
def tournament(bots: str, players: int, **given: Unpack[Given]) -> None:
    """Rate bots, by games at balanced tables and seats.

    --games is the number in all. With a multiple of the number of bots, each has each seat equally often.
    """
    run_batch(Standings(bot_names(bots), players), print_standings, given)
