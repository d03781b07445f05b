"""The folder in which a batch saves each game as a file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wight.files import GameFile, write_game
from wight.output import write_output
from wight.types import Command

_NAME = re.compile(r"game-([0-9]{6,})\.json")


@dataclass(frozen=True)
class GameFolder:
    path: Path
    setup: GameFile
    overwrite: bool

    def save(self, index: int, played: Sequence[Command]) -> None:
        """Raises `OSError`, of which `WouldOverwrite` is a kind."""
        file = replace(self.setup, commands=[*self.setup.commands, *played])
        write_output(self.path / f"game-{index:06}.json", write_game(file), overwrite=self.overwrite)

    def first_saved(self, indexes: range) -> int | None:
        saved = (int(found[1]) for path in self.path.iterdir() if (found := _NAME.fullmatch(path.name)))
        return min((index for index in saved if index in indexes), default=None)
