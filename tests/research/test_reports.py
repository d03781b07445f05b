import re
from html.parser import HTMLParser
from random import Random

import pytest
from click.testing import CliRunner

from wight import report
from wight.batches import Results
from wight.reports.inference import beyond_chance, change, estimate
from wight.reports.sample import Series
from wight_cli.main import main

BOTS = ["<script>a</script>", "b"]


def results(path, seed, longer=0, measured=True):
    """Seat 0 takes the IOW and wins four games in five. One game fails."""
    rng = Random(seed)
    with Results(BOTS, 0, path) as file:
        for index in range(100):
            line = {"index": index, "bots": BOTS[:: (-1) ** index], "revision": 2, "reason": "bank"}
            line |= {"scores": [1, 2 * (index % 5 == 0)], "commands": round(rng.gauss(700 + longer, 50))}
            measures = {"auction": {"IOW": {"seat": 0, "order": 1}}, "<i>": "<u>", "noise": [rng.random()] * 9}
            file.add(line | ({"measures": measures} if measured else {}))
        file.add({"index": 100, "bots": BOTS, "revision": 2, "error": "<img>"})
    return path


def words(page):
    return " ".join(re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", page).split())


def test_every_format_gives_the_same_page_which_stands_alone_and_keeps_text_as_text(tmp_path):
    (page,) = {report(results(tmp_path / f"a.{kind}", 1), labels=["<a>"]) for kind in ("jsonl", "csv", "parquet")}
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.feed(page)
    assert "svg" in tags and not tags & {"script", "i", "u", "a", "img", "link", "src", "href"}
    for row in ("Seat 0", "IOW"):
        assert f"{row} 80.0% 71.1% to 86.7%, n&nbsp;=&nbsp;100 above even" in words(page)


def test_a_file_without_measures_gets_all_but_the_openings(tmp_path):
    text = words(report(results(tmp_path / "a.jsonl", 1, measured=False)))
    assert all(part in text for part in ("--measure auction", "by seat", "bank 100.0%", "Failed games are left out"))


def test_a_comparison_tells_a_change_from_chance(tmp_path):
    before = results(tmp_path / "a.jsonl", 1)
    assert "Nothing: the games are the same" in report(before, before)
    assert "None of 10 comparisons is more than chance" in report(before, results(tmp_path / "b.jsonl", 2))
    text = words(report(before, results(tmp_path / "c.jsonl", 2, longer=60)))
    assert re.search(r"1 of 10 comparisons is more than chance.* p Mean length: Commands .* 9 that may be chance", text)


def test_a_mean_has_students_interval():
    assert estimate(Series(enumerate(range(10))), False) == pytest.approx((4.5, 2.334, 6.666), abs=0.005)


def test_paired_wins_get_mcnemars_test():
    before = Series(enumerate([1] * 5 + [0] * 15 + [1] * 80))
    after = Series(enumerate([0] * 5 + [1] * 15 + [1] * 80))
    difference, p_value = change(before, after, True)
    assert (difference.value, p_value) == pytest.approx((0.1, 0.02535), abs=1e-5)


@pytest.mark.parametrize("shared_luck", [0, 5])
def test_chance_passes_for_a_change_once_in_twenty_whether_or_not_games_share_their_luck(shared_luck):
    rng, flukes, misses = Random(1), 0, 0
    for _ in range(600):
        luck = [rng.gauss(0, shared_luck) for _ in range(40)]
        before, after = (Series(enumerate(each + rng.gauss(0, 1) for each in luck)) for _ in range(2))
        difference, p_value = change(before, after, False)
        flukes, misses = flukes + (p_value < 0.05), misses + (not difference.low < 0 < difference.high)
    assert 15 < flukes < 45 and 15 < misses < 45


def test_holms_method_stops_at_the_first_that_fails():
    assert beyond_chance({"a": 0.012, "b": 0.016, "c": 0.03, "d": 0.04}) == {"a", "b"}


@pytest.mark.parametrize(
    ("text", "arguments", "why"),
    [
        ("", ["a.jsonl"], "no finished game"),
        ("[1]\n", ["a.jsonl"], "Line 1 of a.jsonl"),
        ('{"index": 0, "bots": "ab", "scores": [1, 2], "reason": "", "commands": 1}\n', ["a.jsonl"], "Line 1"),
        ("", ["gone.csv"], "gone.csv: No such file"),
        ("", ["gone.parquet"], "gone.parquet: No such file"),
        ("", ["good.csv", "--out", "a.jsonl"], "is for results"),
        ("", ["good.csv", "--label", "a", "--label", "b"], "a label for each"),
    ],
)
def test_a_mistake_gets_a_plain_message(tmp_path, monkeypatch, text, arguments, why):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jsonl").write_text(text)
    results(tmp_path / "good.csv", 1)
    result = CliRunner().invoke(main, ["report", *arguments])
    assert (result.exit_code, why in result.output, (tmp_path / "a.jsonl").read_text()) == (1, True, text)
