"""Unpacks a file of gzip or xz, within the limits of size."""

import gzip
import io
import lzma
import zlib
from collections.abc import Iterator

from wight.files.errors import unreadable
from wight.files.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, check_size
from wight_engine.errors import message_of
from wight_engine.wording import say

GZIP, XZ, ZIP = b"\x1f\x8b", b"\xfd7zXZ\x00", b"PK\x03\x04"
XZ_MEMORY = 80 * 2**20  # enough for `xz -9`
PIECE = 64 * 1024


def unpack(data: bytes) -> bytes:
    check_size(len(data), MAX_FILE_BYTES)
    if data.startswith(ZIP):
        raise unreadable(say("The file is a zip archive. Unpack it, and give the game file inside."))
    if not data.startswith((GZIP, XZ)):
        return data
    unpacked = io.BytesIO()
    try:
        for piece in _gzip_pieces(data) if data.startswith(GZIP) else _xz_pieces(data):
            unpacked.write(piece)
            check_size(unpacked.tell(), MAX_UNPACKED_BYTES, is_unpacked=True)
    except EOFError:
        raise unreadable(say("The compressed file is cut off.")) from None
    except (OSError, lzma.LZMAError, zlib.error) as error:
        raise unreadable(say("The compressed file cannot be unpacked: {reason}.", reason=message_of(error))) from None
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
        raise lzma.LZMAError(say("more data follows its first stream"))
