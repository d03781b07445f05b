"""Cutting a damaged end off the embedded store's append-only file."""

import mmap
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import click

from wight_cli.launcher.binaries import find_server
from wight_cli.launcher.store_files import manifest_in


@dataclass(frozen=True)
class Damage:
    """`file` can be read as far as `sound_bytes`."""

    file: Path
    sound_bytes: int
    lost_bytes: int

    def hides_changes(self) -> bool:
        """Whether whole changes follow the damage. A power cut leaves at most the start of one, never answered."""
        with self.file.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            first_move = data.find(b"\r\nXADD\r\n", self.sound_bytes)
            has_two_moves = first_move != data.rfind(b"\r\nXADD\r\n", self.sound_bytes)
            return has_two_moves or data.find(b"\r\nEXEC\r\n", self.sound_bytes) >= 0

    def cut(self, folder: Path) -> Path:
        """Returns the copy that it leaves in `folder`. The file is cut only once the whole copy is on disk."""
        copy = folder / f"{self.file.name}.damaged-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"
        try:
            copy.touch(0o600, exist_ok=False)
            with self.file.open("rb") as original, copy.open("wb") as kept:
                shutil.copyfileobj(original, kept)
                kept.flush()
                os.fsync(kept.fileno())
        except OSError as error:
            copy.unlink(missing_ok=True)
            raise click.ClickException(f"Cannot keep a copy, so nothing was changed: {error.strerror}.") from error
        os.truncate(self.file, self.sound_bytes)
        return copy


def find_damage(folder: Path) -> Damage | None:
    """Looks at the file that was being written, which is the last that the manifest names."""
    manifest = manifest_in(folder)
    names = re.findall(r"(?m)^file (\S+) .*type i\b", manifest.read_text(errors="replace")) if manifest.exists() else []
    if not names:
        return None
    file, server = manifest.with_name(names[-1]), find_server()
    # The server is its own checker when it is called by that name. Given the manifest, Valkey 9.1's cannot mend zeros.
    command = [server.name.replace("server", "check-aof"), str(file)]
    check = subprocess.run(command, executable=server, capture_output=True, text=True, errors="replace", check=False)
    if check.returncode == 0:
        return None
    if not (sound := re.search(r"ok_up_to=(\d+)", check.stdout)):
        raise click.ClickException(f"Cannot repair {file}. Restore a backup.\n{check.stdout}{check.stderr}".strip())
    return Damage(file, int(sound[1]), file.stat().st_size - int(sound[1]))
