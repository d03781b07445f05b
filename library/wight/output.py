"""Writing a file whole or not at all, and never over one that somebody may want."""

import errno
import os
import re
import shutil
import uuid
from pathlib import Path
from typing import NamedTuple

HEAD_BYTES = 4096
HOW_TO_OVERWRITE = "Choose another name, or replace it with --overwrite."


class WouldOverwrite(FileExistsError):
    """A file is in the way, and is left as it is."""


class Kind(NamedTuple):
    """Files that can be made again, so that one may replace another unasked. `head` matches how they begin."""

    name: str
    head: re.Pattern[bytes]


PICTURE = Kind("an SVG picture", re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg[\s>/]"))
REPORT = Kind("a report", re.compile(rb"<!doctype html>.*<title>1860: ", re.DOTALL))


def check_output(path: Path, kind: Kind, *, overwrite: bool = False) -> None:
    """Raises what `write_output` would for this place, so that a command can refuse before its work."""
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "There is no such folder", str(path))
    if has_content(path) and not overwrite:
        with path.open("rb") as file:
            if not kind.head.match(file.read(HEAD_BYTES)):
                raise WouldOverwrite(f"{path} exists, and is not {kind.name}. {HOW_TO_OVERWRITE}")


def write_output(path: Path, data: bytes, kind: Kind | None = None, *, overwrite: bool = False) -> None:
    """Unless told to `overwrite`, it replaces only a file of this `kind`, or with this very content.

    Raises `OSError`, of which `WouldOverwrite` is a kind.
    """
    if kind:
        check_output(path, kind, overwrite=overwrite)
    elif has_content(path) and not overwrite and (path.stat().st_size != len(data) or path.read_bytes() != data):
        raise WouldOverwrite(f"{path} exists, and holds something else. {HOW_TO_OVERWRITE}")
    if path.exists() and not path.is_file():  # a pipe or a device
        path.write_bytes(data)
        return
    target = path.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    unfinished = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        unfinished.write_bytes(data)
        if target.exists():
            shutil.copymode(target, unfinished)
        unfinished.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        unfinished.unlink(missing_ok=True)


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0
