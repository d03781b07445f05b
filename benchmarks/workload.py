"""The recorded games that the benchmarks play: the full set if it lies beside the checkout, or else our own few."""

import json
import lzma
from dataclasses import dataclass
from pathlib import Path

from wight_engine.types import Command

ROOT = Path(__file__).parents[1]
FOLDERS = (ROOT.parent / "shared" / "games" / "recorded", ROOT / "tests" / "fixtures" / "recorded")


@dataclass(frozen=True)
class Recording:
    path: Path
    players: list[str]
    options: list[str]
    commands: list[Command]
    scores: dict[str, int] | None

    @property
    def name(self) -> str:
        return self.path.name.removesuffix(".jsonl.xz")


def recordings(pattern: str = "*") -> list[Recording]:
    """The games whose names match, such as "real-*". There may be none."""
    folder = next(folder for folder in FOLDERS if folder.is_dir())
    return [_read(path) for path in sorted(folder.glob(f"{pattern}.jsonl.xz"))]


def played_out() -> list[Recording]:
    """The games that real people played or, without those, every game that reached its end."""
    return recordings("real-*") or [game for game in recordings() if game.scores]


def _read(path: Path) -> Recording:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        first, *rest = map(json.loads, file)
    result = rest[-1]["state"]["result"]
    commands = [line["command"] for line in rest]
    return Recording(path, first["players"], first["options"], commands, result and result["scores"])
