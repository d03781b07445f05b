import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.api.caller import problem
from tests.harness.processes import eventually
from tests.people.someone import BID, PASS, Someone
from tests.service.hosting import all_keys, work
from tests.service.test_records import SAMPLES
from wight_service.store.games import games as games_store
from wight_service.store.keys import Key
from wight_service.store.people import personal_games


@pytest.mark.parametrize("name", ["", " \u200b", "a\nb", "\u202eAnn", "x" * 41, None, 7])
def test_a_name_that_no_player_could_have_is_refused(api, name):
    assert problem(api.post("/v1/people", {"name": name})) == (422, "invalid_request")


def test_a_repeated_creation_gives_the_same_person_and_no_token_is_stored(api):
    first, second = (Someone(api, headers={"Idempotency-Key": "5f0c2b1e7d94a3c6"}) for _ in range(2))
    assert first.get("/v1/me").json == second.get("/v1/me").json
    (key,) = (key for key in all_keys(api.service) if ":person:" in key)
    assert first.token[-20:].encode() not in api.service.database.client.hget(key, "record")


def test_people_are_created_at_the_rate_of_games(api_with):
    api = api_with(rate_limits="on", rate_creations=2)
    api.game()
    assert [api.post("/v1/people", {"name": "Ann"}).status_code for _ in range(2)] == [201, 429]


def test_signing_out_ends_the_other_tokens_in_every_process_and_for_polls(api, api_with):
    ann, other = Someone(api).claim(game := api.game(), 0), api_with(max_person_tokens=2)
    phone = ann.post("/v1/me/tokens").json["token"]
    assert problem(other.post("/v1/me/tokens", token=phone)) == (409, "too_many_tokens")
    held = {"If-None-Match": other.get(game.path, token=phone).headers["ETag"]}
    assert other.get(game.path, token=phone, headers=held).status_code == 304
    ann.delete("/v1/me/tokens")
    assert problem(other.get(game.path, token=phone, headers=held)) == (401, "unknown_token")
    assert problem(other.post("/v1/games", {"players": ["A", "B"]}, token=phone)) == (401, "unknown_token")
    assert game.send(0, BID, ann.token).status_code == 201


def test_a_persons_list_is_right_before_and_after_each_fold(api):
    game = api.game()
    ann, bob = Someone(api).claim(game, 0), Someone(api).claim(game, 1)
    work(api.service)
    assert [each.games()[0]["your_turn"] for each in (ann, bob)] == [True, False]
    game.send(0, BID, ann.token)
    unfolded = [each.games() for each in (ann, bob)]
    assert [(line["your_turn"], line["version"], line["seats"]) for (line,) in unfolded] == [
        (False, 1, [0]),
        (True, 1, [1]),
    ]
    work(api.service)
    assert [each.games() for each in (ann, bob)] == unfolded
    api.patch(f"{game.path}/seats/1", {"bot": "random"}, token=game.host)
    assert not bob.games()[0]["your_turn"]


def test_the_list_is_paged_and_filtered(api, monkeypatch):
    monkeypatch.setattr(personal_games, "READ_AT_ONCE", 2)
    ann = Someone(api)
    games = [api.game(token=ann.token) for _ in range(5)]
    ann.patch(games[1].path, {"status": "abandoned"})
    ann.delete(games[3].path)
    first = ann.get("/v1/me/games?status=active&limit=2").json
    rest = ann.get(f"/v1/me/games?status=active&cursor={first['next']}").json
    assert [line["id"] for line in first["games"] + rest["games"]] == [games[number].id for number in (4, 2, 0)]
    assert (rest["next"], api.service.personal_games.count(ann.id)) == (None, 4)


def test_a_person_plays_and_undoes_for_each_of_their_seats_and_for_no_other(api):
    ann = Someone(api).claim(game := api.game(), 0, 1)
    assert game.send(0, BID, ann.token).json["you"]["seat"] == 1
    assert game.send(1, PASS, ann.token).json["you"]["undo_to"] == 1
    assert game.send(1, PASS, ann.token).status_code == 200
    assert problem(game.send(2, PASS, ann.token)) == (403, "not_your_turn")
    assert ann.post(f"{game.path}/rewinds", {"version": 2, "to": 0}).json["you"]["redo_to"] == 2
    assert ann.post(f"{game.path}/rewinds", {"version": 3, "to": 2}).status_code == 201


def test_a_host_with_a_seat_moves_for_another_only_on_purpose(api):
    ann = Someone(api)
    ann.claim(game := api.game(token=ann.token), 0)
    game.send(0, BID, ann.token)
    assert problem(game.send(1, PASS, ann.token)) == (403, "not_your_turn")
    moved = ann.post(f"{game.path}/commands", {"version": 1, "command": PASS, "as_host": True})
    assert (moved.json["you"]["host"], moved.json["you"]["undo_to"]) == (True, None)
    ann.post(f"{game.path}/rewinds", {"version": 2, "to": 0})
    assert [entry["by"] for entry in api.get(f"{game.path}/log?after=0").json["entries"]] == ["seat", "host", "host"]
    bob = Someone(api).claim(game, 1)
    pretending = bob.post(f"{game.path}/commands", {"version": 3, "command": BID, "as_host": True})
    assert problem(pretending) == (403, "not_your_turn")


def test_a_person_is_the_host_of_their_fork_and_of_no_seat_in_it(api):
    ann, bob = Someone(api).claim(game := api.game(), 0), Someone(api)
    fork = bob.post(f"{game.path}/forks", {"name": "What if"}).json
    assert [(line["id"], line["name"], line["host"], line["seats"]) for line in bob.games()] == [
        (fork["id"], "What if", True, [])
    ]
    assert problem(ann.delete(f"/v1/games/{fork['id']}")) == (403, "not_your_game")


