"""What the commands for players and researchers share: a server to talk to, plain errors and safe output."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import IO, TYPE_CHECKING

import click
from rich.console import Console

from wight.files import MAX_FILE_BYTES, GameFile, GameFileError, read_game
from wight.output import WouldOverwrite

if TYPE_CHECKING:
    from wight.client import Client

file_argument = click.argument("file", type=click.File("rb"))
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace a file that is in the way. Without this, the command refuses."
)
api_key_option = click.option(
    "--api-key", envvar="WIGHT_API_KEY", show_envvar=True, metavar="SECRET", help="For a server that needs one."
)


def printable(text: str) -> str:
    """Escapes control characters, so that text from a file, a bot or a server cannot control the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def failure(message: str) -> click.ClickException:
    return click.ClickException(printable(message))


def read_file(file: IO[bytes]) -> GameFile:
    try:
        played = read_game(file.read(MAX_FILE_BYTES + 1))
    except (GameFileError, OSError) as error:
        raise failure(f"{click.format_filename(getattr(file, 'name', '-'))}: {error}") from None
    for note in played.notes:
        click.echo(printable(f"Note: {note}"), err=True)
    return played


@contextmanager
def writing() -> Iterator[None]:
    """A file that cannot be written, or may not be replaced, ends the command with a message."""
    try:
        yield
    except WouldOverwrite as error:
        raise failure(str(error)) from None
    except OSError as error:
        raise failure(f"Cannot write {error.filename or 'the file'}: {error.strerror or error}.") from None


@contextmanager
def connect(url: str, api_key: str | None) -> Iterator["Client"]:
    """A client whose refusals end the command with a message."""
    from wight.client import ApiError, Client  # httpx is slow to import, and most runs have no server

    try:
        client = Client(url if "://" in url else f"http://{url}", api_key=api_key)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    try:
        with client:
            yield client
    except ApiError as error:
        raise failure(str(error)) from None


def console() -> Console:
    """Standard output, with markup switched off. A character that its encoding lacks is replaced."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)


@contextmanager
def output_diverted() -> Iterator[None]:
    """Sends to standard error all that is printed, by Python, by C or by a process that is started meanwhile."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        if os.name == "posix":
            import ctypes

            ctypes.CDLL(None).fflush(None)
        os.dup2(saved, 1)
        os.close(saved)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))
