"""How a Python class and its Lua file become one call to Redis.

A script is a dataclass, and `CopyGame` runs the `copy_game.lua` beside it. The Lua names what it needs: `KEYS.log` is a
member of `Key`, and `ARGV.game_id` is a field or property of the class. The names are replaced by positions when the
file is loaded, so neither side counts positions, and a name that only one side knows is an error.

Redis must be told every key that a script touches, so no script builds a name. Where their number varies, a row has a
`KeyOf`, and the Lua gets its position in KEYS.
"""

import hashlib
import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from wight_service.store.keys import Key, Partition

Result = TypeVar("Result")

STORE = Path(__file__).parent
NAMED = re.compile(r"\b(KEYS|ARGV)\.(\w+)")


class KeyOf(NamedTuple):
    """A key in the script's partition, and what stands for the braces of its template."""

    key: Key
    ending: str


@dataclass(kw_only=True)
class Script(ABC, Generic[Result]):
    """In Lua every argument is text: True is '1', False is '0' and None is ''. A list of tuples is read by `rows`.

    The client may send a call twice, so a script that writes must recognise its own earlier write.
    """

    # Whether its result is given only once the replicas have its writes, as for a change that a user is told of.
    waits_for_replicas: ClassVar[bool] = False

    @abstractmethod
    def parse(self, reply: Any) -> Result:
        """Turns the reply of Redis into the script's result."""

    @property
    def home(self) -> str:
        """The id whose partition the script runs in, unless the caller gives a partition."""
        raise TypeError(f"{type(self).__name__} needs a partition to run in.")

    def call(self, partition: Partition) -> tuple["Source", list[object]]:
        """The script's source, and what follows it in EVAL: the number of keys, the keys and the arguments."""
        source = load(type(self))
        keys = [start + getattr(self, field) if field else start for start, field in _key_parts(type(self), partition)]
        arguments: list[object] = []
        rows: list[object] = []

        def declared(part: KeyOf) -> int:
            keys.append(partition.name(*part))
            return len(keys)

        for name in source.arguments:
            value = getattr(self, name)
            if value is None:
                value = ""
            elif type(value) is bool:
                value = int(value)
            elif type(value) is list:
                # Rows follow the last argument, and the argument itself says where they start.
                start = len(source.arguments) + len(rows) + 1
                rows += len(value), len(value[0]) if value else 0
                rows += (declared(part) if type(part) is KeyOf else part for row in value for part in row)
                value = start
            arguments.append(value)
        return source, [len(keys), *keys, *arguments, *rows]


@dataclass(kw_only=True)
class Statement(Script[None]):
    """A script that returns nothing."""

    def parse(self, reply: Any) -> None:
        return None


@dataclass(kw_only=True)
class Predicate(Script[bool]):
    """A script that returns true or false."""

    def parse(self, reply: Any) -> bool:
        return bool(reply)


@dataclass(kw_only=True)
class Idempotent:
    """The digests of an Idempotency-Key and of its request, both empty if there is no key."""

    idempotency_id: str
    request: str
    kept_seconds: int


@dataclass(frozen=True)
class Source:
    """Lua as Redis gets it, with its keys and arguments in the order of their positions."""

    text: str
    sha: str
    keys: tuple[Key, ...]
    arguments: tuple[str, ...]


def file_name(script: type) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", script.__name__).lower() + ".lua"


@cache
def load(script: type[Script[Any]]) -> Source:
    """Reads a script's file, and puts in front of it what its `-- uses:` line names: `log` is `log/_log.lua`."""
    text = Path(inspect.getfile(script)).with_name(file_name(script)).read_text()
    used = [part for line in text.splitlines() if line.startswith("-- uses:") for part in line.split()[2:]]
    return bind(script, "".join(next(STORE.glob(f"*/_{part}.lua")).read_text() for part in used) + text)


@cache
def _key_parts(script: type[Script[Any]], partition: Partition) -> list[tuple[str, str]]:
    """How each of a script's keys starts, and the field that ends it, if any."""
    return [(partition.name(key), key.field) for key in load(script).keys]


def bind(script: type[Script[Any]], lua: str) -> Source:
    """Replaces names by positions. Raises TypeError if the class and the Lua disagree about them."""
    names: dict[str, dict[str, int]] = {"KEYS": {}, "ARGV": {}}

    def position(found: re.Match[str]) -> str:
        seen = names[found[1]]
        return f"{found[1]}[{seen.setdefault(found[2], len(seen) + 1)}]"

    text = NAMED.sub(position, lua)
    if unknown := names["KEYS"].keys() - Key.__members__.keys():
        raise TypeError(f"{file_name(script)} names keys that `Key` does not have: {sorted(unknown)}")
    keys = tuple(Key[name] for name in names["KEYS"])
    needed, given = {*names["ARGV"], *(key.field for key in keys if key.field)}, {each.name for each in fields(script)}
    if missing := {name for name in needed - given if not hasattr(script, name)}:
        raise TypeError(f"{file_name(script)} needs fields that {script.__name__} does not have: {sorted(missing)}")
    if unused := given - needed:
        raise TypeError(f"{script.__name__} has fields that {file_name(script)} does not use: {sorted(unused)}")
    sha = hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()
    return Source(text, sha, keys, tuple(names["ARGV"]))


def as_hash(flat: Sequence[bytes]) -> dict[bytes, bytes]:
    """A hash, from the alternating fields and values that a script returns for it."""
    return dict(zip(flat[::2], flat[1::2], strict=True))
