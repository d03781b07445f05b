import io

import pytest

from tests.api.caller import Api
from tests.people.someone import BID, Someone
from tests.service.hosting import Backend, work
from wight_service.admin.backup import CannotRestore, back_up, restore
from wight_service.admin.verify import rebuild, verify, verify_people_and_lobbies
from wight_service.store.keys import Key


def test_people_and_lobbies_come_back_from_a_backup(api):
    ann, bob = Someone(api).claim(game := api.game(), 0), Someone(api, "Bob")
    lobby, paths = ann.open(2, public=True), ("/v1/me", "/v1/me/games", "/v1/me/lobbies", "/v1/lobbies")
    before = [ann.get(path).json for path in paths]
    counts = back_up(api.service, file := io.BytesIO(), pytest.fail)
    game.api = ann.api = bob.api = Api(Backend().service(partitions=3))
    assert restore(ann.api.service, file) == counts == {"game": 1, "person": 2, "lobby": 1}
    assert [ann.get(path).json for path in paths] == before
    assert game.send(0, BID, ann.token).status_code == 201
    assert bob.post(f"{lobby}/members").json["game"]


def test_a_store_with_a_person_is_not_empty(api):
    back_up(api.service, file := io.BytesIO(), pytest.fail)
    Someone(api)
    with pytest.raises(CannotRestore, match="not empty"):
        restore(api.service, file)


def test_a_lost_list_is_found_and_rebuilt_and_a_damaged_person_is_named(api):
    ann, service = Someone(api).claim(game := api.game(), 0), api.service
    client, partition = service.database.client, service.database.partition(ann.id)
    work(service)
    assert verify(service, game.id) == list(verify_people_and_lobbies(service)) == []
    client.delete(partition.name(Key.games_of_person, ann.id))
    assert [finding.rebuildable for finding in verify(service, game.id)] == [True]
    rebuild(service, game.id)
    assert (verify(service, game.id), len(ann.games())) == ([], 1)
    client.hset(partition.name(Key.person, ann.id), "record", "{}")
    assert [ann.id in finding.message for finding in verify_people_and_lobbies(service)] == [True]


def test_invitations_and_a_games_rematch_come_back_from_a_backup(api):
    ann, bob = Someone(api), Someone(api, "Bob")
    path = f"/v1/games/{bob.post(ann.open(2) + '/members').json['game']}/rematches"
    rematch = ann.post(path).json
    back_up(api.service, file := io.BytesIO(), pytest.fail)
    ann.api = bob.api = Api(Backend().service(partitions=3))
    restore(ann.api.service, file)
    assert bob.get("/v1/me/invitations").json["lobbies"] == [rematch]
    assert bob.post(path).json["id"] == rematch["id"]
