import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.api.caller import problem
from tests.archive.helpers import archive, away
from tests.following.club import KEY, RIVAL, Club
from tests.harness.processes import eventually
from tests.service.hosting import all_keys, work
from wight_service.actions import feed

STREAM = {"Accept": "text/event-stream"}


def events(text):
    """The id and the data of each event."""
    blocks = [dict(line.split(": ", 1) for line in block.splitlines()) for block in text.split("\n\n") if block]
    return [(block["id"], json.loads(block["data"])) for block in blocks if "data" in block]


def test_every_change_to_every_game_of_a_key_comes_once_and_in_order_on_any_replica(backend, monkeypatch):
    monkeypatch.setattr(feed, "PAGE", 7)
    replicas = [Club(backend), Club(backend)]
    first = replicas[0].changes().json
    assert first["changes"] == []
    games = [replicas[number % 2].game(to=4) for number in range(6)]
    replicas[0].game(key=RIVAL, to=2)
    cursor, found = first["next"], []
    for number in range(6):
        page = replicas[number % 2].changes(cursor).json
        assert len(page["changes"]) <= 7
        cursor, found = page["next"], found + page["changes"]
    assert len(found) == 30
    for game in games:
        assert [(each["version"], each["to_act"]) for each in found if each["game"] == game.id] == [
            (version, game.lines[version + 1]["player"]) for version in range(5)
        ]


def test_a_game_that_nobody_follows_writes_nothing_for_followers(club):
    club.game(to=3)
    assert not [key for key in all_keys(club.service) if "feed" in key or "notices" in key or "webhooks" in key]


def test_rewinds_seats_endings_and_deletion_are_changes_but_standing_orders_are_not(club):
    game, cursor = club.game(to=2), club.now()
    player = game.read()["players"][0]
    assert club.put(f"{game.path}/seats/0/orders", {"run": "revenue"}, token=game.seats[player]).status_code == 200
    assert club.since(cursor) == []
    club.post(f"{game.path}/rewinds", {"version": 2, "to": 1}, token=game.host)
    club.patch(f"{game.path}/seats/0", {"display_name": "Al"}, token=game.host)
    club.patch(game.path, {"status": "abandoned"}, token=game.host)
    club.delete(game.path, token=game.host)
    assert club.since(cursor) == [(3, "active"), (3, "active"), (3, "abandoned"), (3, "deleted")]


def test_a_change_of_the_record_that_a_move_overtakes_tells_of_the_game_after_that_move(club):
    game, cursor = club.game(), club.now()

    def edit(hosted):
        game.play_to(1)
        return replace(hosted.record, name="Late")

    club.service.games.change(game.id, edit)
    moved, named = club.changes(cursor).json["changes"]
    assert named == moved == {"game": game.id, "version": 1, "status": "active", "to_act": game.lines[2]["player"]}


def test_a_person_follows_a_game_from_their_claim_until_they_lose_the_seat(club):
    game, token = club.game(to=1), club.person()
    cursor = club.now(token=token)
    club.post(f"{game.path}/seats/0/claim", {"token": game.seats[game.read()["players"][0]]}, token=token)
    club.game(to=1)
    assert club.since(cursor, token=token) == [(1, "active")]
    assert club.post(f"{game.path}/seats/0/tokens", token=game.host).status_code == 201
    club.patch(game.path, {"status": "abandoned"}, token=game.host)
    assert club.since(cursor, token=token) == [(1, "active")] * 2


def test_an_archived_game_is_followed_when_it_comes_back_and_when_it_is_deleted(backend, tmp_path):
    club = Club(backend, archive_url=tmp_path.as_uri())
    game = club.game()
    token = club.person(game)
    cursors = club.now(), club.now(token=token)
    for act in (lambda: game.send(0, game.lines[1]["command"]), lambda: club.delete(game.path, token=game.host)):
        work(club.service)
        club.service.archiver.archive(game.id)
        assert club.service.archive.stub(game.id)
        act()
    assert club.since(cursors[0]) == club.since(cursors[1], token=token) == [(1, "active"), (1, "deleted")]


def test_a_cursor_is_good_for_the_stated_number_of_changes_and_then_expires(backend):
    club = Club(backend, feed_changes=3)
    cursor, game = club.now(), club.game(to=2)
    assert len(club.since(cursor)) == 3
    game.play_to(3)
    assert problem(club.changes(cursor)) == (410, "cursor_expired")
    assert problem(club.get(f"/v1/changes?after={cursor}", key=KEY, headers=STREAM)) == (410, "cursor_expired")
    assert club.since(club.now()) == []
    assert club.service.changes.waiting == 0


