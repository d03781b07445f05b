"""A game's record as it is stored. docs/contributing.md says how to add a field."""

from dataclasses import MISSING, fields, replace

import orjson
import pytest

from tests.api.caller import Api
from tests.service.hosting import Hosted
from wight_service.errors import Unavailable
from wight_service.model.records import Record
from wight_service.model.seats import Orders, Seat
from wight_service.store.games import records
from wight_service.store.games.records import decode_record, encode_record
from wight_service.store.lobbies.records import decode_lobby, encode_lobby
from wight_service.store.upgrades import latest_format, upgraded

# A record of each format, oldest first, with every field in use. Add to the list, and never change what is in it.
SAMPLES = [
    {
        "format": 1,
        "owner": "club",
        "created_at": 1,
        "host_hashes": ["a"],
        "abandoned": True,
        "idempotency": "b",
        "seats": [
            {
                "player": "Ann",
                "display_name": "Annie",
                "bot": "random",
                "hashes": ["c"],
                "orders": {
                    "pass_when_forced": True,
                    "run": "total",
                    "pass_stock_round": True,
                    "buy_until_floated": "IOW",
                },
            }
        ],
    }
]
SAMPLES.append(
    SAMPLES[-1]
    | {
        "format": 2,
        "ended_early_version": 7,
        "ended": True,
        "host_person": "d",
        "name": "Friday",
        "metadata": {"e": 1},
        "changed_at": 2,
        "clock": {"deadline": {"seconds": 9, "then": "bot"}, "started_at": 3, "reminded_of": "h", "reminded_at": 4},
        "forked_at": 6,
        "advice": False,
        "advice_awaits": "i",
        "seats": [
            SAMPLES[-1]["seats"][0]
            | {"person": "f", "metadata": {"g": [2]}, "stand_in": "greedy"}
            | {"lapse": {"orders": ["run"], "version": 3, "event": 1}}
        ],
    }
)
SAMPLES.append(
    SAMPLES[-1]
    | {
        "format": 3,
        "clock": SAMPLES[-1]["clock"] | {"postponed_to": 5},
        "advice_awaits": ["i", "j"],
        "seats": [SAMPLES[-1]["seats"][0] | {"opened": True, "handed_over": True, "proposals": 1, "co_holders": ["m"]}],
        "control": "players",
        "proposal": {"id": "k", "type": "rewind", "to": 2, "stamp": "l", "agreed": ["Ann"]},
        "resignations": [{"player": "Ann", "version": 5}],
        "timed": True,
        "co_hosts": ["n"],
    }
)
SAMPLES.append(SAMPLES[-1] | {"format": 4, "rated": ["f"], "unmoved": ["Ann"]})


def shape(data):
    seat = data["seats"][0]
    return set(data), set(seat), set(seat["orders"])


def test_each_format_has_its_sample():
    assert [sample["format"] for sample in SAMPLES] == list(range(1, latest_format(records.UPGRADES) + 1))


def test_the_latest_format_is_written_as_it_was_read():
    assert orjson.loads(encode_record(decode_record(orjson.dumps(SAMPLES[-1])))) == SAMPLES[-1]


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_format_is_upgraded_to_the_fields_of_the_latest(sample):
    assert shape(upgraded(orjson.dumps(sample), records.UPGRADES, "a game")) == shape(SAMPLES[-1])


def test_a_record_of_format_2_keeps_its_clock_running_and_its_advice_off():
    record = decode_record(orjson.dumps(SAMPLES[1]))
    assert (record.seats[0].opened, record.clock.due_at(0), record.advice_awaits) == (True, 9003, ["i"])


def test_a_stored_game_or_lobby_keeps_its_host(service):
    records = [decode_record(orjson.dumps(sample)) for sample in SAMPLES[:2]]
    assert [(each.control, each.host_hashes, each.timed) for each in records] == [("host", ["a"], False)] * 2
    lobby = service.lobbies.find(Api(service).post("/v1/lobbies", {"size": 2}).json["id"])
    released = {
        key: value for key, value in orjson.loads(encode_lobby(lobby)).items() if key not in ("control", "rated")
    }
    assert decode_lobby(orjson.dumps(released | {"format": 1})) == replace(lobby, control="host") != lobby


def test_no_field_could_be_left_unread_without_mypy_or_the_sample_noticing():
    assert all(field.default is field.default_factory is MISSING for field in (*fields(Record), *fields(Seat)))
    orders = decode_record(orjson.dumps(SAMPLES[-1])).seats[0].orders
    assert all(getattr(orders, field.name) != field.default for field in fields(Orders))


@pytest.mark.parametrize(("stored_format", "steps"), [(1, "ab"), (2, "b"), (3, "")])
def test_data_takes_each_step_after_its_own_format(stored_format, steps):
    upgrades = [lambda data, step=step: data | {"steps": data["steps"] + step} for step in "ab"]
    assert upgraded(orjson.dumps({"format": stored_format, "steps": ""}), upgrades, "a game")["steps"] == steps


def test_a_record_of_a_later_release_is_answered_with_503_and_left_alone(backend, service, monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(records, "UPGRADES", [*records.UPGRADES, lambda data: data])
        game = Hosted(service)
    older = backend.service()
    with pytest.raises(Unavailable):
        older.games.delete(game.id)
    response = Api(older).get(f"/v1/games/{game.id}")
    assert (response.status_code, response.json["code"]) == (503, "newer_release_needed")
