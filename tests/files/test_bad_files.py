import gzip
import json
import lzma
import zlib
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.samples import export, read, recorded, refusal
from tests.recordings import recording_path
from wight import GameFileError, load_game, read_game, write_game
from wight.files import FILE_ERRORS, MAX_ACTIONS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES, limits
from wight.files.limits import MAX_CONTAINERS


@cache
def opening(format="wight"):
    return write_game(recorded("worked-example"), format)


def changed(format="wight", **members):
    return {**json.loads(opening(format)), **members}


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (b"", "unreadable_file", "empty"),
        (b"\xef\xbb\xbf \r\n", "unreadable_file", "empty"),
        (b"<!DOCTYPE html><html>", "unreadable_file", "not valid JSON at line 1, column 1"),
        (b'{"title": "1860",\n "actions": [,]}', "unreadable_file", "not valid JSON at line 2, column 14"),
        (b"PK\x03\x04", "unreadable_file", "zip archive"),
        (b"\x1f\x8b" + bytes(30), "unreadable_file", "cannot be unpacked"),
        (lzma.compress(b"{}") * 2, "unreadable_file", "more data follows"),
        (b"\xff\xfe\x00\x00\xff\xff\xff\xff{\x00\x00\x00", "unreadable_file", "not Unicode"),
        (b"[" * 100_000, "unreadable_file", "nested too deeply"),
        (b"9" * 100_000, "unreadable_file", "number that is too long"),
        (b"[]", "unsupported_format", "not a wight file"),
        (b'{"name": "x"}', "unsupported_format", "not a wight file"),
        (b'{"format": "pgn"}', "unsupported_format", "'pgn'"),
        (b'{"title": "1860", "players": []}', "invalid_file", "no list of `actions`"),
        (b'{"players": ["A", "B"]}\n{"state": {}}', "invalid_file", "Line 2"),
        (b'{"actions": []}\n{"actions": []}', "invalid_file", "one game"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_is_no_game_is_refused_with_the_cause(content, code, words):
    error = refusal(content)
    assert (error.code, words in error.message) == (code, True), error.message


@pytest.mark.parametrize(
    ("format", "members", "code", "words"),
    [
        ("18xx", {"title": "1830"}, "wrong_title", "'1830'"),
        ("18xx", {"players": [{"id": 1, "name": "A"}] * 2}, "invalid_file", "same id"),
        ("18xx", {"settings": {"optional_rules": ["fast"]}}, "invalid_file", "fast"),
        ("18xx", {"actions": [7]}, "invalid_file", "Entry 1"),
        ("wight", {"title": "1830"}, "wrong_title", "'1830'"),
        ("wight", {"version": 3}, "newer_format", "format 3"),
        ("wight", {"version": True}, "invalid_file", "`version`"),
        ("wight", {"revision": 999}, "unknown_revision", "999"),
        ("wight", {"players": "AB"}, "invalid_file", "list of names"),
        ("wight", {"players": ["Ann"]}, "invalid_file", "cannot be set up"),
        ("wight", {"commands": [{"type": "bid", "amount": 1}]}, "illegal_action", "Command 1 is illegal (bid_too_low)"),
        ("wight", {"commands": ["pass"]}, "illegal_action", "malformed_command"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_cause(format, members, code, words):
    error = refusal(changed(format, **members))
    assert (error.code, words in error.message) == (code, True), error.message


def test_a_recording_must_name_the_player_who_is_to_act():
    lines = b'{"players": ["Ann", "Bob"]}\n{"player": "Bob", "command": {"type": "pass"}}'
    assert refusal(lines).message == "Command 1 is illegal (not_your_turn): Ann is to act, not 'Bob'."


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress, lambda data: data.decode().encode("utf-16")])
@pytest.mark.parametrize("format", ["wight", "18xx"])
def test_a_file_cut_off_anywhere_says_so(format, pack):
    data = pack(opening(format).strip())
    for length in range(7, len(data), 13):
        assert "cut off" in refusal(data[:length]).message, length


def test_a_recording_cut_off_inside_a_line_says_so():
    data = lzma.decompress(recording_path("worked-example").read_bytes())
    assert "cut off: its JSON breaks off at line 52" in refusal(data[:-20]).message


def test_a_file_may_be_as_large_as_the_limit_and_no_larger(tmp_path):
    assert read_game(opening().ljust(MAX_FILE_BYTES)).commands
    path = tmp_path / "large.json"
    path.write_bytes(opening().ljust(MAX_FILE_BYTES + 1))
    with pytest.raises(GameFileError, match="is more than the 8 MB allowed"):
        load_game(path)


@pytest.mark.parametrize("pack", [lambda data: gzip.compress(data, 1), lambda data: lzma.compress(data, preset=0)])
def test_a_file_may_unpack_to_the_limit_and_no_further(pack):
    assert read_game(pack(opening().ljust(MAX_UNPACKED_BYTES))).commands
    error = refusal(pack(opening().ljust(MAX_UNPACKED_BYTES + 1)))
    assert (error.code, error.message) == ("file_too_large", "The file unpacks to more than the 16 MB allowed.")


def test_a_file_may_have_as_many_lists_and_objects_as_the_limit_and_no_more():
    room = MAX_CONTAINERS - opening().count(b"[") - opening().count(b"{") - 1
    assert read(changed(padding=[[]] * room)).commands
    assert "1,000,000 lists and objects" in refusal(changed(padding=[[]] * (room + 1))).message


@pytest.mark.parametrize("between", [b"", b"\n"])
def test_millions_of_short_values_are_refused_unparsed(between, monkeypatch):
    parse = json.loads
    monkeypatch.setattr(json, "loads", lambda data: parse(data) if len(data) < 100 else pytest.fail("It was parsed."))
    padding = b'{"padding":[' + (b'"ab",' + between) * 2_000_000 + b"0]}"
    assert "too many values" in refusal(gzip.compress(padding, 1)).message


def test_of_a_recording_only_the_commands_count_towards_the_memory(monkeypatch):
    data = recording_path("worked-example").read_bytes()
    whole = read_game(data)
    monkeypatch.setattr(limits, "MAX_PARSED_BYTES", 100_000)
    assert not limits.fits_in_memory(lzma.decompress(data))
    assert read_game(data) == whole
    monkeypatch.setattr(limits, "MAX_PARSED_BYTES", 10_000)
    assert "too many values" in refusal(data).message


def test_an_xz_file_cannot_ask_for_gigabytes_of_memory():
    data = bytearray(lzma.compress(opening()))
    data[16] = 40  # the dictionary's size in the block header: 4 GB
    data[20:24] = zlib.crc32(data[12:20]).to_bytes(4, "little")
    assert "Memory usage limit" in refusal(bytes(data)).message


def test_an_export_may_have_as_many_actions_as_the_limit_and_no_more():
    chat = [{"type": "message"}] * MAX_ACTIONS
    assert read(changed("18xx", actions=chat)).commands == []
    assert refusal(changed("18xx", actions=[*chat, {"type": "message"}])).code == "too_many_actions"
    followers = [{"type": "pass"}] * MAX_ACTIONS
    assert refusal(changed("18xx", actions=[{"type": "pass", "auto_actions": followers}])).code == "too_many_actions"


@pytest.mark.parametrize("data", [opening, lambda: opening("18xx"), recording_path("worked-example").read_bytes])
def test_too_many_commands_are_refused_before_any_is_played(data):
    assert len(read_game(data(), max_commands=51).commands) == 51
    assert refusal(data(), max_commands=50, on_command=pytest.fail).code == "too_many_actions"


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(
        ["\ud800\x1b", "undo", "redo", "end_game", "IOW", "IOW_0", "F2", "F2 0.1", "G5-0-9", "9+5-0", "²"]
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "id", "name"]), inner),
    max_leaves=4,
)


@cache
def specimens():
    site = export()
    site["actions"] = site["actions"][:150]
    return json.dumps(site), write_game(read(site))


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


@settings(max_examples=200, deadline=None)
@given(st.integers(0, 1), st.randoms(use_true_random=False), JUNK)
def test_whatever_stands_anywhere_in_a_file_it_is_read_or_refused_in_printable_words(which, rng, junk):
    document = json.loads(specimens()[which])
    container, key = rng.choice(list(places(document)))
    container[key] = junk
    try:
        file = read(document)
    except GameFileError as error:
        assert error.code in FILE_ERRORS
        assert error.message.isprintable()
    else:
        assert read_game(write_game(file)) == file
