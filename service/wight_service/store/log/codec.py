"""How entries and snapshots become bytes: JSON, deflated with the dictionary that the format fixes."""

import zlib
from importlib.resources import files
from typing import Any

import orjson

from wight_engine.wording import say

FORMAT = 1

# An entry is too short to repeat itself, so it refers to typical text instead. Never edit this file: every
# stored entry needs exactly these bytes.
DICTIONARY = (files("wight_service.store.log") / "format-1.zdict").read_bytes()

# Copying a primed compressor costs far less than priming one, and a small one is quicker to copy. Its
# window of 16 kB still holds the dictionary and a long entry.
_PRIMED = zlib.compressobj(level=4, wbits=14, memLevel=4, zdict=DICTIONARY)


def pack(data: Any) -> bytes:
    return deflate(orjson.dumps(data))


def unpack(packed: bytes) -> Any:
    """Raises ValueError unless the bytes are whole and pass their checksum."""
    return orjson.loads(inflate(packed))


def deflate(text: bytes) -> bytes:
    packer = _PRIMED.copy()
    return packer.compress(text) + packer.flush()


def inflate(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(zdict=DICTIONARY)
    try:
        text = unpacker.decompress(packed)
    except zlib.error as error:
        raise ValueError(say("damaged data: {reason}", reason=str(error))) from error
    if not unpacker.eof:
        raise ValueError(say("damaged data: it is cut short"))
    return text
