"""What a training keeps on disk, to go on after an interruption. Each file is written whole or not at all."""

import json
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO

import numpy as np

from training.samples import Samples
from wight.bots.expert.network import Network
from wight.output import write_output


def read_network(file: Path) -> Network:
    with file.open("rb") as stream:
        return Network.read(stream)


def replace(file: Path, write: Callable[[IO[bytes]], object]) -> None:
    content = BytesIO()
    write(content)
    write_output(file, content.getvalue(), overwrite=True)


class Folder:
    """Network N is the challenger of round N, and is made while round N - 1 is played."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self._path = path
        self._record = path / "champions.json"
        # The network that was champion after each finished round
        self.champions: list[int] = json.loads(self._record.read_text()) if self._record.exists() else []

    def network(self, number: int) -> Path:
        return self._path / f"network-{number}.npz"

    def holds(self, weights: Path) -> bool:
        return weights.read_bytes() in [file.read_bytes() for file in self._path.glob("network-*.npz")]

    def finish_round(self, champion: int, chunks: list[Samples], window: int) -> None:
        """Only the samples of the last `window` rounds are kept."""
        number = len(self.champions)
        for index, samples in enumerate(chunks):
            replace(self._path / f"samples-{number}-{index}.npy", partial(np.save, arr=samples))
        self.champions.append(champion)
        write_output(self._record, json.dumps(self.champions).encode(), overwrite=True)
        for file in self._path.glob(f"samples-{number - window}-*.npy"):
            file.unlink()

    def samples(self) -> list[Path]:
        return sorted(self._path.glob("samples-*.npy"))
