"""The page of commands and flags, from the `wight` command's own help."""

import inspect
from collections.abc import Iterator

import click

from docs.generate.markdown import table
from wight_cli.main import main


def flags() -> Iterator[str]:
    yield from ("# Commands and flags", "`--help` after any command prints its part of this page.")
    yield from _command(click.Context(main, info_name="wight"))


def _command(context: click.Context) -> Iterator[str]:
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    yield from (f"## {context.command_path}", f"`{usage}`", inspect.cleandoc(command.help or "").replace("\b\n", ""))
    records = filter(None, (each.get_help_record(context) for each in command.params))
    yield table(["Flag", "Meaning"], ([f"`{flag}`", meaning] for flag, meaning in records))
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if (child := command.get_command(context, name)) and not child.hidden:
                yield from _command(click.Context(child, context, info_name=name))
