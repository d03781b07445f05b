"""The cookie, signing devices in and out, and what a device that was signed out is left with."""

import json

import pytest

from tests.api.caller import PAGE, problem
from tests.archive.helpers import away
from tests.people.someone import BID, PASS, Browser, Someone
from tests.service.hosting import work
from wight_service.model import people
from wight_service.store.keys import Key

GONE, NO_CODE = (401, "unknown_token"), (401, "unknown_code")
HOOK = {"url": "https://receiver.invalid/"}


def link(someone):
    return someone.post("/v1/me/sign-in-links").json["code"]


def join(someone, game, number):
    claim = {"token": list(game.seats.values())[number], "alongside": True}
    return someone.post(f"{game.path}/seats/{number}/claim", claim).json


def test_the_cookie_is_closed_to_scripts_and_each_address_has_its_own(api):
    headers = [{"Authorization": f"Session {page}"} for page in (PAGE, "http://localhost:1861/", "https://a.example/")]
    answers = [api.post("/v1/session", headers=each) for each in headers]
    plain, other, secure = (answer.headers["Set-Cookie"] for answer in answers)
    assert all("HttpOnly" in each and "SameSite=Strict" in each for each in (plain, secure))
    assert (secure.startswith("__Host-"), "Secure" in secure, "Secure" in plain) == (True, True, False)
    assert plain.partition("=")[0] != other.partition("=")[0]
    assert b"wp_" not in answers[0].data


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://friend.example"}, {"Origin": "http://localhost:3000"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_not_even_a_site_that_may_use_the_api_can_use_the_cookie(api_with, headers):
    ann = Browser(api_with(cors_origins=("*",)))
    assert ann.get("/v1/me", headers={"Origin": PAGE.rstrip("/"), "Sec-Fetch-Site": "same-origin"}).status_code == 200
    assert problem(ann.get("/v1/me", headers=headers)) == GONE
    assert problem(ann.delete("/v1/session", headers=headers)) == (403, "foreign_origin")


def test_a_browser_has_no_name_until_it_chooses_one_and_stays_who_it_is(api):
    ann = Browser(api)
    assert (ann.post("/v1/session").json["id"], ann.get("/v1/session").json["person"]["name"]) == (ann.id, "")
    assert problem(ann.post("/v1/lobbies", {"size": 2})) == (409, "name_required")
    assert problem(ann.post(f"{Someone(api).open(2)}/members")) == (409, "name_required")


def test_on_a_service_with_keys_an_invitation_makes_a_person_whom_no_key_owns(api_with):
    api = api_with(api_keys=(("club", key := "club-secret-000001"),))
    game, page = api.game(key=key), {"Authorization": f"Session {PAGE}"}
    assert problem(api.post("/v1/session", headers=page)) == (401, "key_required")
    assert problem(api.post("/v1/session", {"game": game.id, "token": "wt_wrong"}, headers=page)) == GONE
    bob = Browser(api, game=game.id, token=game.host)
    assert problem(bob.post("/v1/games", {"players": ["A", "B"]})) == (401, "key_required")
    typed = api.post("/v1/session", headers=page, key=key).json["id"]
    assert problem(api.post(f"/v1/people/{typed}/tokens", key=key)) == (403, "not_your_person")


def test_a_link_works_once_briefly_and_only_while_its_device_is_signed_in(api, monkeypatch):
    ann = Someone(api)
    replaced, code = link(ann), link(ann)
    phone = Browser(api, code=code, device="Phone")
    assert [(each["name"], each["current"]) for each in phone.get("/v1/me/devices").json["devices"]] == [
        (None, False),
        ("Phone", True),
    ]
    orphan = link(phone)
    phone.delete("/v1/session")
    for each in (replaced, code, orphan, "nonsense", "0" * 56):
        assert problem(api.post("/v1/sign-ins", {"code": each})) == NO_CODE
    late = link(ann)
    monkeypatch.setattr(people, "LINK_SECONDS", 0)
    assert problem(api.post("/v1/sign-ins", {"code": late})) == NO_CODE


