"""What is deleted leaves nothing behind, whatever was going on at the time."""

import io

import pytest

from tests.api.caller import problem
from tests.archive.helpers import archive, around, away, objects
from tests.following.club import KEY, RIVAL, Club
from tests.following.conftest import club, receiver  # noqa: F401
from tests.ops.test_admin import run
from tests.people.someone import Someone
from tests.service.hosting import all_keys, work
from wight_service.admin.backup import back_up, restore
from wight_service.store.keys import Key


def stored(api):
    """Every key and every value."""
    client = api.service.database.client
    readers = {
        b"string": client.get,
        b"hash": client.hgetall,
        b"zset": lambda key: client.zrange(key, 0, -1),
        b"list": lambda key: client.lrange(key, 0, -1),
        b"stream": client.xrange,
    }
    return repr({key: readers[client.type(key)](key) for key in all_keys(api.service)})


def started_lobby(api):
    ann, bob = Someone(api, "Annabel"), Someone(api, "Roberto")
    cursor, lobby = bob.get("/v1/changes").json["next"], ann.open(2, name="Fridays", control="host")
    return ann, bob, lobby, bob.post(f"{lobby}/members").json["game"], cursor


def test_a_deleted_game_leaves_no_name_in_its_lobby_or_in_a_feed(api):
    ann, bob, lobby, game, cursor = started_lobby(api)
    ann.delete(f"/v1/games/{game}")
    ann.delete("/v1/me")
    assert problem(api.get(lobby)) == (404, "not_found")
    assert [word for word in ("Annabel", ann.id, "Fridays", "games-of") if word in stored(api)] == []
    assert stored(api).count("Roberto") == 1
    changes = bob.get(f"/v1/changes?after={cursor}").json["changes"]
    assert [(each["status"], each["to_act"]) for each in changes] == [("active", None), ("deleted", None)]
    bob.delete("/v1/me")
    assert all_keys(api.service) == ["wight:meta"]


def test_a_restored_lobby_goes_with_its_game(api, api_with):
    ann, _, _, game, _ = started_lobby(api)
    back_up(api.service, file := io.BytesIO(), pytest.fail)
    for key in all_keys(api.service):
        api.service.database.client.delete(key)
    restore(api_with().service, file)
    ann.delete(f"/v1/games/{game}")
    assert "Fridays" not in stored(api)


def test_a_lobby_that_its_game_does_not_know_of_is_not_shown_once_the_game_is_gone(api):
    ann, _, lobby, game, _ = started_lobby(api)
    api.service.database.client.delete(api.service.database.partition(game).name(Key.lobby_of_game, game))
    ann.delete(f"/v1/games/{game}")
    assert problem(api.get(lobby)) == (404, "not_found")


REQUESTS = {
    "webhook": ("webhooks", "add", lambda ann, _: ann.post("/v1/webhooks", {"url": "https://example.org/Annabel"})),
    "feed": ("feeds", "open", lambda ann, _: ann.get("/v1/changes")),
    "join": ("lobbies", "change", lambda ann, lobby: ann.post(f"{lobby}/members")),
    "open": ("lobbies", "insert", lambda ann, _: ann.post("/v1/lobbies", {"size": 3})),
}


@pytest.mark.parametrize("inner", ["deletion", "request"])
@pytest.mark.parametrize("name", REQUESTS)
def test_nothing_that_is_made_while_its_person_is_deleted_survives(api, monkeypatch, name, inner):
    (part, method, request), ann = REQUESTS[name], Someone(api, "Annabel")
    lobby = Someone(api, "Roberto").open(3)
    before = [key for key in all_keys(api.service) if ann.id not in key]
    if inner == "deletion":
        around(monkeypatch, getattr(api.service, part), method, before=lambda: ann.delete("/v1/me"))
        assert problem(request(ann, lobby)) == (401, "unknown_token")
    else:
        around(monkeypatch, api.service.people, "delete", before=lambda: request(ann, lobby))
        assert ann.delete("/v1/me").status_code == 204
    assert all_keys(api.service) == before and "Annabel" not in stored(api)


def hooks(club, token):  # noqa: F811
    return [each["url"].rpartition("/")[2] for each in club.get("/v1/webhooks", token=token).json["webhooks"]]


