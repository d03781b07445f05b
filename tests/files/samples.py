"""Game files for tests, and ways to look at them."""

import json
import lzma

import pytest

from tests.recordings import FIXTURES, SHARED_GAMES, recording
from wight import GameFile, GameFileError, read_game

OWN_EXPORTS = sorted(path.name.partition(".")[0] for path in (FIXTURES / "exports").glob("*.json.xz"))


def with_the_full_set(own, folder):
    """Our own games' names, and as slow tests those of the full set where it is at hand."""
    names = sorted(path.name.partition(".")[0] for path in (SHARED_GAMES / folder).glob("*.json*"))
    return [*own, *(pytest.param(name, marks=pytest.mark.slow) for name in names if name not in own)]


def export_bytes(name):
    if name in OWN_EXPORTS:
        return lzma.decompress((FIXTURES / "exports" / f"{name}.json.xz").read_bytes())
    return (SHARED_GAMES / "exports" / f"{name}.json").read_bytes()


def export(name="random-0002"):
    return json.loads(export_bytes(name))


def recorded(name, upto=None):
    """A recording as a `GameFile`, made without the code under test."""
    first, *lines = recording(name)
    return GameFile(tuple(first["players"]), tuple(sorted(first["options"])), 1, [x["command"] for x in lines[:upto]])


def read(document, **options):
    return read_game(json.dumps(document).encode(), **options)


def refusal(content, **options):
    with pytest.raises(GameFileError) as caught:
        read_game(content if isinstance(content, bytes) else json.dumps(content).encode(), **options)
    return caught.value


def scores(file):
    return file.play().result["scores"]


def story(file):
    """Each command, but a run as what its routes earn: the site writes a route either way round, with its halts."""
    told = []

    def tell(command, events, game):
        run = next((event["routes"] for event in events if event["type"] == "routes_run"), [])
        routes = [(r["train"], min(r["path"], r["path"][::-1]), r["revenue"], r["subsidy"]) for r in run]
        told.append(routes if command["type"] == "run_routes" else command)

    file.play(tell)
    return told
