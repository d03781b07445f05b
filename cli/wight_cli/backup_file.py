"""Where `wight admin backup` puts a backup. A good one is never replaced by a worse one unasked."""

import os
import sys
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

from wight_cli.terminal import failure
from wight_service.admin.backup import CannotRestore, read_header
from wight_service.admin.backup_losses import losses

# Writes a backup, and says whether it is complete.
Write = Callable[[IO[bytes]], bool]


class Beside(NamedTuple):
    """The backup went to this `path`, because of what it `lacks`."""

    path: Path
    lacks: str


def save(path: Path, write: Write, *, overwrite: bool) -> Beside | None:
    """The file is its owner's alone, and gets its name only once it is all on disk. Raises OSError."""
    if str(path) == "-":
        write(sys.stdout.buffer)
        return None
    if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
        with path.open("wb") as stream:
            write(stream)
        return None
    path = Path(os.path.realpath(path))  # a link goes on leading to the backup
    if not overwrite:
        _holds_backup(path)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w+b") as file:
            is_complete = write(file)
            file.flush()
            os.fsync(descriptor)
            beside = None
            if not overwrite and _holds_backup(path):
                with path.open("rb") as earlier:
                    lacks = losses(earlier, file) if is_complete else "all or part of the games that are named above"
                beside = Beside(_free_name(path), lacks) if lacks else None
        Path(name).replace(beside.path if beside else path)
        _sync(path.parent)
        return beside
    finally:
        Path(name).unlink(missing_ok=True)


def _holds_backup(path: Path) -> bool:
    """False if it holds nothing. Raises ClickException if it holds anything else."""
    if not path.exists() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        try:
            read_header(file)
        except CannotRestore as error:
            raise failure(f"{path} stays as it is. {error} Name another file, or pass --overwrite.") from error
    return True


def _free_name(path: Path) -> Path:
    stem = f"{path.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (path.with_stem(f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    return next(each for each in names if not each.exists())


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