def test_signing_devices_out_deletes_their_webhooks(club, receiver, monkeypatch):  # noqa: F811
    mine = club.person()
    theirs = club.post("/v1/me/tokens", token=mine).json["token"]
    unknown = club.hook(f"{receiver.url}/unknown", theirs)["id"]
    club.service.database.client.hdel(club.service.database.partition(unknown).name(Key.webhook, unknown), "device")
    club.hook(f"{receiver.url}/mine", mine)
    club.hook(f"{receiver.url}/theirs", theirs)
    assert sorted(hooks(club, mine)) == ["mine", "theirs", "unknown"]
    around(monkeypatch, club.service.webhooks, "add", before=lambda: club.delete("/v1/me/tokens", token=mine))
    assert problem(club.post("/v1/webhooks", {"url": f"{receiver.url}/late"}, token=theirs)) == (401, "unknown_token")
    assert hooks(club, mine) == ["mine"]


def test_signing_one_device_out_deletes_the_webhooks_that_it_may_have_made(club, receiver):  # noqa: F811
    mine = club.person()
    club.post("/v1/me/tokens", token=mine)
    unknown = club.hook(f"{receiver.url}/unknown", mine)["id"]
    club.service.database.client.hdel(club.service.database.partition(unknown).name(Key.webhook, unknown), "device")
    club.hook(f"{receiver.url}/mine", mine)
    lost = club.service.people.find(club.get("/v1/me", token=mine).json["id"]).devices[-1]
    assert club.delete(f"/v1/me/devices/{lost.id}", token=mine).status_code == 204
    assert hooks(club, mine) == ["mine"]


@pytest.mark.parametrize("how", ["deleted", "signed out"])
def test_a_webhook_that_a_crash_left_behind_is_deleted_and_sends_nothing(club, receiver, how):  # noqa: F811
    game = club.game()
    token = club.person(game, 1)
    club.hook(receiver.url, token)
    person = club.get("/v1/me", token=token).json["id"]
    if how == "deleted":
        club.service.people.delete(person)
    else:
        club.service.people.change(person, lambda person: person.with_only_token("another"))
    game.play_to(3)
    assert club.owed()
    club.deliver()
    assert receiver.received == [] and receiver.url not in stored(club)


def test_the_webhook_of_a_key_that_was_withdrawn_sends_nothing(backend, club, receiver):  # noqa: F811
    club.hook(receiver.url)
    club.game(key=KEY)
    assert club.owed()
    Club(backend, api_keys=(("rival", RIVAL),)).deliver()
    assert receiver.received == club.owed() == []


@pytest.fixture
def archiving(api_with, tmp_path, monkeypatch, redis_url):
    monkeypatch.setenv("WIGHT_ARCHIVE_URL", url := (tmp_path / "archive").as_uri())
    monkeypatch.setenv("WIGHT_BROKER_URL", redis_url)
    return api_with(archive_url=url)


def test_an_operator_deletes_games_that_are_archived_or_damaged_and_people(archiving, tmp_path):
    (ann, bob, _, game, _), service = started_lobby(archiving), archiving.service
    damaged, kept = archiving.game(), archiving.game()
    ann.claim(kept, 0).post("/v1/webhooks", {"url": "https://example.org/Annabel"})
    work(service, "games")
    assert service.archiver.archive(game)
    service.database.client.hset(service.database.partition(damaged.id).name(Key.game, damaged.id), "record", "{")
    result = run(service, "delete", game, damaged.id, ann.id)
    assert result.exit_code == 0 and f"Deleted the person {ann.id}. Their games stay: {kept.id}\n" in result.output
    assert objects(tmp_path / "archive") == [] and "Annabel" not in stored(archiving)
    assert [key for key in all_keys(service) if game in key or damaged.id in key or ann.id in key] == []
    assert (problem(ann.get("/v1/me")), bob.games(), kept.read()["version"]) == ((401, "unknown_token"), [], 0)


def test_an_operator_is_told_of_a_wrong_id_and_of_an_object_that_is_left(archiving, tmp_path):
    archive(service := archiving.service, game := archiving.game())
    result = run(service, "delete", game.id, "0" * 32)
    assert result.exit_code == 1 and "Nothing was deleted" in result.output and service.archive.stub(game.id)
    with away(tmp_path / "archive"):
        result = run(service, "delete", game.id)
    assert result.exit_code == 1 and "A worker removes it" in result.output
    assert problem(archiving.get(game.path)) == (404, "not_found")
