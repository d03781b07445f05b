"""Files of results as people, spreadsheets and pandas save them."""

import csv
import io
import json
import re

import pandas
import pyarrow.parquet
import pytest

from wight import BadResults, findings, read_results
from wight.batches.files import results_file

BOTS = ["zoë.py:Bot", "greedy"]
EXPERIMENT = {"seed": 7, "options": ["no_skip_towns", "re_enter_hexes"], "start": {"at": 3, "digest": "k12e4"}}
EXPERIMENT["house_rules"] = {"trains": {"3+2": {"price": 280}}, "privates": {"BHC": {"value": 35}}}


def line(index):
    known = {"index": index, "bots": BOTS[:: (-1) ** index], "revision": 2, **EXPERIMENT}
    if index == 2:
        return known | {"error": 'It offered £5, "or; so".\nNo.', "forfeit": 1, "commands": 4}
    item = {"seat": index % 3 % 2, "order": 1, "price": 200 + index}
    measures = {"auction": {"C&N": item}, "corporations": {"NGStL": {"founder": None if index else 0}}}
    measures |= {"share": [0.125, 1.125, 1234.5][index % 3], "won": index > 3, "text": "3+2" if index else None}
    played = {"scores": [7000 + 1000 * (index % 4), 8000 + index], "reason": "bank", "commands": 990 + 3 * index}
    return known | played | {"opening_key": f"ka{index}", "final_key": f"kb{index}", "measures": measures}


def write(path, lines, keep=False):
    file = results_file(path)
    earlier = list(file.read()) if keep else []
    file.open(keep)
    for each in lines:
        file.add(each)
    file.close()
    return earlier


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    for kind in ("csv", "jsonl", "parquet"):
        write(folder / f"plain.{kind}", map(line, range(8)))
    return {path.suffix[1:]: path for path in folder.iterdir()}


def found(path):
    return findings(path, labels=["a"])


def table(change=lambda rows: rows, cell=lambda text: text, **dialect):
    def save(text):
        rows = [list(map(cell, row)) for row in csv.reader(io.StringIO(text, newline=""))]
        csv.writer(written := io.StringIO(), **dialect).writerows(change(rows))
        return written.getvalue()

    return save


def numbers(spec, marks=",."):
    def cell(text):
        is_number = re.fullmatch(r"[\d.]+", text)
        return format(float(text), spec).translate(str.maketrans(",.", marks)) if is_number else text

    return cell


def headings(change):
    return table(lambda rows: [map(change, rows[0]), *rows[1:]])


def one_cell(row):
    csv.writer(written := io.StringIO()).writerow(row)
    return written.getvalue().rstrip()


def frame(text, **options):
    return pandas.read_csv(io.StringIO(text), **options)


def lines_frame(text):
    return pandas.read_json(io.StringIO(text), lines=True)


def each_value(change):
    return lambda text: "".join(change(json.loads(each)) + "\n" for each in text.splitlines())


EITHER = {
    "no final newline": str.rstrip,
    "blank lines": lambda text: f"\n{text}\n \n\n",
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "big-endian UTF-16": lambda text: f"\ufeff{text.rstrip()}".encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}
CSV = EITHER | {
    "Unix line ends": table(lineterminator="\n"),
    "old Mac line ends": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "moved columns": table(lambda rows: [row[::-1] for row in rows]),
    "sorted rows": table(lambda rows: rows[:1] + sorted(rows[1:], key=lambda row: row[5], reverse=True)),
    "tabs": table(delimiter="\t"),
    "semicolons": table(delimiter=";"),
    "decimal commas": table(cell=numbers("g", ".,"), delimiter=";"),
    "decimal commas in quotes": table(cell=numbers("g", ".,")),
    "12.0": table(cell=numbers("")),
    "12.000": table(cell=numbers(".3f")),
    "12,000 for twelve": table(cell=numbers(".3f", ".,"), delimiter=";"),
    "thousands commas": table(cell=numbers(",g")),
    "thousands points": table(cell=numbers(",g", ".,"), delimiter=";"),
    "thousands spaces": table(cell=numbers(",g", "\xa0,"), delimiter=";"),
    "exponents": table(cell=numbers(".4E")),
    "capitals": table(cell=lambda text: text.upper() if text in ("bank", "true", "false") else text),
    "spaces after commas": table(cell=lambda text: f" {text}" if text.isalnum() else text),
    "headings in capitals": headings(lambda name: name if name[9:] in ("share", "won", "text") else name.upper()),
    "headings in lower case": headings(str.lower),
    "R": table(lambda rows: [[name.replace("&", ".") for name in rows[0]], *rows[1:]], lambda text: text or "NA"),
    "a title": lambda text: f"sep=,\nMy games, by index\n\n{text}",
    "added and empty columns": table(lambda rows: [["notes", *row, "", ""] for row in rows] + [[""] * 5]),
    "each row in one cell": lambda text: table(lambda rows: [[one_cell(row)] for row in rows], delimiter=";")(text),
    "no empty cells at the ends": lambda text: re.sub(",+\r\n", "\r\n", text),
    "two files joined": table(lambda rows: rows[:4] + [row[::-1] for row in rows[:1] + rows[4:]]),
    "pandas": lambda text: frame(text).to_csv(),
    "pandas, sorted": lambda text: frame(text).sort_values("scores.1").reset_index().to_csv(sep=";", decimal=","),
    "pandas, as JSON Lines": lambda text: frame(text).to_json(orient="records", lines=True),
}
JSON_LINES = EITHER | {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "sorted keys": each_value(lambda value: json.dumps(value, sort_keys=True, ensure_ascii=False)),
    "keys in capitals": each_value(lambda value: json.dumps({key.upper(): each for key, each in value.items()})),
    "indented": each_value(lambda value: json.dumps(value, indent=2)),
    "12.0": lambda text: re.sub(r"(?<=[ \[])(\d+)(?=[,\]}])", r"\1.0", text),
    "reversed": lambda text: "".join(text.splitlines(keepends=True)[::-1]),
    "pandas": lambda text: lines_frame(text).to_json(orient="records", lines=True),
    "pandas, as one list": lambda text: lines_frame(text).to_json(orient="records", indent=1),
    "pandas, as CSV": lambda text: lines_frame(text).to_csv(),
    "pandas, normalised": lambda text: pandas.json_normalize(list(map(json.loads, text.splitlines()))).to_csv(),
}
WAYS = {"csv": CSV, "jsonl": JSON_LINES}


