"""Making PNGs in an API process without holding up its other requests."""

import hashlib
import subprocess
import sys
import threading
from collections import OrderedDict

from wight.board import raster
from wight_api.scheduling.semaphores import SenderSemaphore

KEPT = 32
TIMEOUT_SECONDS = 60


class Pictures:
    """The renderer holds Python's lock while it draws, so a thread would not do: each picture gets a child process.

    There is one at a time, and senders take turns. The latest pictures are kept by their SVG, which is the same for
    all the versions and games that have the same map.
    """

    def __init__(self) -> None:
        self._kept: OrderedDict[bytes, bytes] = OrderedDict()
        self._next_of_sender, self._drawing = SenderSemaphore(1), threading.Lock()

    def png(self, svg: str, sender: str) -> bytes:
        source = svg.encode()
        key = hashlib.sha256(source).digest()
        if picture := self._kept.get(key):
            return picture
        with self._next_of_sender.take(sender), self._drawing:
            picture = self._kept[key] = self._kept.get(key) or _draw(source)
            if len(self._kept) > KEPT:
                self._kept.popitem(last=False)
            return picture


def _draw(svg: bytes) -> bytes:
    # -P keeps the script's neighbours from hiding modules of the same name.
    command = [sys.executable, "-P", raster.__file__]
    return subprocess.run(command, input=svg, stdout=subprocess.PIPE, timeout=TIMEOUT_SECONDS, check=True).stdout
