"""A game as the first release stored it. Every later release must open it: never make the fixture anew."""

import base64
import hashlib
import json

import pytest

from tests.recordings import FIXTURES
from tests.service.hosting import work
from wight_service.actions import moves
from wight_service.model.credentials import Credentials
from wight_service.model.seats import Orders
from wight_service.store.log.codec import DICTIONARY

STORED = json.loads((FIXTURES / "stored-game-format-1.json").read_text())


def decoded(fields):
    return {name: base64.b64decode(value) for name, value in fields.items()}


@pytest.fixture(params=["with its snapshots", "from its log alone"])
def hosted(request, service):
    client = service.database.client
    for key, fields in STORED["hashes"].items():
        if ":snapshots:" not in key or request.param == "with its snapshots":
            client.hset(key, mapping=decoded(fields))
    for entry_id, fields in STORED["entries"].items():
        client.xadd(STORED["log"], decoded(fields), id=entry_id)
    return service.hosted_games.read(STORED["id"])


def test_the_dictionary_is_the_one_that_every_stored_entry_needs():
    assert hashlib.sha256(DICTIONARY).hexdigest() == "403a1ae193b4ec7aac8d73decccbf0c471ef40d6c02361c4a5984d5d4c5861b0"


def test_it_opens_with_its_position_and_its_record(hosted):
    state = hosted.position.game.view()
    assert (hosted.position.version, hosted.position.last_decision) == (54, ("S1", 54))
    assert [state["players"][name]["cash"] for name in ("S1", "S2", "S3")] == STORED["cash"]
    assert (hosted.record.owner, hosted.record.seats[0].display_name) == ("club", "Zoë")
    assert hosted.record.seats[1].orders == Orders(pass_when_forced=True, run="total")


def test_it_can_be_played_on_with_its_old_tokens_and_folded(service, hosted):
    moves.submit(service, Credentials(STORED["tokens"]["seats"]["S2"]), hosted.id, 54, {"type": "pass"})
    moves.rewind(service, Credentials(STORED["tokens"]["host"]), hosted.id, 55, 51)
    work(service)
    assert service.listing.page("club", 1)[0][0]["version"] == 56
