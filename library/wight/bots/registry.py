"""Finding a bot by its name: built in, installed under the entry point `wight.bots`, or in a file."""

import inspect
import logging
import sys
from functools import cache
from hashlib import sha256
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import cast

from wight.bots.bot import Bot
from wight.bots.greedy import GreedyBot
from wight.bots.planner import PlannerBot
from wight.bots.random_bot import RandomBot
from wight_engine import InvalidSetup

ENTRY_POINT = "wight.bots"
BUILT_IN: dict[str, type[Bot]] = {"random": RandomBot, "greedy": GreedyBot, "planner": PlannerBot}

log = logging.getLogger(__name__)


class UnknownBot(InvalidSetup):
    """There is no such bot, or it cannot be loaded. The `code` is `unknown_bot`."""

    def __init__(self, message: str) -> None:
        super().__init__("unknown_bot", message)
        self.args = (message,)  # what a copy of it is made from


def installed_bots() -> dict[str, str]:
    """A line about each bot that has a name. One that cannot be loaded is left out, with a warning in the log."""
    described = {}
    for name in (*BUILT_IN, *_entry_points()):
        try:
            described[name] = (load_bot(name).__doc__ or "").strip().partition("\n")[0]
        except UnknownBot as error:
            log.warning("%s", error)
    return described


def load_bot(name: str) -> type[Bot]:
    """The class of an installed bot, or of `FILE.py:Class`. Raises `UnknownBot`.

    Loading a file runs it, so check an untrusted name against `installed_bots()` first.
    """
    if name in BUILT_IN:
        return BUILT_IN[name]
    if name in _entry_points():
        try:
            return checked_bot(_entry_points()[name].load(), name)
        except UnknownBot:
            raise
        except (Exception, SystemExit) as error:
            raise UnknownBot(f"The bot {name!r} cannot be loaded: {describe(error)}") from error
    file, _, attribute = name.rpartition(":")
    if not file.endswith(".py"):
        names = ", ".join((*BUILT_IN, *_entry_points()))
        raise UnknownBot(f"There is no bot {name!r}. Choose from {names}, or give FILE.py:Class.")
    module = _module(Path(file).expanduser().resolve())
    if not hasattr(module, attribute):
        raise UnknownBot(f"{file} has no class {attribute!r}.")
    return checked_bot(getattr(module, attribute), name)


def checked_bot(candidate: object, name: str) -> type[Bot]:
    """A bot need not inherit from `Bot`. Raises `UnknownBot`."""
    if not isinstance(candidate, type):
        raise UnknownBot(f"{name} is not a class. A bot is a class with a method decide(game, rng).")
    if not callable(getattr(candidate, "decide", None)) or inspect.isabstract(candidate):
        raise UnknownBot(f"{name} has no method decide(game, rng).")
    return cast(type[Bot], candidate)


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = sorted(entry_points(group=ENTRY_POINT), key=lambda point: point.name)
    return {point.name: point for point in found if point.name not in BUILT_IN}


def _module(path: Path) -> ModuleType:
    """A file runs once in a process, until it is changed. Like a script, it can import the files beside it."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise UnknownBot(f"There is no file {path} to read: {error.strerror}.") from None
    name = f"wight_bot_{sha256(bytes(path) + source).hexdigest()[:12]}"
    if name in sys.modules:
        return sys.modules[name]
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise UnknownBot(f"{path} cannot be loaded: {describe(error)}") from error
    return module
