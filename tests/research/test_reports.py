import json
import re
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from wight import BadResults, findings, report
from wight.batches import Results
from wight.batches.seating import seated
from wight_cli.main import main

FIXTURES = Path(__file__).parents[1] / "fixtures" / "results"
BOTS = ["<script>a</script>", "b"]


def results(path, seed, longer=0, measured=True):
    """Seat 0 wins four games in five. One game fails."""
    rng = Random(seed)
    with Results(BOTS, 0, path) as file:
        for index in range(100):
            line = {"index": index, "bots": BOTS[:: (-1) ** index], "revision": 2, "reason": "bank"}
            line |= {"scores": [1, 2 * (index % 5 == 0)], "commands": round(rng.gauss(700 + longer, 50))}
            measures = {"<i>": "<u>", "noise": [rng.random()] * 9}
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
    assert "Seat 0 80.0% 71.1% to 86.7%, n&nbsp;=&nbsp;100 above even" in words(page)


def test_a_file_without_measures_gets_all_but_the_openings(tmp_path):
    text = words(report(results(tmp_path / "a.jsonl", 1, measured=False)))
    assert all(part in text for part in ("--measure auction", "by seat", "bank 100.0%", "failed by no seat"))


def test_a_comparison_tells_a_change_from_chance(tmp_path):
    before = results(tmp_path / "a.jsonl", 1)
    assert "Nothing: the games are the same" in report(before, before)
    assert "None of 10 comparisons is more than chance" in report(before, results(tmp_path / "b.jsonl", 2))
    text = words(report(before, results(tmp_path / "c.jsonl", 2, longer=60)))
    assert re.search(r"1 of 10 comparisons is more than chance.* p Mean length: Commands .* 9 that may be chance", text)


def made(path, count=100, first=0, **changed):
    """Games between two copies of a bot, in which seat 0 wins half. `changed` has a value or a function by key."""
    with path.open("a") as file:
        for index in range(first, first + count):
            line = {"index": index, "bots": ["a", "a"], "revision": 2, "seed": 0, "options": [], "house_rules": {}}
            line |= {
                "scores": [1000 * (index % 2), 1 + index],
                "reason": "nationalisation",
                "commands": 500 + index % 7,
            }
            line |= {"opening_key": f"ka{index}", "final_key": f"kb{index}"}
            line |= {key: value(index) if callable(value) else value for key, value in changed.items()}
            print(json.dumps({key: value for key, value in line.items() if value is not None}), file=file)
    return path


def figures(found, topic):
    return {each["name"]: each for each in found["figures"] if each["topic"] == topic}


def test_json_has_the_pages_figures_and_writes_no_page_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [made(tmp_path / "a.jsonl"), made(tmp_path / "b.jsonl", commands=lambda index: 520 + index % 5)]
    found = json.loads(CliRunner().invoke(main, ["report", "a.jsonl", "b.jsonl", "--json"]).stdout)
    (change,) = found["changes"]
    assert (found, sorted(tmp_path.iterdir())) == (findings(*files), files)
    assert [change[key] for key in ("name", "difference", "significant", "paired")] == ["Commands", 19.05, True, True]
    assert change["interval"][0] < 19.05 < change["interval"][1] < 20 and change["p_value"] < 1e-20


def test_forty_more_games_without_a_rare_ending_are_no_change(tmp_path):
    many = made(tmp_path / "a.jsonl", 600, reason=lambda index: "bank" if index < 44 else "nationalisation")
    changes = findings(many, made(tmp_path / "b.jsonl", 40, 600))["changes"]
    (bank,) = [each for each in changes if each["name"] == "bank"]
    assert (round(bank["p_value"], 2), bank["significant"], bank["paired"]) == (0.1, False, False)


def test_a_bot_has_no_win_rate_against_itself_and_what_never_varies_is_not_plotted(tmp_path):
    path = made(tmp_path / "a.jsonl", measures={"auction": {"BHC": {"price": 30}}})
    assert "bots" not in findings(path)["topics"]
    assert "Price in the auction, in pounds The same in every game: BHC 30." in words(report(path))


def taken(**items):
    def measures(index):
        return {"auction": {item: dict(zip(("seat", "order"), of(index), strict=True)) for item, of in items.items()}}

    return measures


