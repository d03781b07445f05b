import json

import pytest

import wight
from tests.api.caller import problem
from tests.service.hosting import pending_work, work
from wight_worker.tasks import WORK

BATCH = {"games": 4, "bots": ["random", "random"], "options": ["two_player_map"], "seed": 7, "first": 10}


def lines(response):
    return [json.loads(line) for line in response.data.splitlines()]


def test_the_workers_give_the_lines_and_the_summary_that_one_process_gives(api):
    created = api.post("/v1/batches", BATCH)
    path = created.headers["Location"]
    assert (created.status_code, created.json["status"], lines(api.get(f"{path}/results"))) == (202, "queued", [])
    work(api.service)

    batch = wight.Batch(**BATCH)
    expected, summary = [wight.play_game(batch, index) for index in range(10, 14)], wight.Summary(batch)
    for line in expected:
        summary.add(line)
    assert lines(api.get(f"{path}/results")) == expected
    assert lines(api.get(f"{path}/results?after=12")) == expected[3:]
    assert [api.get(f"{path}?wait=3600").json[key] for key in ("status", "done", "summary")] == [
        "done",
        4,
        summary.as_dict(),
    ]


def test_a_cancelled_batch_plays_no_more_and_sums_up_what_it_has(api, backend):
    path = api.post("/v1/batches", BATCH).headers["Location"]
    WORK["batches"](api.service, backend.sent[0])
    assert [api.get(path).json[key] for key in ("status", "done")] == ["running", 1]
    assert api.delete(path).json["status"] == "cancelled"
    work(api.service)
    cancelled = api.get(path).json
    assert (cancelled["status"], cancelled["done"], pending_work(api.service)) == ("cancelled", 1, [])
    assert cancelled["summary"]["games"] == 1


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"bots": ["random", "bot.py:Mine"]}, "unknown_bot"),
        *(
            ({"bots": ["random", bot]}, "unknown_bot")
            for bot in ("planner:steps=10001", "planner:steps=2.0", "planner:steps=true", "random:steps=1")
        ),
        ({"bots": ["random"]}, "bad_players"),
        ({"bots": ["random"] * 5}, "invalid_request"),
        ({"games": 0}, "invalid_request"),
        ({"seed": 2**64}, "invalid_request"),
    ],
)
def test_a_batch_that_cannot_be_played_is_refused_at_once(api, change, code):
    assert problem(api.post("/v1/batches", BATCH | change)) == (422, code)
    assert pending_work(api.service) == []


def test_a_repeated_batch_is_the_same_batch(api):
    assert len({api.post("/v1/batches", BATCH, headers={"Idempotency-Key": "once"}).json["id"] for _ in range(2)}) == 1
