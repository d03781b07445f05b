"""The `wight` command."""

from importlib import import_module

import click

SERVER_COMMANDS = ("serve", "api", "worker", "admin")
SUBCOMMANDS = (*SERVER_COMMANDS, "replay", "analyse", "review", "simulate", "tournament", "match", "report", "connect")


class Subcommands(click.Group):
    """Imports a subcommand's module only when it is used, so `wight simulate` never loads a server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        if cmd_name in SERVER_COMMANDS and not _has_posix():
            return _needs_posix(cmd_name)
        command: click.Command = getattr(import_module(f"wight_cli.{cmd_name}"), cmd_name)
        return command


def _has_posix() -> bool:
    try:
        import_module("fcntl")
    except ImportError:
        return False
    return True


def _needs_posix(name: str) -> click.Command:
    """Takes the place of a command whose module cannot even be imported."""

    @click.command(
        name, help="Needs Linux or macOS.", add_help_option=False, context_settings={"ignore_unknown_options": True}
    )
    @click.argument("arguments", nargs=-1)
    def refuse(arguments: tuple[str, ...]) -> None:
        raise click.ClickException(
            f"`wight {name}` needs a POSIX system, such as Linux or macOS. On Windows, run it in WSL or in Docker. "
            "The commands for batches, reports and game files work here."
        )

    return refuse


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
