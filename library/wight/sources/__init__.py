"""Users' Python files: bots and measures. Each file has its own copy of the modules beside it.

A file and its siblings are the modules of a package below this one, whose name spells the file's path. So two files
can each have their own `policy`, and any process can unpickle what they define.
"""

import sys
from pathlib import Path
from types import ModuleType

from wight.sources.finder import Finder
from wight.sources.source import Source

sys.meta_path.insert(0, Finder())


def load_file(path: Path) -> ModuleType:
    """A file runs once in a process, until it or one of its siblings is changed. Raises whatever it raises."""
    return Source.of(path).load()


def named_in(path: Path, name: str) -> object:
    """A class or function of a file. Raises `LookupError`, with a message for the user."""
    path = path.expanduser().resolve()
    try:
        path.open("rb").close()
    except OSError as error:
        raise LookupError(f"There is no file {path} to read: {error.strerror}.") from None
    try:
        module = load_file(path)
    except (Exception, SystemExit) as error:
        raise LookupError(f"{path} cannot be loaded: {describe(error)}") from error
    if not hasattr(module, name):
        raise LookupError(f"{path} has no class {name!r}, and no such function.")
    return Source.of(path).entry(module, name)


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
