import pytest

from tests.recordings import RECORDED, recording
from wight_engine import Game
from wight_engine.views.effects import retold

AWKWARD = [["IOW", "a", "Values", "passes."], ["Ann and Bob", "Ann", "Bob", "£5; C&N"], ["The", "The bank", "(.*", "s"]]


@pytest.mark.parametrize("number", range(len(RECORDED)))
def test_a_renamed_event_reads_as_in_a_game_played_under_the_new_names(number):
    setup, *moves = recording(RECORDED[number].name.partition(".")[0])
    old = AWKWARD[number % len(AWKWARD)][: len(setup["players"])]
    new = [*old[1:], r"\1 Zoë"]
    one, other, names = Game(old, setup["options"]), Game(new, setup["options"]), dict(zip(old, new, strict=True))
    events, expected = one.opening_events(), other.opening_events()
    for move in moves:
        events += one.apply(move["command"])
        expected += other.apply(move["command"])
    renamed = [retold(event, names) for event in events]
    assert [event["text"] for event in renamed] == [event["text"] for event in expected]
    assert [event | {"text": ""} for event in renamed] == [event | {"text": ""} for event in events]
