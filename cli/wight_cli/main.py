"""The `wight` command."""

from importlib import import_module

import click

SUBCOMMANDS = ("serve", "api", "worker", "admin", "replay", "analyse", "review", "simulate", "tournament", "report")


class Subcommands(click.Group):
    """Imports a subcommand's module only when it is used, so `wight simulate` never loads a server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = getattr(import_module(f"wight_cli.{cmd_name}"), cmd_name)
        return command


def _version(context: click.Context, parameter: click.Parameter, asked: bool) -> None:
    if asked:
        build = import_module("wight").build_info()
        release = import_module("importlib.metadata").version("wight-1860")
        click.echo(f"wight, version {release}\nrules: {build['rules']}, search: {build['search']}")
        context.exit()


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_version,
    help="Show the version and the build, and exit.",
)
def main() -> None:
    """A game server and rules engine for 1860: Railways on the Isle of Wight."""
