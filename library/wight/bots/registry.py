"""Finding a bot by its name: built in, installed under the entry point `wight.bots`, or in a file."""

import inspect
import logging
from collections.abc import Mapping
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import cast

from wight.bots.bot import Bot, BotFactory
from wight.bots.expert import ExpertBot
from wight.bots.gentle import GentleBot
from wight.bots.greedy import GreedyBot
from wight.bots.parameters import Bounds, split_name
from wight.bots.planner import PlannerBot
from wight.bots.random_bot import RandomBot
from wight.sources import describe, named_in
from wight_engine import InvalidSetup
from wight_engine.errors import message_of
from wight_engine.wording import template

ENTRY_POINT = "wight.bots"
BUILT_IN: dict[str, type[Bot]] = {  # the weakest first
    "random": RandomBot,
    "gentle": GentleBot,
    "greedy": GreedyBot,
    "planner": PlannerBot,
    "expert": ExpertBot,
}

log = logging.getLogger(__name__)


class UnknownBot(InvalidSetup):
    """There is no such bot, or it cannot be loaded. The `code` is `unknown_bot`."""

    def __init__(self, message: str) -> None:
        super().__init__("unknown_bot", message)
        self.args = (message,)  # what a copy of it is made from


def installed_bots() -> dict[str, str]:
    """A line about each bot that has a name. One that cannot be loaded is left out, with a warning in the log."""
    return {name: str(line) for name, line in descriptions().items()}


def descriptions() -> dict[str, str]:
    """As `installed_bots`, in words that can still be translated."""
    described = {}
    for name in (*BUILT_IN, *_entry_points()):
        try:
            described[name] = description_of(load_bot(name))
        except UnknownBot as error:
            log.warning("%s", error)
    return described


def description_of(bot: BotFactory) -> str:
    """The first line of its docstring. Those of the built-in bots are in the catalogues."""
    return template((bot.__doc__ or "").strip().partition("\n")[0])


def load_bot(name: str) -> BotFactory:
    """The class of an installed bot, or of `FILE.py:Class`. Raises `UnknownBot`.

    For a name with parameters, such as `planner:steps=3000`, it is a function that calls the class with them.
    Loading a file runs it, so check an untrusted name against `installed_bots()` first.
    """
    try:
        plain, parameters = split_name(name)
    except ValueError as error:
        raise UnknownBot(message_of(error)) from None
    bot = _find(plain)
    if not parameters:
        return bot
    try:
        _check_parameters(bot, parameters)
    except (TypeError, ValueError) as error:
        raise UnknownBot(f"{name} cannot be made: {error}") from None
    return partial(bot, **parameters)


def bounds_of(name: str) -> Mapping[str, Bounds]:
    """The parameters that a server takes for an installed bot."""
    return cast(Mapping[str, Bounds], getattr(_find(name), "parameter_bounds", {}))


def is_built_in(bot: BotFactory) -> bool:
    return (bot.func if isinstance(bot, partial) else bot) in BUILT_IN.values()


def _check_parameters(bot: BotFactory, parameters: dict[str, object]) -> None:
    """Users' bots are not made here: that may load a model or start a process."""
    if is_built_in(bot):
        bot(**parameters)
        return
    try:
        signature = inspect.signature(bot)
    except ValueError:  # a compiled class may have none
        return
    signature.bind(**parameters)


def _find(name: str) -> BotFactory:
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
        hint = " Each parameter follows a colon, as in planner:steps=3000." if "=" in name else ""
        raise UnknownBot(f"There is no bot {name!r}. Choose from {names}, or give FILE.py:Class.{hint}")
    try:
        return checked_bot(named_in(Path(file), attribute), name)
    except LookupError as error:
        raise UnknownBot(str(error)) from error.__cause__


def checked_bot(candidate: object, name: str) -> BotFactory:
    """A class, which need not inherit from `Bot`, or a function that makes a bot. Raises `UnknownBot`."""
    if isinstance(candidate, type):
        if not callable(getattr(candidate, "decide", None)) or inspect.isabstract(candidate):
            raise UnknownBot(f"{name} has no method decide(game, rng).")
    elif not callable(candidate) or hasattr(candidate, "decide"):
        raise UnknownBot(f"{name} is not a class with a method decide(game, rng), nor a function that makes a bot.")
    return cast(BotFactory, candidate)


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = sorted(entry_points(group=ENTRY_POINT), key=lambda point: point.name)
    return {point.name: point for point in found if point.name not in BUILT_IN}
