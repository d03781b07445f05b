"""`wight tournament`: ratings for any number of bots."""

from typing import Unpack

import click

from wight.tournaments import Standings
from wight_cli.batch_command import run_batch
from wight_cli.batch_options import BOT_FORMS, Given, batch_options, bot_names
from wight_cli.batch_report import print_standings


@click.command()
@click.option("--bots", required=True, metavar="A,B,C", help=f"Any number of bots, each {BOT_FORMS}.")
@click.option("--players", type=click.IntRange(2, 4), help="How many bots to a table. By default 2, or as in --from.")
@batch_options
def tournament(bots: str, players: int | None, **given: Unpack[Given]) -> None:
    """Rate bots, by games at balanced tables and seats.

    --games is the number in all. With a multiple of the number of bots, each has each seat equally often.
    """
    players = players or (len(given["start"].players) if given["start"] else 2)
    run_batch(Standings(bot_names(bots), players), print_standings, given)
