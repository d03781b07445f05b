"""Parsing JSON in short steps and in bounded memory, so that a server can go on serving meanwhile."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from wight.files.limits import check_parsed_bytes, parsed_bytes

Pause = Callable[[], object]

# The parser of the standard library cannot be interrupted, so it is given this many characters at a time.
WINDOW = 16 * 1024
# No format nests its long lists nearly as deep.
DEEPEST_LONG_VALUE = 32
# The rest of a recording's line describes the position, and is nearly all of its size.
READ_FROM_A_LINE = ("command", "player")


class Parser:
    """Reads the values of one text. Raises what `JSONDecoder.raw_decode` raises, or `GameFileError`."""

    def __init__(self, text: str, pause: Pause) -> None:
        self._text, self._pause = text, pause
        self._decoder = cast(Any, json.JSONDecoder())  # its stubs leave out the parts that it is made of
        self._scan: Callable[[str, int], tuple[Any, int]] = self._decoder.scan_once
        self._depth = self._kept_bytes = 0
        self._all_fits = False

    def document(self, start: int) -> tuple[Any, int]:
        """The value that starts here, and where it ends."""
        try:
            return self._value(self._text, start)
        except StopIteration as stop:
            raise json.JSONDecodeError("Expecting value", self._text, stop.value) from None

    def line(self, start: int) -> tuple[Any, int]:
        """As `document`, for an object that follows the first value."""
        whole, end = self.document(start)
        kept = {key: whole[key] for key in READ_FROM_A_LINE if key in whole}
        if not self._all_fits:
            self._kept_bytes += parsed_bytes(json.dumps(kept))
            check_parsed_bytes(self._kept_bytes)
        return kept, end

    def _value(self, text: str, start: int) -> tuple[Any, int]:
        self._pause()
        if len(text) - start <= WINDOW or text[start] not in "[{":
            return self._scan(text, start)
        with suppress(json.JSONDecodeError, StopIteration):  # it is longer, or else its fault is met again below
            value, length = self._scan(text[start : start + WINDOW], 0)
            return value, start + length
        self._require_room()
        self._depth += 1
        if self._depth > DEEPEST_LONG_VALUE:
            raise RecursionError
        if text[start] == "[":
            value, end = self._decoder.parse_array((text, start + 1), self._value)
        else:
            value, end = self._decoder.parse_object((text, start + 1), True, self._value, None, None)
        self._depth -= 1
        return value, end

    def _require_room(self) -> None:
        """Where a long value ends is not known before it is parsed, so the whole text has to fit."""
        if self._all_fits:
            return
        needed = 0
        for start in range(0, len(self._text), WINDOW):
            needed += parsed_bytes(self._text[start : start + WINDOW])
            check_parsed_bytes(needed)
            self._pause()
        self._all_fits = True
