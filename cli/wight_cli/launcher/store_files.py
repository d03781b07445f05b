"""The embedded store's files: they are private, and a folder that has lost them is never taken for a new one."""

import shlex
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from wight_service.settings import Settings
from wight_service.store.server.connection import OUTAGES, connect
from wight_service.store.server.outages import REDIS_ERRORS

# What wight keeps in a data folder. The folder itself may be one that its owner shares.
OURS = ("appendonly*", "appendonlydir/*", "archive", "lock", "store.*", "broker.*")


class StoreFiles:
    def __init__(self, folder: Path, url: str) -> None:
        self._folder, self._settings = folder, Settings(redis_url=url, redis_timeout_seconds=60)
        self._manifest = manifest_in(folder)
        self._in_use = folder / "store.in-use"

    def make_private(self) -> None:
        """They hold chat, the ids of games and the secrets of webhooks."""
        for path in (path for pattern in OURS for path in self._folder.glob(pattern)):
            with suppress(FileNotFoundError, PermissionError):  # another user's, such as a mounted volume
                path.chmod(path.stat().st_mode & ~0o077)

    def require_present(self) -> None:
        """Raises ClickException. It must come before a server starts, which would write new files over any old."""
        if self._are_lost():
            raise self._lost()

    def require_content(self) -> None:
        """Raises ClickException if the server has started empty, as from files that were cut to nothing."""
        if self._in_use.exists() and self._is_empty():
            raise self._lost()

    def note_use(self) -> None:
        """Once a store has held anything, an empty one is one that has been lost."""
        if self._is_empty():
            self._in_use.unlink(missing_ok=True)
        else:
            self._in_use.touch(0o600)

    def start_afresh(self) -> None:
        """For a restore. What is left of lost files is put aside."""
        if self._are_lost():
            self._in_use.touch(0o600)
            with suppress(FileNotFoundError):
                self._manifest.parent.rename(f"{self._manifest.parent}.lost-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}")

    def write_again_if_lost(self) -> None:
        """A server goes on writing to files that were deleted under it, but it still has all that they held."""
        if self._manifest.exists():
            return
        try:
            with connect(self._settings) as client:
                client.bgrewriteaof()
        except OUTAGES:
            raise self._lost() from None
        except REDIS_ERRORS:  # it is at it already
            return
        click.echo(f"The store's files have gone from {self._folder}. Writing them again.", err=True)

    def _are_lost(self) -> bool:
        if self._manifest.exists():
            return False
        log = self._folder / "store.log"
        has_run = log.exists() and "ready to accept" in log.read_text(errors="replace").lower()
        has_remains = any(self._folder.glob("archive/games/*/*")) or any(self._folder.glob("appendonlydir/*.incr.aof"))
        return self._in_use.exists() or has_run or has_remains

    def _is_empty(self) -> bool:
        with connect(self._settings) as client:
            return not client.dbsize()

    def _lost(self) -> click.ClickException:
        restore = f"wight admin restore BACKUP --data-dir {shlex.quote(str(self._folder))}"
        return click.ClickException(
            f"{self._folder} has lost its store: {self._manifest.parent.name} is missing, incomplete or empty. "
            f"Put it back, or run `{restore}`. To start again with no games, pass another --data-dir."
        )


def manifest_in(folder: Path) -> Path:
    return folder / "appendonlydir" / "appendonly.aof.manifest"