def test_a_new_holder_takes_the_seat_without_its_orders(api):
    ann = Someone(api).claim(game := api.game(), 1)
    seat = f"{game.path}/seats/1"
    ann.put(f"{seat}/orders", {"run": "total"})
    assert ann.claim(game, 1).get(f"{seat}/orders").json["run"] == "total"
    bob = Someone(api).claim(game, 1)
    assert (bob.get(f"{seat}/orders").json["run"], ann.games()) == (None, [])
    bob.put(f"{seat}/orders", {"run": "total"})
    token = api.post(f"{seat}/tokens", token=game.host).json["token"]
    assert (api.get(f"{seat}/orders", token=token).json["run"], bob.games()) == (None, [])
    for wrong in (*game.seats.values(), game.host):
        assert problem(bob.post(f"{seat}/claim", {"token": wrong})) == (403, "not_your_seat")


def test_a_claim_whose_process_is_cut_off_is_finished_by_the_fold(api, monkeypatch):
    def cut_off(*_):
        raise redis.ConnectionError

    monkeypatch.setattr(games_store, "enrol", cut_off)
    ann = Someone(api).claim(game := api.game(), 0)
    assert ann.games() == []
    work(api.service)
    assert [line["id"] for line in ann.games()] == [game.id]


def test_the_limit_of_games_counts_only_those_that_are_left(api_with):
    ann = Someone(api := api_with(max_person_games=1))
    game, other = api.game(token=ann.token), api.game()
    ann.claim(game, 0)
    claim = {"token": next(iter(other.seats.values()))}
    for path, body in (
        ("/v1/games", {"players": ["A", "B"]}),
        ("/v1/lobbies", {"size": 2}),
        (f"{other.path}/seats/0/claim", claim),
    ):
        assert problem(ann.post(path, body)) == (409, "too_many_games")
    ann.delete(game.path)
    ann.claim(other, 0)


def test_deleting_a_person_leaves_their_games_whole_and_no_key_of_theirs(api):
    ann, bob = Someone(api).claim(game := api.game(), 0), Someone(api)
    own, joined, before = ann.open(3), bob.open(3), game.read()
    ann.post(f"{joined}/members")
    assert ann.delete("/v1/me").status_code == 204
    work(api.service)
    assert [key for key in all_keys(api.service) if ann.id in key] == []
    assert (api.get(own).status_code, len(api.get(joined).json["members"]), game.read()) == (404, 1, before)
    assert problem(game.send(0, BID, ann.token)) == (401, "unknown_token")
    game.play_to(1)


def test_an_archived_game_is_listed_without_the_archive_and_can_be_claimed(api_with, tmp_path):
    api = api_with(archive_url=(tmp_path / "archive").as_uri())
    ann = Someone(api).claim(game := api.game(), 0)
    work(api.service)
    assert api.service.archiver.archive(game.id)
    without = api_with(archive_url=(tmp_path / "nothing").as_uri())
    assert without.get("/v1/me/games", token=ann.token).json["games"][0]["your_turn"]
    bob = Someone(api).claim(game, 1)
    assert [game.send(*move).status_code for move in ((0, BID, ann.token), (1, PASS, bob.token))] == [201, 201]


def test_a_game_with_a_record_of_the_release_can_be_claimed(api, api_with):
    game = api.game()
    client, (_, key) = api.service.database.client, api.service.database.partition(game.id).game(game.id)
    record = json.loads(client.hget(key, "record"))
    seats = [{name: seat[name] for name in SAMPLES[0]["seats"][0]} for seat in record["seats"]]
    released = {name: record[name] for name in SAMPLES[0]} | {"format": 1, "seats": seats}
    client.hset(key, "record", json.dumps(released))
    game.api = api_with()
    ann = Someone(game.api).claim(game, 0)
    assert (ann.games()[0]["your_turn"], game.send(0, BID, ann.token).status_code) == (True, 201)


@pytest.mark.parametrize("path", ["/v1/me/tokens", "/v1/me"])
def test_a_repeated_creation_is_no_way_back_in_after_signing_out_or_deleting(api, path):
    key = {"Idempotency-Key": "5f0c2b1e7d94a3c6"}
    Someone(api, headers=key).delete(path)
    assert problem(api.post("/v1/people", {"name": "Ann"}, headers=key)) == (422, "idempotency_key_reused")


@pytest.mark.parametrize("waits_for", ["chat", "feed"])
def test_a_request_that_waits_is_told_nothing_after_it_is_signed_out(api, waits_for):
    ann = Someone(api).claim(game := api.game(), 0)
    phone, cursor = ann.post("/v1/me/tokens").json["token"], ann.get("/v1/changes").json["next"]
    path = f"{game.path}/messages?wait=30" if waits_for == "chat" else f"/v1/changes?after={cursor}&wait=30"
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.get, path, token=phone)
        eventually(lambda: api.service.changes.waiting)
        ann.delete("/v1/me/tokens")
        ann.post(f"{game.path}/messages", {"text": "Just between us."})
        game.play_to(1)
        assert problem(waiting.result()) == (401, "unknown_token")


def test_a_game_that_cannot_be_read_does_not_hide_a_persons_others(api, api_with):
    games = api.game(), api.game()
    ann = Someone(api).claim(games[0], 0).claim(games[1], 0)
    work(api.service)
    games[0].play_to(1)
    key = api.service.database.partition(games[0].id).name(Key.game, games[0].id)
    api.service.database.client.hset(key, "record", '{"format": 999}')
    ann.api = api_with()
    assert problem(ann.get(games[0].path)) == (503, "newer_release_needed")
    assert {each["id"] for each in ann.games()} == {each.id for each in games}
