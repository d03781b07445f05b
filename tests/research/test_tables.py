"""Results as CSV and Parquet."""

import csv
import sys
import tracemalloc

import pyarrow.parquet
import pytest

from wight import CannotResume
from wight.batches import Results
from wight.batches.files import parquet_file, results_file
from wight.batches.files.rows import row_of

BOTS = ["=a", "b"]
TEXTS = ["=1+1", " +x", "-1", "@x", "\tx", "007", "1/2", "TRUE", "'", "", 'a,"b"\r\nc', "3+2", "£"]
EVERY_FORMAT = pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.parquet"])


def line(index):
    known = {"index": index, "bots": BOTS[:: (-1) ** index], "revision": 2}
    if not index:
        return known | {"error": "No.\nNever."}
    measures = {"text": TEXTS[index % len(TEXTS)], "more": {str(index % 5): [-index, 0.5, True]}}
    return known | {"scores": [2, 1], "reason": "bank", "commands": 9, "measures": measures}


def write(path, first, stop, **options):
    with Results(BOTS, first, path, **options) as results:
        for index in range(results.next_index, stop):
            results.add(line(index))
    return results.summary.as_dict()["games"]


def filled(lines):
    return [{name: cell for name, cell in row_of(each).items() if cell is not None} for each in lines]


@EVERY_FORMAT
def test_a_resumed_file_has_every_game_with_columns_that_came_late(tmp_path, name):
    path = tmp_path / name
    assert [write(path, 0, 2), write(path, 2, 4), write(path, 0, 15, resume=True)] == [2, 4, 15]
    assert filled(results_file(path).read()) == filled(map(line, range(15)))
    with pytest.raises(CannotResume, match="must be 15"):
        write(path, 9, 10)
    assert (write(path, 0, 0, overwrite=True), write(path, 0, 15, resume=True), write(path, 0, 1, overwrite=True)) == (
        0,
        15,
        1,
    )
    assert (filled(results_file(path).read()), list(tmp_path.iterdir())) == (filled([line(0)]), [path])


@EVERY_FORMAT
def test_a_file_of_another_kind_is_left_alone(tmp_path, name):
    (path := tmp_path / name).write_text("notes\n")
    with pytest.raises(CannotResume):
        write(path, 1, 2)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("notes\n", [path])


def test_text_in_csv_stays_text_and_numbers_stay_numbers(tmp_path):
    write(tmp_path / "out.csv", 13, 26)
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["measures.text"] for row in rows] == [f"'{text}" for text in TEXTS[:10]] + TEXTS[10:]
    assert (rows[0]["bots.1"], rows[0]["measures.more.3.0"]) == ("'=a", "-13")


@pytest.mark.parametrize("torn", [1, 22, 30])
def test_a_torn_row_is_played_again(tmp_path, torn):
    write(path := tmp_path / "out.csv", 0, 11)
    whole = path.read_bytes()
    path.write_bytes(whole[:-torn])
    assert (write(path, 10, 11), path.read_bytes()) == (11, whole)


def test_parquet_has_typed_columns_and_survives_a_kill(tmp_path):
    killed = Results(BOTS, 0, path := tmp_path / "out.parquet")
    killed.add(line(0))
    killed._file._file.close()
    assert write(path, 0, 3, resume=True) == 3
    types = {field.name: str(field.type) for field in pyarrow.parquet.read_schema(path)}
    names = ("scores.0", "error", "measures.more.1.1", "measures.more.1.2")
    assert [types[name] for name in names] == ["int64", "string", "double", "bool"]


def test_parquet_without_its_extra_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(ImportError, match=r"\[lab\]"):
        write(tmp_path / "out.parquet", 0, 1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_writing_a_table_takes_no_memory_for_each_game(tmp_path, monkeypatch, name):
    monkeypatch.setattr(parquet_file, "CELLS_AT_ONCE", 10_000)
    peaks = []
    for games in (1_000, 5_000):
        tracemalloc.start()
        (file := results_file(tmp_path / name)).open(keep=False)
        for index in range(games):
            file.add(line(index))
        file.close()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
