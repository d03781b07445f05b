"""From the bytes of a file to its JSON values, or to a message that says what is wrong with it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from wight.files import limits
from wight.files.errors import GameFileError, quoted, unreadable
from wight_engine.wording import say

BLANKS = re.compile(r"[\s\ufeff]*")
# The rest of a recording's line describes the position, and is nearly all of its size.
READ_FROM_A_LINE = ("command", "player")


def json_values(data: bytes) -> list[Any]:
    """One value, or one for each line of a recording."""
    limits.check_containers(data.count(b"[") + data.count(b"{"))
    try:
        return list(_values(data) if limits.fits_in_memory(data) else _long_recording(data))
    except GameFileError:
        raise
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise unreadable(say("The file is cut off in the middle of a character, or is not Unicode text.")) from None
        message = say(
            "The file is not Unicode text: see byte {start:,}. Save it again with the encoding UTF-8.",
            start=error.start,
        )
        raise unreadable(message) from None
    except json.JSONDecodeError as error:
        raise unreadable(_describe(error)) from None
    except RecursionError:
        raise unreadable(say("The file is nested too deeply.")) from None
    except ValueError:
        raise unreadable(say("The file holds a number that is too long.")) from None


def _values(data: bytes) -> list[Any]:
    try:
        return [json.loads(data)]
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        text = error.doc
    decoder, values, position = json.JSONDecoder(), list[Any](), 0
    while (position := BLANKS.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        limits.check_actions(len(values), limits.MAX_ACTIONS)
        if values and text[position] != "{":
            raise _text_follows(text, position)
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError:
            if _is_whole_game(values[0]):
                raise _text_follows(text, position) from None
            raise
        values.append(value)
    return values


def _long_recording(data: bytes) -> Iterator[Any]:
    """The only file that may be too large to parse at once. It has a value on each line, and little of it is kept."""
    room = limits.MAX_PARSED_BYTES
    for number, line in enumerate(re.finditer(rb"\S[^\r\n]*", data)):
        limits.check_actions(number, limits.MAX_ACTIONS)
        try:
            value = json.loads(line[0]) if limits.fits_in_memory(line[0]) else None
        except json.JSONDecodeError:
            value = None
        if not isinstance(value, dict):
            raise limits.too_many_values()
        if number:
            value = {key: value[key] for key in READ_FROM_A_LINE if key in value}
        room -= limits.parsed_bytes(json.dumps(value).encode())
        if room < 0:
            raise limits.too_many_values()
        yield value


def _is_whole_game(value: Any) -> bool:
    """Only a recording goes on after its first value."""
    return isinstance(value, dict) and ("actions" in value or "commands" in value)


def _text_follows(text: str, position: int) -> GameFileError:
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    found = quoted(text[position : position + 30].splitlines()[0])
    return unreadable(
        say(
            "There is text after the JSON, at line {line}, column {column}: {found}. Remove it.",
            line=line,
            column=column,
            found=found,
        )
    )


def _describe(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return say("The file is empty.")
    place = say("line {line}, column {column}", line=error.lineno, column=error.colno)
    rest = error.doc[error.pos :]
    begins_well = error.doc.lstrip().startswith(("{", "["))
    if begins_well and (error.msg.startswith("Unterminated") or not re.search(r"[]}]", rest)):
        return say("The file is cut off: its JSON breaks off at {place}.", place=place)
    return say(
        "The file is not valid JSON at {place}, before {text}: {reason}.",
        place=place,
        text=quoted(rest[:20]),
        reason=error.msg.removesuffix(" at"),
    )