@pytest.mark.parametrize("loss", ["the latest change", "the whole feed"])
def test_a_cursor_past_what_the_store_has_lost_expires(club, loss):
    cursor, game = club.now(), club.game(to=1)
    cursor, client = club.changes(cursor).json["next"], club.service.database.client
    (key,) = [each for each in all_keys(club.service) if ":feed:" in each and client.zcard(each) > 1]
    client.zpopmax(key) if loss == "the latest change" else client.delete(key)
    club.now()
    game.play_to(2)
    assert problem(club.changes(cursor)) == (410, "cursor_expired")


def test_a_feed_lasts_while_it_is_read(club):
    cursor, client = club.now(), club.service.database.client
    keys = [key for key in all_keys(club.service) if ":feed:" in key]
    for key in keys:
        assert client.ttl(key) > 0
        client.expire(key, 600)
    club.since(cursor)
    assert min(map(client.ttl, keys)) > club.service.settings.feed_ttl_seconds


def test_what_is_no_cursor_is_refused(club):
    for wrong in ("x", "é" * 8, "a" * 8 + "\n", "a b c d "):
        assert problem(club.changes(wrong)) == (422, "invalid_request")
    assert problem(club.get("/v1/changes", key=KEY, headers={"Last-Event-ID": "x"})) == (422, "invalid_request")
    assert problem(club.changes("a" * 8)) == (410, "cursor_expired")
    assert problem(club.changes(club.now(), key=RIVAL)) == (410, "cursor_expired")


def test_a_long_poll_takes_a_slot_and_is_woken_from_another_replica(backend):
    here, there = Club(backend, max_waiters=1), Club(backend)
    cursor = here.now()
    assert here.changes(cursor, wait=0.01).json == {"changes": [], "next": cursor}
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(here.changes, cursor, 30)
        eventually(lambda: here.service.changes.waiting, "the poll to wait")
        assert problem(here.changes(cursor, wait=30)) == (429, "too_many_waiters")
        assert problem(here.get("/v1/changes", key=KEY, headers=STREAM)) == (429, "too_many_waiters")
        game = there.game()
        assert [each["game"] for each in poll.result().json["changes"]] == [game.id]


def test_events_resume_from_the_last_one_seen(club):
    cursor, _ = club.now(), club.game(to=3)
    path = f"/v1/changes?wait=0.01&after={cursor}"
    sent = events(club.get(path, key=KEY, headers=STREAM).text)
    assert [change for _, change in sent] == club.changes(cursor).json["changes"]
    assert events(club.get(path, key=KEY, headers=STREAM | {"Last-Event-ID": sent[1][0]}).text) == sent[2:]


def test_streams_of_one_feed_share_a_read_and_still_get_every_change(club):
    game, headers = club.game(), STREAM | {"X-API-Key": KEY}
    responses = [club.app.test_client().get("/v1/changes", headers=headers) for _ in range(2)]
    first, second = (
        (change["version"] for piece in response.iter_encoded() for _, change in events(piece.decode()))
        for response in responses
    )
    game.play_to(1)
    assert next(first) == 1
    game.play_to(2)
    assert [next(second), next(second), next(first)] == [1, 2, 2]
    for response in reversed(responses):
        response.close()


def test_a_stream_starts_at_once_goes_on_and_frees_its_slot(club):
    response = club.app.test_client().get("/v1/changes", headers=STREAM | {"X-API-Key": KEY})
    pieces = response.iter_encoded()
    assert next(pieces).decode() == f"id: {club.now()}\n\n"
    game = club.game()
    assert next(found for piece in pieces if (found := events(piece.decode())))[0][1]["game"] == game.id
    response.close()
    assert club.service.changes.waiting == 0


def test_a_stream_ends_at_the_first_change_after_its_token_is_signed_out(club):
    token = club.person(game := club.game())
    phone = club.post("/v1/me/tokens", token=token).json["token"]
    response = club.app.test_client().get("/v1/changes", headers=STREAM | {"Authorization": f"Bearer {phone}"})
    club.delete("/v1/me/tokens", token=token)
    game.play_to(1)
    assert not any(events(piece.decode()) for piece in response.iter_encoded())
    assert club.service.changes.waiting == 0


def test_a_feed_goes_on_while_the_archive_is_away(backend, tmp_path):
    club = Club(backend, archive_url=(folder := tmp_path / "archive").as_uri())
    game, cursor = club.game(), club.now()

    def overtaken(hosted):
        game.play_to(1)
        return replace(hosted.record, name="Late")

    club.service.games.change(game.id, overtaken)
    before = club.changes(cursor).json
    archive(club.service, game)
    with away(folder):
        assert Club(backend, archive_url=folder.as_uri()).changes(cursor).json == before
