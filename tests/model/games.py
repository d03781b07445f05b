"""A hosted game with its log in a list: the model needs nothing more."""

from tests.recordings import recording
from wight_engine import Game
from wight_service.errors import Refusal
from wight_service.model import undo
from wight_service.model.callers import Caller
from wight_service.model.entries import Entry
from wight_service.model.hosted_game import HostedGame
from wight_service.model.positions import Position
from wight_service.model.records import Record

PASS = {"type": "pass"}
S1, S2, S3 = (Caller("seat", player) for player in ("S1", "S2", "S3"))


class InMemory:
    """The worked example, played by its seats as far as version `to`."""

    def __init__(self, to=0):
        setup, *lines = recording("worked-example")
        entry = Entry.created(Game(setup["players"], setup["options"]))
        self.hosted = HostedGame("id", Record.new(setup["players"], {}, None, None), "first", Position.opening(entry))
        self.entries, self.positions = [entry], [self.hosted.position]
        for line in lines[:to]:
            self.play(Caller("seat", line["player"]), line["command"])

    def play(self, caller, command):
        self._append(self.hosted.play(caller, command))

    def rewind(self, caller, to):
        is_undo = undo.check(self._ancestry, caller, self.hosted, to)
        self._append(self.hosted.rewind(caller, self.positions[to], is_undo))

    def seat(self, number, **changes):
        self.hosted = self.hosted.with_record(self.hosted.record.with_seat(number, **changes))

    def _append(self, move):
        self.hosted = move.after
        self.entries.append(move.entry)
        self.positions.append(move.after.position)

    def _ancestry(self, version):
        while version is not None:
            yield self.entries[version]
            version = self.entries[version].parent


def refusal_of(call, *arguments):
    """The code that the call is refused with, or None."""
    try:
        call(*arguments)
    except Refusal as refusal:
        return refusal.code
    return None
