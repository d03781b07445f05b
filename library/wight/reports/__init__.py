"""Looking at many games: a page of plots about the results of batches."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from wight.reports.page import page
from wight.reports.sample import BadResults, read_sample

__all__ = ["BadResults", "report"]


def report(*files: str | PathLike[str], labels: Sequence[str] | None = None) -> str:
    """One self-contained HTML page. Each further file is compared with the first.

    Raises `BadResults`, `OSError`, or `ImportError` for Parquet without pyarrow.
    """
    paths = [Path(file) for file in files]
    if not paths:
        raise BadResults("A report needs a file of results.")
    if labels is None:
        labels = [path.name for path in paths]
        if len(set(labels)) < len(labels):
            labels = [str(path) for path in paths]
    if len(labels) != len(paths):
        raise BadResults(f"There must be a label for each of the {len(paths)} files, not {len(labels)}.")
    return page([read_sample(path, label) for path, label in zip(paths, labels, strict=True)])