def test_an_item_that_was_always_left_to_last_gets_no_verdict_and_does_not_head_the_list(tmp_path):
    def winner(index):
        return 1 - index % 2

    measures = taken(
        BHC=lambda index: (winner(index), 6),
        YHC=lambda index: (winner(index) ^ (index % 5 == 0), 2 + index % 3),
        CMH=lambda index: (winner(index) ^ (index % 5 > 0), 2 + (index + 1) % 3),
        IOW=lambda index: (index // 2 % 2, 2 + (index + 2) % 3),
        RPSC=lambda index: (winner(index) ^ (index % 4 == 0), 2 + index % 4),
    )
    items = figures(findings(path := made(tmp_path / "a.jsonl", measures=measures)), "items")
    assert {name: (each["significant"], each["confounded_with"]) for name, each in items.items()} == {
        "BHC": (False, ["taking the last item left, as in 100% of games"]),
        "CMH": (False, ["leaving the YHC to the opponent, as in 100% of games"]),
        "IOW": (False, []),
        "RPSC": (True, []),
        "YHC": (False, ["leaving the CMH to the opponent, as in 100% of games"]),
    }
    assert re.search(
        "RPSC 75.0%.* above even IOW .* BHC 100.0%.* Cannot be told apart from taking", words(report(path))
    )


def test_an_item_that_the_stronger_bot_favours_gets_no_verdict(tmp_path):
    measures = taken(IOW=lambda index: (index % 2 ^ (index % 5 > 0), 2 + index % 3))
    path = made(tmp_path / "a.jsonl", bots=lambda index: ["a", "b"][:: (-1) ** index], measures=measures)
    item = figures(findings(path), "items")["IOW"]
    assert (item["value"], item["significant"]) == (0.8, False)
    assert "the bots that had it, which alone would give 80%" in item["confounded_with"]


@pytest.mark.parametrize(
    ("changed", "why"),
    [
        ({"first": 0}, "has game 0 of seed 0 twice"),
        ({"house_rules": {"bank": 9000}}, "game 100 has house rules bank=9000, not none"),
        ({"options": ["original_game"], "seed": 1}, "game 100 has options original_game, not none"),
        ({"start": {"at": 3, "digest": "k1"}}, "has start after command 3"),
        ({"revision": 1}, "rules revision 1, not 2"),
        ({"bots": ["a", "b"]}, "the bots a and b, not a and a"),
        ({"bots": ["a"] * 3, "scores": [1, 2, 3]}, "3 players, not 2"),
    ],
)
def test_a_file_that_mixes_experiments_or_repeats_games_is_refused(tmp_path, changed, why):
    with pytest.raises(BadResults, match=re.escape(why)):
        findings(made(made(tmp_path / "a.jsonl"), **{"first": 100} | changed))


def test_a_file_whose_tables_differ_must_be_of_one_tournament(tmp_path):
    for count in (3, 60):
        path = made(tmp_path / f"{count}.jsonl", count, bots=lambda index: seated("abcdef", index, 2))
        assert sorted(findings(path)["files"][0]["ratings"]) == list("abcdef"[: count + 1])
    joined = made(tmp_path / "a.jsonl", bots=lambda index: seated(["a", "b" if index < 50 else "c"], index))
    with pytest.raises(BadResults, match="the bots a and b, and also a and c"):
        findings(joined)


def test_games_of_two_seeds_belong_together(tmp_path):
    (file,) = findings(made(made(tmp_path / "a.jsonl"), seed=1, final_key="k", opening_key=str))["files"]
    assert (file["seeds"], file["distinct_games"], file["notes"]) == ([0, 1], 200, [])


def test_a_comparison_says_what_differs(tmp_path):
    files = made(tmp_path / "a.jsonl"), made(tmp_path / "b.jsonl", bots=["b", "b"], house_rules={"bank": 9000}, seed=2)
    expected = ["the bots b and b, not a and a", "house rules bank=9000, not none", "seed 2, not 0"]
    assert [file["differences"] for file in findings(*files)["files"]] == [[], expected]
    assert "cannot tell which of those made a change" in report(*files)


@pytest.mark.parametrize("kind", ["jsonl", "csv", "parquet"])
def test_results_of_version_1_open_with_their_forfeits_and_openings(kind):
    found = findings(FIXTURES / f"results-version-1.{kind}")
    assert [found["files"][0][key] for key in ("games", "forfeits", "distinct_openings", "seeds")] == [6, 3, 3, None]
    assert figures(found, "bots")["greedy"]["value"] == 1


def test_an_older_file_that_was_joined_to_itself_is_refused(tmp_path):
    (path := tmp_path / "a.csv").write_bytes((FIXTURES / "results-version-1.csv").read_bytes() * 2)
    with pytest.raises(BadResults, match="twice"):
        findings(path)


def test_a_bots_name_in_another_case_is_the_same_bot_unless_the_two_meet(tmp_path):
    typed = made(tmp_path / "a.jsonl", bots=lambda index: ["Greedy" if index == 5 else "greedy", "random"])
    rivals = made(tmp_path / "b.jsonl", bots=["Greedy", "greedy"])
    assert [file["bots"] for file in findings(typed, rivals)["files"]] == [["greedy", "random"], ["Greedy", "greedy"]]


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
