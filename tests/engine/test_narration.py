from typing import get_args, get_type_hints

import pytest

from tests.recordings import RECORDED, recording
from wight_engine import Game
from wight_engine.types import Event
from wight_engine.views.narration import sentence

TYPES = {get_args(get_type_hints(kind)["type"])[0]: kind for kind in get_args(Event)}
NEWER_FIELDS = {"passed": {"acted"}, "turn_started": {"receivership"}}
# They would mislead a careless reading of a stored text.
NAMES = ["Ann ends the turn.", "in receivership.", "{0}", "Bob and Cat"]


def events_of(file, names):
    setup, *moves = recording(file.name.partition(".")[0])
    game = Game(names[: len(setup["players"])], setup["options"])
    return game.opening_events() + [event for move in moves for event in game.apply(move["command"])]


@pytest.fixture(scope="module")
def events():
    return [event for file in RECORDED for event in events_of(file, NAMES)]


def test_an_event_has_the_fields_of_its_type(events):
    for event in events:
        kind = TYPES[event["type"]]
        assert kind.__required_keys__ <= event.keys() <= kind.__annotations__.keys()
        assert type(event["text"]) is str


def test_the_fields_alone_give_the_sentence(events):
    assert [sentence(event | {"text": ""}) for event in events] == [event["text"] for event in events]


def test_a_pass_or_a_turn_of_an_earlier_release_gives_its_sentence(events):
    for event in events:
        if newer := NEWER_FIELDS.get(event["type"]):
            assert sentence({field: event[field] for field in event.keys() - newer}) == event["text"]


@pytest.mark.parametrize(
    "stored",
    [
        {"reason": "bank", "text": "The bank has broken. The game ends with the next operating round."},
        {"reason": "stock_market", "text": "BHI&R has reached £340. The game ends with this operating round."},
        {
            "type": "routes_run",
            "corporation": "C&N",
            "revenue": 1100,
            "subsidy": 0,
            "routes": [{"train": "9+5", "path": ["F2-0", "G5-0"]}],
            "leased": False,
            "replaced": True,
            "text": "C&N runs its 9+5 from Cowes to Newport, for £1,100. "
            "In receivership it must earn the most, so this replaces a run for £1,020.",
        },
    ],
)
def test_a_rare_event_of_an_earlier_release_gives_its_sentence(stored):
    assert sentence({"type": "end_triggered"} | stored) == stored["text"]


def test_a_sentence_calls_the_players_by_other_names():
    others = [*NAMES[1:], "Zoë"]
    renamed = [sentence(event, dict(zip(NAMES, others, strict=True))) for event in events_of(RECORDED[0], NAMES)]
    assert renamed == [event["text"] for event in events_of(RECORDED[0], others)]
