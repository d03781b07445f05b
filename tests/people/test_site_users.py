"""A site that has its own accounts, and keeps nothing but its API key."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.caller import Table, problem
from tests.people.someone import BID
from wight_service.admin.backup_people import PersonLine, person_lines

CLUB, RIVAL = "club-secret-000001", "rival-secret-00001"


@pytest.fixture
def api(api_with):
    return api_with(api_keys=(("club", CLUB), ("rival", RIVAL)), max_person_tokens=3, open_create=True)


def user(api, external_id="ann@example.org", key=CLUB):
    return api.post("/v1/people", {"name": "Ann", "external_id": external_id}, key=key).json


def test_a_key_and_an_id_give_one_person_until_they_are_deleted(api):
    with ThreadPoolExecutor() as pool:
        first, *again = pool.map(lambda _: user(api), range(3))
    assert {each["id"] for each in again} == {first["id"]}
    assert first["id"] not in (user(api, key=RIVAL)["id"], user(api, "Ann@example.org")["id"])
    assert user(api, key=None)["code"] == "key_required"
    api.delete("/v1/me", token=first["token"])
    assert user(api)["id"] != first["id"]


def test_a_backup_has_the_external_id_and_the_recovery_code(api):
    ann = user(api)
    code = api.post("/v1/me/recovery-code", token=ann["token"]).json["code"]
    (line,) = person_lines(api.service)
    api.service.people.delete(ann["id"])
    PersonLine.parse(line).write(api.service)
    assert user(api)["id"] == api.post("/v1/sign-ins", {"code": code}).json["id"] == ann["id"]


def test_tokens_never_run_out_and_the_one_that_made_a_webhook_stays(api):
    ann = user(api)
    api.post("/v1/webhooks", {"url": "https://receiver.invalid/"}, token=ann["token"])
    later = [api.post(f"/v1/people/{ann['id']}/tokens", key=CLUB).json["token"] for _ in range(3)]
    assert [api.get("/v1/me", token=each).status_code for each in (ann["token"], *later)] == [200, 401, 200, 200]


def test_a_key_seats_its_own_people_and_no_others(api):
    ann, bob, theirs = user(api), user(api, "bob"), user(api, key=RIVAL)

    def create(people, **more):
        return api.post("/v1/games", {"players": ["Ann", "Bob"], "people": people, **more}, key=CLUB)

    assert problem(create({"Ann": theirs["id"]})) == (403, "not_your_person")
    assert problem(create({"Ann": "0" * 32})) == (404, "not_found")
    assert problem(create({"Cat": ann["id"]})) == (422, "invalid_request")
    assert problem(create({"Ann": ann["id"]}, bots={"Ann": "random"})) == (422, "invalid_request")
    game = Table(api, create({"Ann": ann["id"]}).json)
    assert (list(game.seats), game.send(0, BID, ann["token"]).status_code) == (["Bob"], 201)
    api.put(f"{game.path}/seats/1/holder", {"person": bob["id"]}, key=CLUB)
    assert api.get("/v1/me/games", token=bob["token"]).json["games"][0]["your_turn"]
    assert problem(api.get(game.path, token=game.seats["Bob"])) == (401, "unknown_token")
    fork = api.post(f"{game.path}/forks", {"people": {"Bob": ann["id"]}}, key=CLUB).json
    assert [seat["person"] for seat in fork["seats"]] == [None, ann["id"]]
