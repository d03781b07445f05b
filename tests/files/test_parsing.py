"""Parsing in steps gives what the standard library gives, in bounded memory."""

import gzip
import json

import pytest

from tests.recordings import recording_path
from wight.files import GameFileError, limits, parsing, read_game

TEXT = json.dumps({"a": [1, 2.5, None, {"b": ["x, y]", [], {}]}, '"{'] * 3, "c": {"d": {"e": [True] * 9}}}, indent=1)


def outcome(parse):
    try:
        return parse()
    except json.JSONDecodeError as error:
        return error.lineno


@pytest.mark.parametrize("window", [1, 7, 60])
def test_values_and_faults_do_not_depend_on_the_steps(monkeypatch, window):
    monkeypatch.setattr(parsing, "WINDOW", window)
    for text in (TEXT, *(TEXT[:cut] + rest for cut in range(1, len(TEXT), 3) for rest in ("", TEXT[cut + 1 :]))):
        expected = outcome(lambda text=text: json.JSONDecoder().raw_decode(text))
        assert outcome(lambda text=text: parsing.Parser(text, lambda: None).document(0)) == expected


def test_millions_of_short_values_are_refused_unparsed_and_with_pauses():
    pauses = []
    with pytest.raises(GameFileError, match="too many values"):
        read_game(gzip.compress(b'{"padding":[' + b'"ab",' * 3_000_000 + b"0]}", 1), pause=lambda: pauses.append(None))
    assert 400 < len(pauses) < 2000


def test_of_a_recording_only_the_commands_count_towards_the_memory(monkeypatch):
    data = recording_path("worked-example").read_bytes()
    monkeypatch.setattr(limits, "MAX_PARSED_BYTES", 100_000)
    assert len(read_game(data).commands) == 51
    monkeypatch.setattr(limits, "MAX_PARSED_BYTES", 10_000)
    with pytest.raises(GameFileError, match="too many values"):
        read_game(data)
