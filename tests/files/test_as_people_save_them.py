import gzip
import json
import lzma

import pytest

from tests.files.samples import export, read, recorded, refusal
from tests.recordings import recording
from wight import GameFile, load_game, read_game, write_game

NAMES = ("Zoë", "Renée", "S1")
GAME = GameFile(NAMES, ("site_rules",), 1, recorded("worked-example").commands)


def recording_lines():
    renamed = dict(zip(recorded("worked-example").players, NAMES, strict=True))
    lines = [{"player": renamed[x["player"]], "command": x["command"]} for x in recording("worked-example")[1:]]
    return [{"players": NAMES, "options": ["site_rules"]}, *lines]


DOCUMENTS = {
    "wight": lambda: [json.loads(write_game(GAME))],
    "18xx": lambda: [json.loads(write_game(GAME, "18xx"))],
    "recording": recording_lines,
}


def text(documents, **style):
    return "\n".join(json.dumps(document, **{"ensure_ascii": False, **style}) for document in documents) + "\n"


def everywhere(change, value):
    """Change each object, innermost first."""
    if isinstance(value, list):
        return [everywhere(change, item) for item in value]
    if isinstance(value, dict):
        return change({key: everywhere(change, item) for key, item in value.items()})
    return value


def numbers_as(kind):
    return lambda part: {key: kind(value) if type(value) is int else value for key, value in part.items()}


WAYS = {
    "with a byte-order mark": lambda d: text(d).encode("utf-8-sig"),
    "as UTF-16": lambda d: text(d).encode("utf-16"),
    "as big-endian UTF-16": lambda d: ("\ufeff" + text(d)).encode("utf-16-be"),
    "as UTF-16 with no mark": lambda d: text(d).encode("utf-16-le"),
    "with escaped accents": lambda d: text(d, ensure_ascii=True).encode(),
    "indented, with CRLF": lambda d: text(d, indent="\t").replace("\n", "\r\n").encode(),
    "with blank lines": lambda d: ("\n" + text(d).replace("\n", "\n\n")).encode(),
    "with sorted keys": lambda d: text(d, sort_keys=True).encode(),
    "with unknown keys": lambda d: text(everywhere(lambda part: {**part, "note": {"by": [1]}}, d)).encode(),
    "with numbers as text": lambda d: text(everywhere(numbers_as(str), d)).encode(),
    "with numbers as floats": lambda d: text(everywhere(numbers_as(float), d)).encode(),
    "inside a list": lambda d: json.dumps(d).encode(),
    "with gzip": lambda d: gzip.compress(text(d).encode()),
    "with xz": lambda d: lzma.compress(text(d).encode("utf-16")),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("format", DOCUMENTS)
def test_a_file_reads_the_same_however_it_was_saved(format, way):
    file = read_game(WAYS[way](DOCUMENTS[format]()))
    assert file == GAME
    assert write_game(file) == write_game(GAME)  # 4.0 == 4, but it must not reach a log


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize("format", DOCUMENTS)
def test_a_file_that_is_not_unicode_is_told_how_to_save_it(format, encoding):
    error = refusal(text(DOCUMENTS[format]()).encode(encoding))
    assert error.code == "unreadable_file"
    assert error.message.startswith("The file is not Unicode text") and error.message.endswith("the encoding UTF-8.")


def test_the_name_of_a_file_does_not_matter(tmp_path):
    path = tmp_path / "our game (1) é.txt"
    path.write_bytes(write_game(GAME, "18xx"))
    assert load_game(path) == load_game(str(path)) == GAME


def test_a_players_id_may_be_text_in_one_place_and_a_number_in_another():
    document = export()
    for player in document["players"]:
        player["id"] = str(player["id"])
    assert read(document) == read(export())


def test_a_very_old_export_knows_players_by_name():
    document = export()
    names = {player.pop("id"): player["name"] for player in document["players"]}
    for action in document["actions"]:
        action["entity"] = names.get(action["entity"], action["entity"])
    assert read(document) == read(export())


@pytest.mark.parametrize("settings", [None, {}, {"optional_rules": None}])
def test_an_export_without_optional_rules_has_only_site_rules(settings):
    assert read({**DOCUMENTS["18xx"]()[0], "settings": settings}) == GAME


def test_a_player_may_be_named_like_a_corporation_or_a_number():
    file = GameFile(("IOW", "3", "YHC"), GAME.options, 1, GAME.commands)
    assert read_game(write_game(file, "18xx")) == file