def test_a_recovery_code_outlives_the_only_device_but_not_one_that_is_lost(api_with):
    laptop = Browser(api := api_with(max_person_tokens=2))
    code = laptop.post("/v1/me/recovery-code").json["code"]
    laptop.delete("/v1/session")
    first, _, last = (Browser(api, code=each) for each in (code, f" {code.upper()}\n", code.replace("-", " ")))
    assert (last.id, problem(first.get("/v1/me"))) == (laptop.id, GONE)
    thiefs = last.post("/v1/me/recovery-code").json["code"]
    ann = Browser(api, code=thiefs)
    ann.delete(f"/v1/me/devices/{last.device_id}")
    assert [problem(api.post("/v1/sign-ins", {"code": each})) for each in (code, thiefs)] == [NO_CODE] * 2


@pytest.mark.parametrize("how", ["itself", "alone", "with the others"])
def test_every_token_that_a_device_saw_ends_with_it_and_the_players_play_on(api, how):
    laptop, bob = Browser(api), Browser(api)
    own, theirs, unrelated = api.game(cookie=laptop.cookie), api.game(), api.game()
    join(laptop, own, 0), join(bob, own, 1), join(laptop, theirs, 0)
    laptop.post("/v1/webhooks", HOOK)
    phone = Browser(api, code=link(laptop))
    paths = {"itself": "/v1/session", "alone": f"/v1/me/devices/{laptop.device_id}", "with the others": "/v1/me/tokens"}
    assert (laptop if how == "itself" else phone).delete(paths[how]).status_code == 204
    mine, *others = theirs.seats.values()
    for game, token in [(theirs, mine), *((own, each) for each in (own.host, *own.seats.values()))]:
        assert problem(api.get(game.path, token=token)) == GONE
    assert (problem(laptop.get(own.path)), phone.get("/v1/webhooks").json["webhooks"]) == (GONE, [])
    for game, token in ((theirs, others[0]), (theirs, theirs.host), (unrelated, unrelated.host)):
        assert api.get(game.path, token=token).status_code == 200
    for version, (player, command) in enumerate(((phone, BID), (bob, PASS))):
        assert player.post(f"{own.path}/commands", {"version": version, "command": command}).status_code == 201


def test_a_program_that_signs_its_others_out_keeps_its_games_tokens(api):
    ann = Someone(api)
    ann.claim(game := api.game(token=ann.token), 0).post("/v1/me/tokens")
    ann.delete("/v1/me/tokens")
    assert game.send(0, BID).status_code == 201


def test_with_the_archive_away_the_device_is_out_at_once_and_its_tokens_at_the_next_visit(api_with, tmp_path):
    laptop = Browser(api := api_with(archive_url=(folder := tmp_path / "archive").as_uri()))
    game, phone = api.game(cookie=laptop.cookie), Browser(api, code=link(laptop))
    work(api.service)
    assert api.service.archiver.archive(game.id)
    phone.api = api_with(archive_url=folder.as_uri())
    with away(folder):
        assert problem(phone.delete("/v1/me/tokens")) == (503, "archive_unavailable")
    assert problem(laptop.get("/v1/me")) == GONE
    phone.get("/v1/session")
    assert problem(api.delete(game.path, token=game.host)) == GONE
    token = phone.post(f"{game.path}/host/tokens").json["token"]
    phone.get("/v1/session")
    assert api.delete(game.path, token=token).status_code == 204


def test_a_second_browser_holds_the_seat_too_until_the_others_are_signed_out(api):
    first, second, game = Browser(api), Browser(api), api.game()
    api.put(f"{game.path}/seats/1/orders", {"run": "total"}, token=list(game.seats.values())[1])
    cursor = second.get("/v1/changes").json["next"]
    assert join(first, game, 1)["person"] == join(second, game, 1)["person"] == first.id
    game.send(0, BID)
    assert second.get(f"/v1/changes?after={cursor}").json["changes"][-1]["version"] == 1
    for _ in ("unfolded", "folded"):
        assert [(line["your_turn"], line["seats"]) for each in (first, second) for line in each.games()] == [
            (True, [1])
        ] * 2
        work(api.service)
    assert second.get(f"{game.path}/seats/1/orders").json["run"] == "total"
    second.delete("/v1/me/tokens")
    assert (first.games(), game.read()["seats"][1]["person"]) == ([], second.id)


def test_a_seat_keeps_its_first_holder_and_its_latest_four_others(api):
    game, browsers = api.game(), [Browser(api) for _ in range(6)]
    for each in browsers:
        join(each, game, 0)
    assert [len(each.games()) for each in browsers] == [1, 0, 1, 1, 1, 1]


