"""The data folder, and the real Redis or Valkey servers that `wight serve` keeps in it."""

import fcntl
import os
import re
import shlex
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO
from urllib.parse import quote

import click

from wight_cli.launcher.binaries import find_server
from wight_cli.launcher.machine import disk_is_full
from wight_cli.launcher.store_files import StoreFiles
from wight_cli.launcher.supervisor import Part, Supervisor
from wight_service.settings import Settings
from wight_service.store.server.connection import OUTAGES, connect

DEFAULT_DATA_DIR = Path(".wight")
LONGEST_SOCKET_PATH = 100

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help=f"Where the games are kept, unless WIGHT_REDIS_URL is set.  [default: {DEFAULT_DATA_DIR}]",
)


class FolderInUse(click.ClickException):
    pass


class DataFolder:
    """A folder that this process alone holds. Its `lock` file names the holder and the store's URL."""

    def __init__(self, path: Path, lock: IO[str], sockets: Path) -> None:
        self.path, self._lock, self._sockets = path, lock, sockets
        self.store_url, self.broker_url = (f"unix://{quote(str(sockets / name))}.sock" for name in ("store", "broker"))
        self.files = StoreFiles(path, self.store_url)

    def store(self, megabytes: int = 0) -> Part:
        """Every write is on disk before it is answered, and nothing is ever evicted. 0 megabytes is no limit."""
        part = self._server("store", "--appendonly", "yes", "--appendfsync", "always", "--maxmemory", f"{megabytes}mb")
        return replace(part, before_restart=self.files.require_present, tend=self.files.write_again_if_lost)

    def broker(self) -> Part:
        """Apart from the store and with no disk, which would slow Celery to a third. Losing it loses nothing."""
        return self._server("broker", "--appendonly", "no")

    def _server(self, name: str, *flags: str) -> Part:
        log = self.path / f"{name}.log"
        listening = ["--port", "0", "--unixsocket", f"{self._sockets / name}.sock", "--unixsocketperm", "600"]
        files = ["--dir", str(self.path), "--logfile", str(log), "--dbfilename", f"{name}.rdb", "--save", ""]
        command = [str(find_server()), *listening, *files, "--maxmemory-policy", "noeviction", *flags]
        # The server holds the lock too, so that no second one can ever write to the same files.
        return Part(name, command, keeps_open=[self._lock.fileno()], umask=0o077, log=log, diagnose=self._diagnose)

    def _diagnose(self, last_words: str) -> str | None:
        if disk_is_full(self.path) or re.search("No space left|quota exceeded", last_words):  # a full disk takes no log
            return f"The disk that holds {self.path} is full. Make room on it: no accepted move is lost."
        if re.search("File size limit|Filesize limit|File too large", last_words):
            return f"A file in {self.path} is as large as the system allows, as on a full disk. Raise `ulimit -f`."
        if "check-aof" in last_words:
            repair = f"wight admin repair --data-dir {shlex.quote(str(self.path))}"
            return f"The store's file is damaged. In place of the server's advice, run: {repair}"
        return None


def archive_url(folder: Path) -> str:
    return (folder.resolve() / "archive").as_uri()


def is_wanted(data_dir: Path | None) -> bool:
    """Whether the games are in a data folder. Raises UsageError if the environment names a server as well."""
    external = os.environ.get("WIGHT_REDIS_URL", "").strip()
    if external and data_dir:
        raise click.UsageError("Both --data-dir and WIGHT_REDIS_URL say where the games are. Leave one out.")
    return not external


@contextmanager
def hold(path: Path, patience_seconds: float = 2) -> Iterator[DataFolder]:
    """Makes the folder if need be. Raises FolderInUse, or ClickException if it cannot be written."""
    path = path.resolve()
    with ExitStack() as stack:
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context((path / "lock").open("a+"))
        except OSError as error:
            raise click.ClickException(f"Cannot keep games in {path}: {error.strerror}.") from error
        _take(lock, path, patience_seconds)
        sockets = path
        if len(os.fsencode(path / "broker.sock")) > LONGEST_SOCKET_PATH:
            sockets = Path(tempfile.mkdtemp(prefix="wight-", dir="/tmp"))
            stack.callback(shutil.rmtree, sockets, ignore_errors=True)
        folder = DataFolder(path, lock, sockets)
        folder.files.make_private()
        try:
            lock.truncate(0)
            print(os.getpid(), folder.store_url, file=lock, flush=True)
        except OSError as error:
            with suppress(OSError):  # closing tries the write again
                lock.close()
            cause = "its disk is full" if disk_is_full(path) else error.strerror
            raise click.ClickException(f"Cannot keep games in {path}: {cause}.") from error
        yield folder


@contextmanager
def reach_store(path: Path, *, may_be_lost: bool = False) -> Iterator[str]:
    """The URL of a folder's store: that of the `wight serve` which holds it, or of one started for this block.

    Raises ClickException if the folder has lost its store, unless it `may_be_lost`: then an empty one is started.
    """
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(hold(path, patience_seconds=0))
        except FolderInUse:
            url = _holder(path)[1]
        else:
            url = folder.store_url
            if may_be_lost:
                folder.files.start_afresh()
            else:
                folder.files.require_present()
            stack.enter_context(Supervisor()).start([folder.store()], ready=lambda: answers(url))
            if not may_be_lost:
                folder.files.require_content()
            yield url
            folder.files.note_use()
            return
        yield url


def rewrite_file(settings: Settings) -> None:
    """Has the store write its file afresh, and waits. Until then the file still holds whatever was deleted."""

    def outcome() -> str:
        while (info := store.info("persistence"))["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]:
            time.sleep(0.05)
        return str(info["aof_last_bgrewrite_status"])

    with connect(settings) as store:
        outcome()  # one that is under way began too early
        store.bgrewriteaof()
        if outcome() != "ok":
            raise click.ClickException("The store could not rewrite its file, which still holds what was deleted.")


def _holder(path: Path) -> tuple[str, str]:
    """The process id and the store's URL of whoever holds the folder."""
    pid, _, url = (path / "lock").read_text().strip().partition(" ")
    return pid, url


def answers(url: str) -> bool:
    try:
        with connect(Settings(redis_url=url)) as client:
            return bool(client.ping())
    except OUTAGES:
        return False


def _take(lock: IO[str], path: Path, patience_seconds: float) -> None:
    deadline = time.monotonic() + patience_seconds  # the last holder may be on its way out
    while True:
        try:
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise FolderInUse(
                    f"The data folder {path} is in use by another wight (process {_holder(path)[0]}). "
                    "Stop that one, or pass another --data-dir."
                ) from None
            time.sleep(0.1)
