"""Files that are easily taken for something else."""

import json
import lzma
from dataclasses import replace

import pytest

from tests.files.samples import read, recorded, refusal, scores
from tests.recordings import FIXTURES
from wight import OPTIONS, GameFile, GameFileError, components, load_game, read_game, write_game
from wight_engine.options import choose_rules

FILES = FIXTURES / "files"


@pytest.mark.parametrize("name", ["site-notes-0002", "site-notes-0006"])
def test_an_export_with_the_sites_notes_gives_the_sites_result(name):
    path = FILES / f"{name}.json.xz"
    document = json.loads(lzma.decompress(path.read_bytes()))
    assert any(action["type"] == "log" for action in document["actions"])
    assert scores(load_game(path)) == {p["name"]: document["result"][str(p["id"])] for p in document["players"]}


def test_the_apis_answer_is_refused_with_the_way_to_the_file():
    error = refusal((FILES / "saved-answer.json").read_bytes())
    assert error.code == "unsupported_format"
    assert "the API's answer" in error.message
    assert "/export" in error.message


@pytest.mark.parametrize("others", [{}, {"options": []}, {"team": "Ryde", "moves": ["e4"]}])
@pytest.mark.parametrize("wrap", [dict, lambda document: [document]])
def test_an_object_with_players_is_not_an_empty_game(others, wrap):
    error = refusal(wrap({"players": ["Ann", "Bob"], **others}))
    assert (error.code, "no moves" in error.message) == ("unsupported_format", True)


def test_text_after_an_export_is_pointed_at():
    message = refusal((FILES / "export-then-text.json").read_bytes()).message
    assert message == "There is text after the JSON, at line 3, column 1: 'See you on Thursday'. Remove it."


@pytest.mark.parametrize("text", [b"2 more to go", b"[sent by phone]", b"{sic", b"}", b'"', "café".encode(), b"\x1a"])
def test_any_text_after_a_game_is_called_that(text):
    data = json.dumps(json.loads(write_game(recorded("worked-example", 2)))).encode()
    assert f"text after the JSON, at line 1, column {len(data) + 2}" in refusal(data + b" " + text).message


@pytest.mark.parametrize(("named", "revision"), [({}, 1), ({"revision": "a1b2c3"}, 1), ({"revision": 2}, 2)])
def test_a_recording_is_played_under_the_revision_that_it_names(named, revision):
    lines = [{"players": ["Ann", "Bob"], **named}, {"command": {"type": "pass"}}]
    assert read_game("\n".join(map(json.dumps, lines)).encode()).revision == revision


def test_an_option_that_is_set_to_false_is_off_in_files_and_components():
    options = {"two_player_map": False, "site_rules": False, "last_two_run": True}
    file = GameFile(["Ann", "Bob"], options)
    assert read_game(write_game(file)).options == ("last_two_run",)
    assert components(options) == components(["last_two_run"])
    with pytest.raises(GameFileError, match="only a game with the option site_rules"):
        write_game(file, "18xx")


@pytest.mark.parametrize("file_format", ["wight", "18xx"])
def test_one_option_given_as_text_is_not_read_letter_by_letter(file_format):
    with pytest.raises(ValueError, match="must be a list of names"):
        write_game(GameFile(["Ann", "Bob"], "site_rules"), file_format)


@pytest.mark.parametrize("file_format", ["wight", "18xx"])
def test_numpys_integers_are_written_as_whole_numbers(file_format):
    number = pytest.importorskip("numpy").int64
    file = GameFile(["Ann", "Bob"], ["site_rules"], number(2), [{"type": "bid", "amount": number(5)}])
    assert read_game(write_game(file, file_format)).commands == [{"type": "bid", "amount": 5}]


def site_file(name):
    return json.loads((FILES / f"site-{name}.json").read_bytes())


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({}, "has archived this game"),
        ({"status": "finished"}, "lacks its moves"),
        ({"status": "active", "result": {}, "loaded": False}, "lacks its moves"),
    ],
)
def test_an_export_without_its_moves_is_not_a_new_game(members, words):
    assert words in refusal(site_file("archived") | members).message


def test_an_export_of_a_game_that_has_just_begun_is_a_new_game():
    assert read(site_file("archived") | {"status": "active", "result": {}}).commands == []


def test_an_exchange_out_of_turn_is_called_that():
    assert "Ben exchanges CMH in Cleo's turn" in refusal(site_file("exchange-out-of-turn")).message


def test_a_long_name_is_shortened_with_a_note():
    file = read(site_file("long-name"))
    view = file.play().view()
    assert file.players == ("Wilhelmina of the Thursday Night Train…", "Ben", "Cleo")
    assert ([player["value"] for player in view["players"].values()], view["to_act"]["player"]) == (
        [596, 596, 670],
        "Cleo",
    )
    assert len(file.notes) == 1 and file.players[0] in file.notes[0]


def test_long_names_that_begin_alike_stay_apart():
    document = site_file("long-name")
    for player in document["players"]:
        player["name"] = "W" * 50 + player["name"]
    assert [name[-3:] for name in read(document).players] == ["WW…", "… 2", "… 3"]


@pytest.mark.parametrize("option", sorted(OPTIONS.keys() - {"site_rules"}))
def test_an_export_names_only_rules_that_the_site_has_and_comes_back_under_the_same_rules(option):
    file = GameFile(("Ada", "Ben"), (option, "site_rules"), 1)
    data = write_game(file, "18xx")
    named = json.loads(data)["settings"]["optional_rules"]
    assert named == ([] if option in ("last_two_run", "solvent_restart") else [option])
    there, back = (replace(choose_rules(each.options, 1), options=()) for each in (file, read_game(data)))
    assert there == back
