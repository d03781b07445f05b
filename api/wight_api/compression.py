"""Reads are sent with gzip to the clients that take it.

Answers to writes are not: they are small, someone is waiting for them, and some hold a token beside text that the
request chose, which compression could give away.
"""

import zlib
from collections.abc import Iterable, Iterator

from flask import Response, request

from wight_service.pauses import paced

SMALLEST_BYTES = 1024
PIECE_BYTES = 32 * 1024
LEVEL, GZIP_FRAME = 3, 16 + zlib.MAX_WBITS


def compress(response: Response) -> Response:
    """Leaves alone pictures that are packed already, streams of events, and files, which are served in ranges."""
    if response.status_code != 200 or response.direct_passthrough or request.method not in ("GET", "HEAD"):
        return response
    if "HTTP_ACCEPT_ENCODING" not in request.environ or not request.accept_encodings["gzip"]:
        return response
    if not (response.mimetype or "").endswith(("json", "+xml", "/plain")):
        return response
    if response.is_streamed:
        response.response = _packed(response.iter_encoded())
    elif len(data := response.get_data()) >= SMALLEST_BYTES:
        response.set_data(b"".join(_packed(data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES))))
    else:
        return response
    response.headers["Content-Encoding"] = "gzip"
    return response


def _packed(pieces: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(LEVEL, wbits=GZIP_FRAME)
    yield from filter(None, map(packer.compress, paced(pieces)))
    yield packer.flush()
