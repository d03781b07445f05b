"""`--rule trains.3+2.price=280`: house rules on the command line."""

import re
from collections.abc import Iterable

import click

from wight.types import Json

_RULE = re.compile(r"([^=]+)=(-?[0-9]{1,18})")


def _house_rules(context: click.Context, parameter: click.Parameter, rules: Iterable[str]) -> Json:
    """Whether the keys and numbers make a game is for the engine to say."""
    house_rules: Json = {}
    for rule in rules:
        if not (match := _RULE.fullmatch(rule)):
            raise click.BadParameter(f"{rule!r} must be a key and a whole number, as in trains.3+2.price=280.")
        *outer, last = match[1].split(".")
        inner: object = house_rules
        for key in outer:
            inner = inner.setdefault(key, {}) if isinstance(inner, dict) else None
        if not isinstance(inner, dict) or last in inner:
            raise click.BadParameter(f"{match[1]!r} clashes with an earlier rule.")
        inner[last] = int(match[2])
    return house_rules


rule_option = click.option(
    "--rule",
    "house_rules",
    multiple=True,
    callback=_house_rules,
    metavar="KEY=N",
    help="A house rule, such as trains.3+2.price=280 or starting_cash.2=900. Repeatable.",
)
