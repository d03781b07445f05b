"""What files of results show: as rows, as figures, and as a page of plots."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from wight.batches.files import BadResults
from wight.batches.files.rows import Row, row_of
from wight.reports.assessment import findings_of
from wight.reports.page import page
from wight.reports.reading import OneExperiment
from wight.reports.sample import Sample, read_sample
from wight.types import Findings

__all__ = ["BadResults", "findings", "read_results", "report"]

File = str | PathLike[str]


def report(*files: File, labels: Sequence[str] | None = None) -> str:
    """One self-contained HTML page. Each further file is compared with the first.

    Raises `BadResults`, `OSError`, or `ImportError` for Parquet without pyarrow.
    """
    samples = read_samples(files, labels)
    return page(findings_of(samples), samples)


def findings(*files: File, labels: Sequence[str] | None = None) -> Findings:
    """The figures of the page that `report` makes, as JSON data. Raises as `report` does."""
    return findings_of(read_samples(files, labels))


def read_results(*files: File) -> list[Row]:
    """The games of one experiment, or of its shards, as flat rows that have the same columns from every format.

    Raises as `report` does.
    """
    experiment = OneExperiment()
    rows = [row_of(line) for file in files for line in experiment.read(Path(file))]
    blank = dict.fromkeys(name for row in rows for name in row)
    return [blank | row for row in rows]


def read_samples(files: Sequence[File], labels: Sequence[str] | None) -> list[Sample]:
    paths = [Path(file) for file in files]
    if not paths:
        raise BadResults("A report needs a file of results.")
    if labels is None:
        labels = [path.name for path in paths]
        if len(set(labels)) < len(labels):
            labels = [str(path) for path in paths]
    if len(labels) != len(paths):
        raise BadResults(f"There must be a label for each of the {len(paths)} files, not {len(labels)}.")
    return [read_sample(path, label) for path, label in zip(paths, labels, strict=True)]
