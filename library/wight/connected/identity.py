"""Who a connected bot is on one server, kept in a file that only its owner can read."""

import json
import os
import tempfile
import uuid
from pathlib import Path

from wight.client import Client


class BadIdentity(Exception):
    """The file cannot be used. It is left as it is."""


def token_in(file: Path, client: Client, name: str) -> str:
    """The token that the file keeps, or that of a new bot. Raises `BadIdentity`, `OSError` and `ApiError`.

    The file is written before the server is asked, so a run that is cut off is finished by the next.
    """
    if not file.exists():
        _write(file, {"server": client.url, "request": str(uuid.uuid4())})
    kept = _read(file)
    if kept["server"] != client.url:  # or its token would be sent to a stranger
        raise BadIdentity(f"{file} is for {kept['server']}. If that server has moved, change its address there.")
    if "token" not in kept:
        person = client.create_person(
            name, bot=True, idempotency_key=str(uuid.uuid5(uuid.NAMESPACE_OID, kept["request"] + name))
        )
        _write(file, kept := {"server": client.url, "id": person["id"], "token": person["token"]})
    return kept["token"]


def _read(file: Path) -> dict[str, str]:
    try:
        kept = json.loads(file.read_bytes())
        if isinstance(kept["server"], str) and isinstance(kept.get("token") or kept["request"], str):
            return dict(kept)
    except (ValueError, KeyError, TypeError):
        pass
    raise BadIdentity(f"{file} is not the identity of a bot.")


def _write(file: Path, kept: dict[str, str]) -> None:
    """Whole or not at all, even if the machine fails."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")  # with the mode 0600
    with os.fdopen(handle, "w", encoding="utf-8") as out:
        json.dump(kept, out, indent=2)
        out.flush()
        os.fsync(handle)
    Path(draft).replace(file)
    if os.name == "posix":
        folder = os.open(file.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