def saved(plain, kind, way, path):
    data = WAYS[kind][way](plain[kind].read_bytes().decode())
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


@pytest.mark.parametrize(("kind", "way"), [(kind, way) for kind, ways in WAYS.items() for way in ways])
def test_a_saved_file_gives_the_same_report(plain, tmp_path, kind, way):
    assert found(saved(plain, kind, way, tmp_path / "saved.txt")) == found(plain["jsonl"])


@pytest.mark.parametrize(
    ("kind", "way"),
    [("csv", way) for way in ("UTF-16", "decimal commas", "moved columns", "blank lines", "added and empty columns")]
    + [("jsonl", way) for way in ("UTF-16", "no final newline", "pandas", "pandas, as one list")],
)
def test_a_saved_file_can_be_continued(plain, tmp_path, kind, way):
    path = saved(plain, kind, way, tmp_path / f"saved.{kind}")
    earlier = write(path, [line(8), line(9) | {"measures": {"new": 1}}], keep=True)
    assert [{key: each[key] for key in EXPERIMENT} for each in earlier] == [EXPERIMENT] * 8
    write(whole := tmp_path / "whole.jsonl", [*map(line, range(9)), line(9) | {"measures": {"new": 1}}])
    assert found(path) == found(whole)
    assert ("notes" in path.read_text(encoding="utf-8")) == (way == "added and empty columns")


def test_every_format_has_the_same_columns_and_one_for_the_winner(plain):
    rows = read_results(plain["jsonl"])
    assert read_results(plain["csv"]) == read_results(plain["parquet"]) == rows
    assert list(pandas.read_csv(plain["csv"])) == list(pandas.read_parquet(plain["parquet"])) == list(rows[0])
    assert [(row["winner"], row["winning_bot"]) for row in rows[:4]] == [
        (1, "greedy"),
        (1, BOTS[0]),
        (0, BOTS[0]),
        (0, "greedy"),
    ]


def test_shards_join_though_a_measure_is_null_throughout_one(tmp_path):
    paths = [tmp_path / f"{index}.parquet" for index in range(2)]
    values = {"text": "a", "number": 0.5, "truth": True, "phases": {"9": 12}}
    write(paths[0], [line(0) | {"measures": dict.fromkeys(values) | {"phases": {"9": None}}}])
    write(paths[1], [line(1) | {"measures": values}])
    joined = pyarrow.concat_tables(map(pyarrow.parquet.read_table, paths), promote_options="default")
    assert joined.to_pylist() == read_results(*paths)
    assert str(pyarrow.parquet.read_schema(paths[0]).field("measures.phases.9").type) == "int64"


@pytest.mark.parametrize("kind", ["csv", "jsonl"])
def test_a_torn_last_line_is_left_out_and_the_report_says_so(plain, tmp_path, kind):
    (path := tmp_path / f"torn.{kind}").write_bytes(plain[kind].read_bytes()[:-30])
    (file,) = found(path)["files"]
    assert (file["games"], "Its last line is cut short, and is left out." in file["notes"]) == (7, True)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda text: text.replace("8001", "#REF!"), "Line 3 .*`scores.1` is '#REF!', not a whole number"),
        (lambda text: text.replace("8001", ""), "Line 3 .*no `scores.1`, and no `error`"),
        (lambda text: text.replace("8001", "8,001"), r"Line 3 .* cells under \d+ headings"),
        (lambda text: text.replace("8001", '"8001'), "Line 3 .*not CSV"),
        (lambda text: re.sub("01,bank.*", "", text, count=1), r"Line 3 .* 6 cells under"),
        (lambda text: text.replace("bank", "bank.", 1), "`reason` is 'bank.'"),
        (lambda text: text + "Total,,,,99,,,\n", "Line 11 .*`index` is 'Total'"),
        (lambda text: text.replace("commands", "Scores.0", 1), "2 columns called `scores.0`"),
        (lambda text: text.replace("index", "game", 1), "columns `index` and `bots.0`"),
    ],
)
def test_a_spoilt_table_is_refused_with_the_cause(plain, tmp_path, change, why):
    (path := tmp_path / "spoilt.csv").write_bytes(change(plain["csv"].read_bytes().decode()).encode())
    with pytest.raises(BadResults, match=why):
        findings(path)