def test_replacing_the_hosts_token_ends_it_and_the_claims_of_others(api):
    ann, bob, thief = (Someone(api) for _ in range(3))
    game = api.game(token=ann.token)
    for each in (bob, thief):
        each.post(f"{game.path}/host/claim", {"token": game.host})
    assert thief.games()[0]["host"]
    token = bob.post(f"{game.path}/host/tokens").json["token"]
    answers = [api.patch(game.path, {}, token=each) for each in (ann.token, bob.token, token, thief.token, game.host)]
    assert [each.status_code for each in answers] == [200, 200, 200, 403, 401]


def test_signing_in_brings_seats_games_lobbies_webhooks_and_a_name(api):
    ann, played = Browser(api), Browser(api, name="Annie")
    hosted, seated, lobby = api.game(cookie=played.cookie), api.game(), played.open(2)
    join(played, seated, 1)
    played.put(f"{seated.path}/seats/1/orders", {"run": "total"})
    played.post("/v1/webhooks", HOOK)
    assert problem(played.post("/v1/session", {"code": "0" * 56})) == NO_CODE
    assert played.post("/v1/session", {"code": link(ann)}).json["name"] == "Annie"
    assert {each["id"]: (each["host"], each["seats"]) for each in ann.games()} == {
        hosted.id: (True, []),
        seated.id: (False, [1]),
    }
    assert (seated.read()["seats"][1]["person"], ann.get(f"{seated.path}/seats/1/orders").json["run"]) == (
        ann.id,
        "total",
    )
    assert [each["id"] for each in ann.get("/v1/me/lobbies").json["lobbies"][0]["members"]] == [ann.id]
    assert (api.get(lobby).json["host"], len(ann.get("/v1/webhooks").json["webhooks"])) == (ann.id, 1)
    assert api.service.people.find(played.id) is None


@pytest.mark.parametrize("bring", [True, False])
def test_a_person_with_another_device_keeps_their_games_when_one_changes_over(api, bring):
    ann, shared, game = Someone(api), Browser(api), api.game()
    join(shared, game, 0)
    phone = Browser(api, code=link(shared))
    shared.post("/v1/session", {"code": link(ann), "bring_games": bring})
    assert (len(ann.games()), len(phone.games()), problem(shared.get("/v1/me"))) == (bring, 1, GONE)


def test_games_that_would_be_too_many_are_refused_and_the_link_still_works(api_with):
    ann, played = Someone(api := api_with(max_person_games=1)), Browser(api)
    api.game(token=ann.token), api.game(cookie=played.cookie)
    assert problem(played.post("/v1/session", {"code": (code := link(ann))})) == (409, "too_many_games")
    assert (len(played.games()), Browser(api, code=code).id) == (1, ann.id)


def test_a_person_of_the_release_moves_into_a_cookie_and_signs_a_lost_laptop_out(api):
    ann = Someone(api)
    laptop, game = ann.post("/v1/me/tokens").json["token"], api.game(token=ann.token)
    hashes = api.service.people.find(ann.id).hashes
    record = {"id": ann.id, "name": "Ann", "owner": "club", "created_at": 1, "hashes": hashes, "repeatable": True}
    key = api.service.database.partition(ann.id).name(Key.person, ann.id)
    api.service.database.client.hset(key, "record", json.dumps(record | {"format": 1}))
    assert [each["created_at"] for each in ann.get("/v1/me/devices").json["devices"]] == [None, None]
    Browser(api, token=ann.token).delete("/v1/me/tokens")
    assert [problem(api.get(game.path, token=each)) for each in (laptop, game.host)] == [GONE] * 2
    assert api.service.people.find(ann.id).owner is None


def test_deleting_a_browser_ends_its_links_and_leaves_the_seat_to_a_second_browser(api):
    first, second = Browser(api), Browser(api)
    game = api.game(cookie=first.cookie)
    join(first, game, 0), join(first, game, 1), join(second, game, 1)
    first.delete("/v1/me")
    assert [(seat["person"], bool(seat["resigned"])) for seat in game.read()["seats"][:2]] == [
        (None, True),
        (second.id, False),
    ]
    assert [problem(api.get(game.path, token=each)) for each in (game.host, *list(game.seats.values())[:2])] == [
        GONE
    ] * 3
