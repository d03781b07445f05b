"""An archive in a folder, which every process must share."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from gevent import monkey
from gevent.threadpool import ThreadPool

T = TypeVar("T")


class Folder:
    """Only `prepare` makes `games/`, so a volume that is not mounted counts as away, and never as empty."""

    def __init__(self, root: Path, threads: int) -> None:
        self._games, self._threads = root / "games", threads

    def prepare(self) -> None:
        self._games.mkdir(mode=0o750, parents=True, exist_ok=True)
        _sync(self._games.parent)

    def get(self, path: str) -> bytes | None:
        return self._off_the_loop(lambda: self._get(self._games / path))

    def put(self, path: str, data: bytes) -> None:
        self._off_the_loop(lambda: self._put(self._games / path, data))

    def remove(self, path: str) -> None:
        self._off_the_loop(lambda: self._remove(self._games / path))

    def _get(self, file: Path) -> bytes | None:
        try:
            return file.read_bytes()
        except FileNotFoundError:
            self._games.stat()
            return None

    def _put(self, file: Path, data: bytes) -> None:
        """Half a file does no harm: no stub names it until this has returned."""
        file.parent.mkdir(mode=0o750, exist_ok=True)
        file.touch(0o640)
        with file.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _sync(file.parent)
        _sync(self._games)

    def _remove(self, file: Path) -> None:
        try:
            file.unlink()
        except FileNotFoundError:
            self._games.stat()
        else:
            _sync(file.parent)

    def _off_the_loop(self, call: Callable[[], T]) -> T:
        """gevent cannot wait for a disk, so in the API a real thread does."""
        if not monkey.is_module_patched("threading"):
            return call()

        def outcome() -> T | OSError:
            try:
                return call()
            except OSError as error:  # the pool would print it
                return error

        result: T | OSError = self._pool.apply(outcome)
        if isinstance(result, OSError):
            raise result
        return result

    @cached_property
    def _pool(self) -> ThreadPool:
        """Not the hub's own, which also looks up the address of Redis."""
        return ThreadPool(self._threads)


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
