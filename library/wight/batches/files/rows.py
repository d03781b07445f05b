"""A game's line as one flat row, whose columns have names such as `scores.0` and `measures.phases.3`, and back."""

import errno
import json
import re
from ast import literal_eval
from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from typing import Any, cast, get_args

from wight.batches.files.columns import FURTHER, MEASURES, column, type_of
from wight.batches.outcomes import with_winner
from wight.measures.flat import Cell, cells
from wight.types import Ending, GameLine

Row = dict[str, Cell]

MAX_COLUMNS = 4_000
LARGEST = 1e75  # the powers of a larger number would overflow
_NESTED = {"bots": list, "scores": list, "options": list, "house_rules": dict, "start": dict, "measures": dict}
_FAULTS = ("crashed", "played an illegal command", "went over the time limit")


def row_of(line: GameLine) -> Row:
    """Every game of a batch has the same columns, except for the measures."""
    whole = {
        **with_winner(line),
        "options": " ".join(line.get("options", ())) or None,
        "house_rules": json.dumps(line["house_rules"]) if line.get("house_rules") else None,
        **dict(cells("start", line.get("start"))),
    }
    return {
        "index": line["index"],
        **dict(cells("bots", line["bots"])),
        "revision": line.get("revision"),
        **dict(cells("scores", line.get("scores", [None] * len(line["bots"])))),
        **{name: cast(Cell, whole.get(name)) for name in FURTHER},
        **dict(cells("measures", line.get("measures", {}))),
    }


def line_of(record: Mapping[str, Any]) -> GameLine:
    """The line in a row, in a line as pandas saves it, or in a mix of the two. Raises `ValueError`, which says why."""
    line: dict[str, Any] = {}
    for heading, value in record.items():
        if (name := column(heading)) is None:
            continue
        value = None if isinstance(value, float) and not isfinite(value) else value
        key, _, part = name.partition(".")
        if name.startswith(MEASURES):
            line.setdefault(key, {})[part] = _whole(name, value) if value is not None and type_of(name) else value
        elif value is None or value == "":
            continue
        elif part:
            _put(line.setdefault(key, {}), part, value)
        elif key in _NESTED:
            line.setdefault(key, {}).update(_parts(key, value))
        else:
            line[key] = value
    return with_winner(_checked(line))


def require_room(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise OSError(errno.E2BIG, f"The measures need over {MAX_COLUMNS:,} columns. Write JSON Lines instead.")


def _put(nested: dict[str, Any], name: str, value: object) -> None:
    *path, last = name.split(".")
    for key in path:
        nested = nested.setdefault(key, {})
        if not isinstance(nested, dict):
            raise ValueError(f"`{name}` is given twice")
    nested[last] = value


def _parts(key: str, value: object) -> dict[str, Any]:
    """By name or by place. In a table, a list or an object is the text of its JSON, or pandas' Python literal."""
    if isinstance(text := value, str):
        value = text.split() if key == "options" else text
        for parse in (literal_eval, json.loads):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                value = parse(text)
    if isinstance(value, dict) and _NESTED[key] is dict:
        return {str(name): each for name, each in value.items()}
    if isinstance(value, list) and _NESTED[key] is list:
        return {str(place): each for place, each in enumerate(value) if each is not None}
    raise ValueError(f"`{key}` is {_shown(text)}, not {'a list' if _NESTED[key] is list else 'an object'}")


def _checked(line: dict[str, Any]) -> GameLine:
    line.pop("winner", None)
    if "index" not in line:
        raise ValueError("it has no `index`")
    for name in ("index", "revision", "commands", "forfeit", "seed"):
        if name in line:
            line[name] = _whole(name, line[name])
    for name in ("reason", "error", "opening_key", "final_key"):
        if name in line:
            line[name] = str(line[name]) if name == "error" else str(line[name]).strip().lower()
    scores = line.pop("scores", {})
    seats = range(max(2, len(line.get("bots", ())), len(scores)))
    line["bots"] = [str(_at("bots", line.get("bots", {}), seat)) for seat in seats]
    if "error" not in line:
        line["scores"] = [_whole(f"scores.{seat}", _at("scores", scores, seat)) for seat in seats]
    elif "seed" not in line:
        # An older line tells of a forfeit only in its words.
        for seat, bot in enumerate(line["bots"]):
            if line["error"].startswith(tuple(f"{bot} in seat {seat} {fault}" for fault in _FAULTS)):
                line["forfeit"] = seat
    if line.get("forfeit", 0) not in seats:
        raise ValueError(f"`forfeit` is {line['forfeit']}, which is no seat")
    if "reason" in line and line["reason"] not in get_args(Ending):
        raise ValueError(f"`reason` is {_shown(line['reason'])}, not one of {', '.join(get_args(Ending))}")
    if "seed" in line or "options" in line or "house_rules" in line:
        line["options"] = [str(option).lower() for _, option in sorted(line.get("options", {}).items())]
        line["house_rules"] = _house_rules(line.get("house_rules", {}))
    if start := line.pop("start", None):
        line["start"] = {"at": _whole("start.at", start.get("at")), "digest": str(start.get("digest")).lower()}
    return cast(GameLine, line)


def _house_rules(rules: object) -> object:
    if not isinstance(rules, dict):
        return _whole("house_rules", rules)
    return {str(key): _house_rules(value) for key, value in rules.items() if value is not None}


def _at(name: str, by_seat: Mapping[str, object], seat: int) -> object:
    if str(seat) not in by_seat:
        raise ValueError(f"it has no `{name}.{seat}`{', and no `error`' if name == 'scores' else ''}")
    return by_seat[str(seat)]


def _whole(name: str, value: object) -> int:
    """Raises `ValueError`. A tool that has a null in a column makes all its whole numbers floats, or texts."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?\d{1,75}(\.0*)?\s*", value):
        return int(value.partition(".")[0])
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < LARGEST and value == int(value):
        return int(value)
    raise ValueError(f"`{name}` is {_shown(value)}, not a whole number")


def _shown(value: object) -> str:
    return text if len(text := repr(value)) <= 60 else f"{text[:60]}…"
