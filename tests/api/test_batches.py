import json

import pytest

import wight
from tests.api.caller import problem
from tests.bots.positions import near_the_end, whole_game
from tests.service.hosting import pending_work, work
from wight_service.store.keys import Key, digest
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
    assert (
        len(
            {
                api.post("/v1/batches", BATCH, headers={"Idempotency-Key": "5f0c2b1e7d94a3c6"}).json["id"]
                for _ in range(2)
            }
        )
        == 1
    )


def from_position(file, **change):
    return {"games": 2, "bots": ["random"] * 3, "start": json.loads(wight.write_game(file)), "at": 9} | change


@pytest.mark.parametrize("revision", [1, 2])
def test_a_batch_starts_from_a_game_file_and_keeps_no_name_of_it(api, revision):
    file = whole_game(revision=revision)
    local = wight.Batch(2, ["random"] * 3, start=file, at=near_the_end(file))
    created = api.post("/v1/batches", from_position(file, at=local.at))
    assert {key: created.json[key] for key in local.experiment} == local.experiment
    work(api.service)
    assert lines(api.get(f"{created.headers['Location']}/results")) == list(wight.play_batch(local, jobs=1))
    stored = api.service.batches.start_file(api.service.batches.read(created.json["id"]))
    assert (created.json["revision"], b"Ann" in stored) == (revision, False)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"at": 9_999}, "bad_start"),
        ({"at": len(whole_game().commands)}, "bad_start"),
        ({"options": ["original_game"]}, "bad_start"),
        ({"bots": ["random"] * 2}, "bad_players"),
        ({"start": "game.json"}, "invalid_request"),
        ({"start": {}}, "unsupported_format"),
        ({"start": {"commands": json.loads("[" * 300 + "]" * 300)}}, "unreadable_file"),
        ({"start": from_position(whole_game())["start"] | {"commands": [{"type": "undo"}]}}, "illegal_action"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused_at_once(api, change, code):
    assert problem(api.post("/v1/batches", from_position(whole_game(), **change)))[1] == code
    assert pending_work(api.service) == []


def test_a_start_has_the_limits_of_a_body_and_of_a_log(api_with):
    body = from_position(whole_game())
    assert problem(api_with(max_body_bytes=2000).post("/v1/batches", body))[1] == "body_too_large"
    assert problem(api_with(max_entries=100).post("/v1/batches", body))[1] == "too_many_actions"
    assert problem(api_with().post("/v1/batches", BATCH | {"at": 0}))[1] == "invalid_request"


def test_an_idempotency_key_tells_one_start_from_another(api):
    first, again, other = (
        api.post("/v1/batches", from_position(whole_game(), at=at), headers={"Idempotency-Key": "5f0c2b1e7d94a3c6"})
        for at in (9, 9, 10)
    )
    assert (again.json["id"], problem(other)[1]) == (first.json["id"], "idempotency_key_reused")


def test_a_key_lists_its_own_batches_newest_first_in_pages(api_with):
    api = api_with(api_keys=(("club", "c" * 32), ("other", "o" * 32)))
    club, other = ({"X-API-Key": letter * 32} for letter in "co")
    made = [api.post("/v1/batches", BATCH, headers=club).json for _ in range(3)]
    made.sort(key=lambda batch: (batch["created_at"], batch["id"]), reverse=True)
    first = api.get("/v1/batches?limit=2", headers=club).json
    last = api.get(f"/v1/batches?limit=2&cursor={first['next']}", headers=club).json
    assert (first["batches"], last) == (made[:2], {"batches": made[2:], "next": None})
    cancelled = api.delete(f"/v1/batches/{made[2]['id']}", headers=club).json
    assert api.get("/v1/batches?status=cancelled&limit=1", headers=club).json == {"batches": [cancelled], "next": None}
    assert api.get("/v1/batches", headers=other).json == {"batches": [], "next": None}
    assert problem(api.get("/v1/batches"))[1] == "key_required"


@pytest.mark.parametrize("by", ["listing", "creating"])
def test_an_expired_batch_leaves_the_list(api, by):
    database = api.service.database
    key = database.partition(digest(None)).name(Key.batches_of_owner, digest(None))
    database.client.zadd(key, {f"{1:013}{digest(None)}": 0})
    if by == "listing":
        assert api.get("/v1/batches").json == {"batches": [], "next": None}
    else:
        api.post("/v1/batches", BATCH)
    assert database.client.zcard(key) == (by == "creating")


def test_a_batch_of_format_1_is_played_on_and_listed_last(api):
    old = api.post("/v1/batches", BATCH).json["id"]
    client, partition = api.service.database.client, api.service.database.partition(old)
    fixed = {"owner": None, "plan": BATCH, "revision": 2, "chunk_games": 1}
    client.hset(partition.name(Key.batch, old), "fixed", json.dumps(fixed))
    client.hdel(partition.name(Key.batch, old), "created_at", "start")
    client.delete(partition.name(Key.batches_of_owner, digest(None)))
    new = api.post("/v1/batches", BATCH | {"games": 1}).json["id"]
    work(api.service)
    listed = [(batch["id"], batch["status"], "created_at" in batch) for batch in api.get("/v1/batches").json["batches"]]
    assert listed == [(new, "done", True), (old, "done", False)]


def test_without_keys_a_forwarded_request_gets_no_listing(api):
    assert problem(api.get("/v1/batches", headers={"X-Forwarded-For": "192.0.2.1"})) == (403, "listing_closed")
