"""Files of results. The ending of a file's name picks its format: `.csv`, `.parquet`, or else JSON Lines."""

from pathlib import Path

from wight.batches.files.csv_file import CsvFile
from wight.batches.files.lines_file import BadLine, LinesFile
from wight.batches.files.parquet_file import ParquetFile

__all__ = ["BadLine", "LinesFile", "results_file"]


def results_file(path: Path) -> LinesFile:
    """Raises `ImportError` for Parquet without the extra `lab`."""
    return {".csv": CsvFile, ".parquet": ParquetFile}.get(path.suffix.lower(), LinesFile)(path)
