"""The archive's objects by name, wherever they are kept. No call waits longer than the settings allow."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Protocol, TypeVar

from wight_service.errors import ArchiveAway
from wight_service.settings import Settings
from wight_service.settings.archive_address import ArchiveAddress
from wight_service.store.archive.folder import Folder

T = TypeVar("T")

CALLS_AT_ONCE = 16
# After a call that hung, others fail at once for this long.
REST_SECONDS = 2

logger = logging.getLogger(__name__)


class Place(Protocol):
    """`put` returns once the object is durable.

    If the place is there and the object is not, `get` gives None and `remove` does nothing.
    """

    def prepare(self) -> None: ...
    def get(self, path: str) -> bytes | None: ...
    def put(self, path: str, data: bytes) -> None: ...
    def remove(self, path: str) -> None: ...


class Objects:
    """Every method raises ArchiveAway, and then a write may still take effect later."""

    def __init__(self, settings: Settings) -> None:
        self._timeout = settings.archive_timeout_seconds
        self.place = _open(settings)
        self._slots = threading.BoundedSemaphore(CALLS_AT_ONCE)
        self._rests_until = 0.0

    def prepare(self) -> None:
        """Makes a new archive ready for its first object."""
        self._call(lambda place: place.prepare())

    def get(self, name: str) -> bytes | None:
        return self._call(lambda place: place.get(path_of(name)))

    def put(self, name: str, data: bytes) -> None:
        """Reads the object back, since some servers answer 200 and store something else."""
        self._call(lambda place: place.put(path_of(name), data))
        if self.get(name) != data:
            raise _away(f"it did not give back what was just stored as {name}")

    def remove(self, name: str) -> None:
        self._call(lambda place: place.remove(path_of(name)))

    def _call(self, call: Callable[[Place], T]) -> T:
        """In a thread that can be left behind, since nothing interrupts a disk that hangs."""
        if (place := self.place) is None:
            raise _away("WIGHT_ARCHIVE_URL is not set")
        if time.monotonic() < self._rests_until or not self._slots.acquire(timeout=self._timeout):
            raise ArchiveAway("earlier calls have not been answered")
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(call(place))
            except Exception as error:  # OSError, and the many kinds of botocore and urllib3
                outcome.set_exception(error)
            finally:
                self._slots.release()

        threading.Thread(target=run, name="archive", daemon=True).start()
        if not wait([outcome], self._timeout).done:
            self._rests_until = time.monotonic() + REST_SECONDS
            raise _away(f"it gave no answer in {self._timeout} s")
        if error := outcome.exception():
            raise _away(f"{type(error).__name__}: {error}") from error
        return outcome.result()


def path_of(name: str) -> str:
    """4,096 folders keep each one small."""
    return f"{name[:3]}/{name}"


def _away(cause: str) -> ArchiveAway:
    error = ArchiveAway(cause)
    logger.warning("The archive failed: %s", error.cause)
    return error


def _open(settings: Settings) -> Place | None:
    if not settings.archive_url:
        return None
    address = ArchiveAddress.parse(settings.archive_url)
    if address.bucket is None:
        return Folder(Path(address.path), CALLS_AT_ONCE)
    from wight_service.store.archive.s3 import Bucket  # boto3 is an extra

    return Bucket(address.bucket, address.path, CALLS_AT_ONCE, settings.archive_timeout_seconds)
