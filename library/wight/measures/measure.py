"""Finding a measure by its name, and taking it."""

import inspect
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wight.measures.built_in import BUILT_IN
from wight.sources import named_in
from wight.types import Event
from wight_engine import Game, InvalidSetup

# Called with the finished game, and also with its events if it needs a second argument.
MeasureFunction = Callable[..., object]

MAX_MEASURE_BYTES = 100_000


@dataclass(frozen=True)
class Measure:
    name: str
    function: MeasureFunction
    takes_events: bool

    def take(self, game: Game, events: Sequence[Event]) -> Any:
        """As plain JSON data. Raises what the function raises, or `ValueError` or `TypeError` for what it gives."""
        value = self.function(game, list(events)) if self.takes_events else self.function(game)
        text = json.dumps(value, default=_as_plain, ensure_ascii=False).encode(errors="replace")
        if len(text) > MAX_MEASURE_BYTES:
            raise ValueError(f"A measure may give {MAX_MEASURE_BYTES:,} bytes of JSON, not {len(text):,}.")
        return json.loads(text, parse_constant=lambda _: None)  # JSON has no NaN


def load_measures(measures: Iterable[str | MeasureFunction]) -> tuple[Measure, ...]:
    """Each is a built-in name, `FILE.py:function` or a function. Raises `InvalidSetup`."""
    loaded: dict[str, Measure] = {}
    for given in measures:
        function = _find(given) if isinstance(given, str) else given
        if not callable(function):
            raise InvalidSetup("bad_batch", f"The measure {given!r} is not a function.")
        name = given.rpartition(":")[2] if isinstance(given, str) else getattr(given, "__name__", "measure")
        measure = Measure(name, function, _takes_events(name, function))
        if loaded.setdefault(name, measure) != measure:
            raise InvalidSetup("bad_batch", f"Two measures are called {name!r}. Give one another name.")
    return tuple(loaded.values())


def _find(name: str) -> object:
    if name in BUILT_IN:
        return BUILT_IN[name]
    file, _, function = name.rpartition(":")
    if not file.endswith(".py"):
        choices = f"Choose from {', '.join(BUILT_IN)}, or give FILE.py:function."
        raise InvalidSetup("bad_batch", f"There is no measure {name!r}. {choices}")
    try:
        return named_in(Path(file), function)
    except LookupError as error:
        raise InvalidSetup("bad_batch", str(error)) from error.__cause__


def _takes_events(name: str, function: MeasureFunction) -> bool:
    try:
        signature = inspect.signature(function)
    except ValueError:
        return False
    for arguments in (["game"], ["game", "events"]):
        try:
            signature.bind(*arguments)
        except TypeError:
            continue
        return len(arguments) > 1 or list(signature.parameters)[1:2] == ["events"]
    raise InvalidSetup("bad_batch", f"The measure {name} must take (game) or (game, events).")


def _as_plain(value: Any) -> object:
    if hasattr(value, "tolist"):  # numpy's numbers and arrays
        return value.tolist()
    raise TypeError(f"A measure must give JSON data, not a {type(value).__name__}.")
