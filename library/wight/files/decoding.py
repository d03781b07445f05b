"""From bytes to JSON values, however the file was packed, encoded and laid out."""

import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Iterator
from typing import Any

from wight.files.errors import GameFileError, quoted
from wight.files.limits import (
    MAX_ACTIONS,
    MAX_FILE_BYTES,
    MAX_UNPACKED_BYTES,
    check_actions,
    check_containers,
    check_size,
)
from wight.files.parsing import Parser, Pause

GZIP, XZ, ZIP = b"\x1f\x8b", b"\xfd7zXZ\x00", b"PK\x03\x04"
XZ_MEMORY = 80 * 2**20  # enough for `xz -9`
PIECE = 64 * 1024
BLANKS = re.compile(r"[\s\ufeff]*")
# What `surrogateescape` makes of each byte that is not UTF-8, and what Windows means by that byte.
STRAY_BYTES = {chr(0xDC00 + byte): bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def documents(data: bytes, pause: Pause) -> list[Any]:
    """The JSON values of a file: one, or one for each line of a recording."""
    check_size(len(data), MAX_FILE_BYTES)
    return _parse(_decode(_unpack(data, pause), pause), pause)


def _unreadable(message: str) -> GameFileError:
    return GameFileError("unreadable_file", message)


def _unpack(data: bytes, pause: Pause) -> bytes:
    if data.startswith(ZIP):
        raise _unreadable("The file is a zip archive. Unpack it, and give the game file inside.")
    if not data.startswith((GZIP, XZ)):
        return data
    unpacked = io.BytesIO()
    try:
        for piece in _gzip_pieces(data) if data.startswith(GZIP) else _xz_pieces(data):
            unpacked.write(piece)
            check_size(unpacked.tell(), MAX_UNPACKED_BYTES, "unpacks to")
            pause()
    except EOFError:
        raise _unreadable("The compressed file is cut off.") from None
    except (OSError, lzma.LZMAError, zlib.error) as error:
        raise _unreadable(f"The compressed file cannot be unpacked: {error}.") from None
    return unpacked.getvalue()


def _gzip_pieces(data: bytes) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        yield from iter(lambda: file.read(PIECE), b"")


def _xz_pieces(data: bytes) -> Iterator[bytes]:
    # LZMAFile has no limit on memory, and a few bytes of header can ask for gigabytes.
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, XZ_MEMORY)
    yield unpacker.decompress(data, PIECE)
    while not unpacker.eof:
        if unpacker.needs_input:
            raise EOFError
        yield unpacker.decompress(b"", PIECE)
    if unpacker.unused_data.strip(b"\x00"):
        raise lzma.LZMAError("more data follows its first stream")


def _decode(data: bytes, pause: Pause) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding.startswith("utf-8"):
            return _decode_with_stray_bytes(data, encoding, pause)
        if error.end == len(error.object):
            raise _unreadable("The file is cut off in the middle of a character.") from None
        raise _unreadable(f"The file begins as {encoding.upper()} text, but byte {error.start} is not.") from None


def _decode_with_stray_bytes(data: bytes, encoding: str, pause: Pause) -> str:
    """Each byte that is not UTF-8 is read alone, as Windows-1252, so it does not change how the rest is read."""
    text = data.decode(encoding, "surrogateescape")
    for escaped, character in STRAY_BYTES.items():
        text = text.replace(escaped, character)
        pause()
    return text


def _count_containers(text: str, pause: Pause) -> int:
    count = 0
    for start in range(0, len(text), PIECE):
        count += text.count("[", start, start + PIECE) + text.count("{", start, start + PIECE)
        pause()
    return count


def _parse(text: str, pause: Pause) -> list[Any]:
    check_containers(_count_containers(text, pause))
    parser = Parser(text, pause)
    values: list[Any] = []
    position = 0
    while (position := BLANKS.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        check_actions(len(values), MAX_ACTIONS)
        if values and text[position] != "{":
            raise _text_follows(text, position)
        try:
            value, position = parser.line(position) if values else parser.document(position)
        except GameFileError:
            raise
        except json.JSONDecodeError as error:
            if values and _is_whole_game(values[0]):
                raise _text_follows(text, position) from None
            raise _unreadable(_describe(error)) from None
        except RecursionError:
            raise _unreadable("The file is nested too deeply.") from None
        except ValueError:
            raise _unreadable("The file holds a number that is too long.") from None
        values.append(value)
    if not values:
        raise _unreadable("The file is empty.")
    return values


def _is_whole_game(value: Any) -> bool:
    """Only a recording goes on after its first value."""
    return isinstance(value, dict) and ("actions" in value or "commands" in value)


def _text_follows(text: str, position: int) -> GameFileError:
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    found = quoted(text[position : position + 30].splitlines()[0])
    return _unreadable(f"There is text after the JSON, at line {line}, column {column}: {found}. Remove it.")


def _describe(error: json.JSONDecodeError) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    rest = error.doc[error.pos :]
    begins_well = error.doc.lstrip().startswith(("{", "["))
    if begins_well and (error.msg.startswith("Unterminated") or not re.search(r"[]}]", rest)):
        return f"The file is cut off: its JSON breaks off at {place}."
    return f"The file is not valid JSON at {place}, before {quoted(rest[:20])}: {error.msg.removesuffix(' at')}."
