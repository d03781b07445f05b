"""Which games to play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from numbers import Real
from typing import TypeVar

from wight.batches.experiment import experiment_of, setup_of
from wight.batches.seating import seated
from wight.bots import load_bot
from wight.bots.bot import BotFactory
from wight.bots.registry import checked_bot
from wight.files import GameFile
from wight.measures import Measure, MeasureFunction, load_measures
from wight.starts import StartLike, load_start
from wight.types import Experiment, HouseRulesLike
from wight_engine import REVISION, Game, InvalidSetup
from wight_engine.whole import whole_number
from wight_engine.wording import say

# Several times the longest game of the built-in bots, and within what a game file may hold.
MAX_COMMANDS = 10_000

T = TypeVar("T")


@dataclass(frozen=True)
class Batch:
    """Games `first` and on. Game `i` depends only on the seed, `i`, the bots, the rules and the release.

    There is a bot for each seat: an installed name, `FILE.py:Class`, a class, or a function that makes one. A game
    that is not over after `max_commands` is stopped, and so is one in which a move takes over `move_timeout`
    seconds. Each of the `measures` is a built-in name, `FILE.py:function` or a function. With a `table_size` it is a
    tournament: only that many of the bots play in each game.

    With a `start`, a game file, each game goes on after `at` of its commands or after them all, under its rules.

    Raises `InvalidSetup`, of which `UnknownBot` is a kind, or `GameFileError` or `OSError` for the start.
    """

    games: int
    bots: Sequence[str | BotFactory]
    options: Sequence[str] = ()
    seed: int = 0
    first: int = 0
    max_commands: int = MAX_COMMANDS
    revision: int = REVISION
    house_rules: HouseRulesLike | None = field(default=None, hash=False)
    measures: Sequence[str | MeasureFunction] = ()
    move_timeout: float | None = None
    table_size: int | None = None
    start: StartLike | None = field(default=None, repr=False, hash=False)
    at: int | None = None
    setup: GameFile = field(init=False, repr=False, compare=False)
    experiment: Experiment = field(init=False, repr=False, compare=False)
    # Found once, so that editing a bot's file does not change a batch under way.
    classes: tuple[BotFactory, ...] = field(init=False, repr=False, compare=False)
    loaded_measures: tuple[Measure, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for name, least in (("games", 1), ("first", 0), ("max_commands", 1)):
            object.__setattr__(self, name, checked_number(name, getattr(self, name), least))
        object.__setattr__(self, "seed", checked_number("seed", self.seed))
        if isinstance(self.bots, str) or not isinstance(self.bots, Iterable):
            raise InvalidSetup("bad_players", "The bots must be a list, with one for each seat.")
        object.__setattr__(self, "bots", tuple(self.bots))
        if self.move_timeout is not None:
            object.__setattr__(self, "move_timeout", _checked_seconds(self.move_timeout))
        if self.table_size is not None:
            object.__setattr__(self, "table_size", _checked_table_size(self.table_size, self.bots))
        if isinstance(self.measures, str) or not isinstance(self.measures, Iterable):
            raise InvalidSetup("bad_batch", "The measures must be a list.")
        object.__setattr__(self, "measures", tuple(self.measures))
        object.__setattr__(self, "loaded_measures", load_measures(self.measures))
        start = checked_start(self.start, self.at)
        setup = setup_of(self.table_size or len(self.bots), self.options, self.house_rules, start, self.revision)
        if len(setup.commands) >= self.max_commands:
            raise InvalidSetup(
                "bad_batch", f"`max_commands` must be over the start's {len(setup.commands):,} commands."
            )
        object.__setattr__(self, "start", start)
        object.__setattr__(self, "setup", setup)
        object.__setattr__(self, "experiment", experiment_of(self.seed, setup))
        for name in ("options", "revision", "house_rules"):
            object.__setattr__(self, name, getattr(setup, name))
        classes = [load_bot(bot) if isinstance(bot, str) else checked_bot(bot, repr(bot)) for bot in self.bots]
        object.__setattr__(self, "classes", tuple(classes))

    def __reduce__(self) -> tuple[type["Batch"], tuple[object, ...]]:
        # Another process must load a bot's file for itself.
        return Batch, tuple(getattr(self, each.name) for each in fields(self) if each.init)

    @property
    def indexes(self) -> range:
        return range(self.first, self.first + self.games)

    @property
    def players(self) -> list[str]:
        """The players' names in each game, by seat."""
        return list(self.setup.players)

    def seated(self, bots: Sequence[T], index: int) -> list[T]:
        """From something for each bot, those at the table in one game, by seat."""
        return seated(bots, index, self.table_size)

    def new_game(self) -> Game:
        return self.setup.play()

    def names(self) -> list[str]:
        """What the results call the bots. Classes that share a name are told apart by a number."""
        keys = [bot if isinstance(bot, str) else id(bot) for bot in self.bots]
        names: dict[str | int, str] = {}
        for key, bot in dict(zip(keys, self.bots, strict=True)).items():
            name = bot if isinstance(bot, str) else _name_of(bot)
            names[key] = f"{name}#{len(names) + 1}" if name in names.values() else name
        return [names[key] for key in keys]


def _name_of(bot: BotFactory) -> str:
    """A `partial` is named as on the command line, by those of its keywords that print alike in every process."""
    if isinstance(bot, partial) and not hasattr(bot, "__name__"):
        plain = {key: value for key, value in bot.keywords.items() if isinstance(value, str | int | float | None)}
        return _name_of(bot.func) + "".join(f":{key}={value}" for key, value in plain.items())
    return getattr(bot, "__name__", type(bot).__name__)


def checked_number(name: str, value: object, least: int | None = None) -> int:
    """A plain `int`, even for one of numpy's. Raises `InvalidSetup`."""
    number = whole_number(value)
    if number is None or (least is not None and number < least):
        bound = "" if least is None else f" from {least} up"
        raise InvalidSetup("bad_batch", f"`{name}` must be a whole number{bound}, not {value!r}.")
    return number


def checked_start(start: StartLike | None, at: int | None) -> GameFile | None:
    if start is None and at is not None:
        raise InvalidSetup("bad_start", say("`at` counts the commands of a game file, and no start was given."))
    return None if start is None else load_start(start, at)


def _checked_seconds(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > 0:
        raise InvalidSetup(
            "bad_batch", f"The time limit for a move must be a number of seconds above 0, not {value!r}."
        )
    return float(value)


def _checked_table_size(value: object, bots: Sequence[str | BotFactory]) -> int:
    size = checked_number("table_size", value, 2)
    if size > len(bots):
        raise InvalidSetup(
            "bad_players", say("Tables of {size} need at least {size} bots, not {count}.", size=size, count=len(bots))
        )
    for place, bot in enumerate(bots):
        if bot in bots[:place]:
            raise InvalidSetup(
                "bad_players", say("A tournament takes each bot once, but {bot} is there twice.", bot=repr(bot))
            )
    return size
