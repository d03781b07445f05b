"""`wight connect`: keeping a bot of your own online."""

import hashlib
import logging
import signal
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import click

from wight.bots.parameters import split_name
from wight.client import ApiError, Client
from wight.connected.bot_process import BotFailed, BotProcess
from wight.connected.connection import RETRY_SECONDS, Connection
from wight.connected.identity import BadIdentity, token_in
from wight.connected.invitations import Terms
from wight.types import Person
from wight_cli import terminal
from wight_cli.terminal import api_key_option, failure, printable
from wight_engine import MAX_NAME_LENGTH
from wight_schemas.people import MAX_DESCRIPTION_LENGTH

PATIENCE_SECONDS = 5

log = logging.getLogger("wight.connected")


@click.command()
@click.argument("bot")
@click.option("--server", required=True, metavar="URL", help="The server to play on.")
@click.option("--name", metavar="NAME", help="What it is called there. By default, after its class.")
@click.option("--description", metavar="TEXT", help="A line about it. By default, the first of its docstring.")
@click.option("--unlisted", is_flag=True, help="Keep it off the server's list of bots. It can be invited by its id.")
@click.option("--only-from", multiple=True, metavar="ID", help="Accept only this person's invitations. Repeatable.")
@click.option(
    "--max-games",
    type=click.IntRange(1),
    metavar="N",
    help="Decline invitations while it has N games that were played in the last hour.",
)
@click.option(
    "--jobs", type=click.IntRange(1, 61), default=1, show_default=True, metavar="N", help="Moves thought about at once."
)
@click.option(
    "--move-timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="The most that one move may take. A rated game must allow twice that.",
)
@click.option(
    "--identity",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Where its token is kept. By default, in your configuration folder, by the server and --name or else BOT.",
)
@click.option(
    "--token",
    envvar="WIGHT_BOT_TOKEN",
    show_envvar=True,
    metavar="SECRET",
    help="That of a bot which you have made yourself. No file is then kept.",
)
@api_key_option
def connect(
    bot: str,
    server: str,
    name: str | None,
    description: str | None,
    unlisted: bool,
    only_from: tuple[str, ...],
    max_games: int | None,
    jobs: int,
    move_timeout: float,
    identity: Path | None,
    token: str | None,
    api_key: str | None,
) -> None:
    """Keep a bot online: it accepts invitations, and plays all its games.

    BOT is an installed name or FILE.py:Class, with any parameters. It runs on this machine. The first run makes it a
    person on the server, and later runs are the same person, with the same games and rating. It outlasts the server's
    outages, and Ctrl-C stops it.

    It agrees to every proposal in an unrated game, and in a rated one only to an end while it is ahead. If it crashes,
    plays an illegal command or takes too long, `greedy` makes that move. After five such moves in a row it resigns a
    rated game, and leaves any other to `greedy`.
    """
    _log_to_terminal()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        client = stack.enter_context(terminal.connect(server, api_key))
        client.patience = PATIENCE_SECONDS
        processes = [BotProcess(bot, move_timeout) for _ in range(jobs)]
        for process in processes:
            stack.callback(process.close)
        try:
            about = printable(processes[0].start())[:MAX_DESCRIPTION_LENGTH]
        except BotFailed as error:
            raise failure(f"The bot {error}") from None
        file = None if token else identity or _usual_file(client.url, name or _whole_name(bot))
        try:
            client = client.with_token(token_in(file, client, name or _usual_name(bot)) if file else token or "")
            me = _signed_in(client, name)
            log.info("%s is connected to %s, with the id %s.", me["name"], client.url, me["id"])
            if file:
                log.info("Its identity is in %s. Whoever has that file can play as it.", file)
            listed_as = None if unlisted else about if description is None else description
            Connection(client, processes, Terms(max_games, only_from, move_timeout), listed_as).run()
        except (BadIdentity, ValueError) as error:
            raise failure(str(error)) from None
        except OSError as error:
            raise failure(f"Cannot use {error.filename or file}: {error.strerror or error}.") from None
        except ApiError as error:
            if error.code == "unknown_token" and file:
                raise failure(f"The server no longer knows this bot. To start as a new one, delete {file}.") from None
            if error.code == "key_required":
                raise failure("This server needs an API key to make a new bot. Give one with --api-key.") from None
            raise


def _signed_in(client: Client, name: str | None) -> Person:
    """It waits for a server that is away, since that one has answered before."""
    for attempt in count():
        try:
            me = client.me()
            break
        except ApiError as error:
            if error.status and error.status < 429:
                raise
            if not attempt:
                log.warning("Waiting for the server. %s", error)
            time.sleep(RETRY_SECONDS)
    if not me["bot"]:
        raise failure("That token is not a bot's, so its opponents would take it for a person.")
    return client.rename_me(name) if name and name != me["name"] else me


def _whole_name(bot: str) -> str:
    """The same from any working folder."""
    file, mark, rest = bot.partition(".py:")
    return f"{Path(file + '.py').resolve()}:{rest}" if mark else bot


def _usual_name(bot: str) -> str:
    name = split_name(bot)[0].rpartition(":")[2]
    return (name[:1].upper() + name[1:])[:MAX_NAME_LENGTH]


def _usual_file(url: str, name: str) -> Path:
    digest = hashlib.sha256(f"{url} {name}".encode(errors="replace")).hexdigest()[:16]
    return Path(click.get_app_dir("wight")) / "bots" / f"{digest}.json"


class _Printable(logging.Formatter):
    """A server's words cannot control the terminal."""

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(printable, super().format(record).split("\n")))


def _log_to_terminal() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Printable("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
