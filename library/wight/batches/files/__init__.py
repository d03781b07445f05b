"""Files of results. They are written in the format that their name ends in: `.csv`, `.parquet`, or else JSON Lines."""

from pathlib import Path

from wight.batches.files.csv_file import CsvFile
from wight.batches.files.lines_file import BadResults, LinesFile, text_of
from wight.batches.files.parquet_file import ParquetFile

__all__ = ["BadResults", "LinesFile", "results_file", "saved_file"]


def results_file(path: Path) -> LinesFile:
    """To write or to continue. Raises `ImportError` for Parquet without the extra `lab`."""
    formats: dict[str, type[LinesFile]] = {".csv": CsvFile, ".parquet": ParquetFile}
    return formats.get(path.suffix.lower(), LinesFile)(path)


def saved_file(path: Path) -> LinesFile:
    """Only to read. It may have been saved under any name, or come through a pipe. Raises as `LinesFile.read` does."""
    if path.suffix.lower() == ".parquet":
        return ParquetFile(path)
    text = text_of(path, path.read_bytes())
    return (LinesFile if text.lstrip().startswith(("{", "[")) else CsvFile)(path, text)
