import re

import pytest

from tests.bots.test_docs import ROOT, run
from wight.measures import BUILT_IN

PAGE = (ROOT / "docs" / "research.md").read_text(encoding="utf-8")


def examples(language):
    found = re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)
    return [re.sub(r"(games[ =])\d+", r"\g<1>3", example) for example in found]


def test_the_three_questions_get_their_answers(tmp_path):
    run(tmp_path, "".join(examples("sh")[:3]))
    assert "Seat 2" in (tmp_path / "seats.html").read_text()
    assert "the first pick" in (tmp_path / "openings.html").read_text()
    assert "What changed from standard.csv" in (tmp_path / "change.html").read_text()


@pytest.mark.slow
def test_the_other_examples_run(tmp_path):
    for name, example in zip(("mine.py", "ladder.py"), examples("python"), strict=True):
        (tmp_path / name).write_text(example)
    printed = run(tmp_path, "".join(examples("sh")[3:]) + "python ladder.py; wight report mine.parquet")
    assert re.search(r"(?m)^PlannerBot:steps=100 [\d.]+ \[", printed)
    assert "Elo ratings" in (tmp_path / "ladder.html").read_text()
    assert "Mean of tiles" in (tmp_path / "report.html").read_text()


def test_the_page_has_every_measure():
    assert [name for name in BUILT_IN if f"| `{name}` |" not in PAGE] == []
