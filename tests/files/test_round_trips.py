import json

import pytest

from tests.files.samples import OWN_EXPORTS, export, export_bytes, recorded, scores, story, with_the_full_set
from tests.recordings import FIXTURES, RECORDED, recording, recording_path
from wight import GameFile, GameFileError, load_game, read_game, write_game
from wight.files.site.history import standing_moves

EXPORTS = with_the_full_set(OWN_EXPORTS, "exports")
RECORDINGS = with_the_full_set([path.name.partition(".")[0] for path in RECORDED], "recorded")


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_imports_to_its_scores_and_again_after_an_export_in_each_format(name):
    site = export(name)
    expected = {player["name"]: site["result"][str(player["id"])] for player in site["players"]}
    imported = read_game(export_bytes(name))
    assert scores(imported) == expected
    assert story(imported) == story(recorded(name))
    assert scores(read_game(write_game(imported, "wight"))) == expected
    assert scores(read_game(write_game(imported, "18xx"))) == expected


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_recording_comes_back_from_each_format(name):
    file = load_game(recording_path(name))
    assert file == recorded(name)
    assert read_game(write_game(file)) == file
    back = read_game(write_game(file, "18xx"))
    assert (back.players, back.options, story(back)) == (file.players, file.options, story(file))


def essentials(document):
    """What the site reads of each move, with players by name and routes the same way round."""
    names = {player["id"]: player["name"] for player in document["players"]}
    kept = (
        "type entity_type company corporation price share_price shares percent hex tile rotation city slot train kind"
    )
    moves = []
    for _, action in standing_moves(document["actions"]):
        move = {key: action[key] for key in kept.split() if key in action}
        move["entity"] = names.get(action["entity"], action["entity"])
        for route in action.get("routes", ()):
            stretches = sorted(min(hexes, hexes[::-1]) for hexes in route["connections"])
            move[route["train"]] = stretches, route.get("halts", 0)
        moves.append(move)
    return moves


@pytest.mark.parametrize("name", EXPORTS)
def test_our_export_names_the_same_certificates_and_copies_as_the_sites(name):
    ours, theirs = json.loads(write_game(recorded(name), "18xx")), export(name)
    assert essentials(ours) == essentials(theirs)
    assert sorted(ours["result"].values()) == sorted(theirs["result"].values())
    assert sorted(ours["settings"]["optional_rules"]) == sorted(theirs["settings"]["optional_rules"])


def test_a_game_without_site_rules_cannot_go_to_the_site():
    with pytest.raises(GameFileError, match="site_rules") as caught:
        write_game(GameFile(["Ann", "Bob"]), "18xx")
    assert caught.value.code == "export_needs_site_rules"


def test_an_unknown_format_is_refused():
    with pytest.raises(GameFileError, match="wight and 18xx, not 'pgn'"):
        write_game(GameFile(["Ann", "Bob"]), "pgn")


@pytest.mark.parametrize("format", ["wight", "18xx"])
@pytest.mark.parametrize("ended_early", [False, True])
def test_a_game_with_no_commands_comes_back(format, ended_early):
    file = GameFile(("Zoë", 'The "Bank"'), ("site_rules",), 1, [], ended_early)
    assert read_game(write_game(file, format)) == file


def test_an_unfinished_game_goes_to_the_site_as_active():
    document = json.loads(write_game(recorded("worked-example"), "18xx"))
    assert (document["status"], document["result"]) == ("active", {})


def test_each_command_is_reported_once_with_its_events_and_the_game_after_it():
    seen = []
    read_game(
        recording_path("worked-example").read_bytes(),
        lambda command, events, game: seen.append((command, bool(events), game.view()["players"]["S1"]["cash"])),
    )
    lines = recording("worked-example")[1:]
    assert seen == [(line["command"], True, line["state"]["players"]["S1"]["cash"]) for line in lines]


def test_a_file_of_format_1_still_opens():
    """Never write this fixture again: it stands for the files that people have kept."""
    file = load_game(FIXTURES / "format-1.wight.json")
    assert (file.revision, len(file.commands)) == (1, 709)
    assert scores(file) == {"Zoë": 7577, "Bob": 4234, "李明": 5242}
