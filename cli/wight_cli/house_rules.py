"""`--rule trains.3+2.price=280`: house rules on the command line."""

from collections.abc import Iterable

import click

from wight.setups import house_rules_from
from wight.types import Json


def _house_rules(context: click.Context, parameter: click.Parameter, rules: Iterable[str]) -> Json:
    try:
        return house_rules_from(rules)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


rule_option = click.option(
    "--rule",
    "house_rules",
    multiple=True,
    callback=_house_rules,
    metavar="KEY=N",
    help="A house rule, such as trains.3+2.price=280 or starting_cash.2=900. Repeatable.",
)
