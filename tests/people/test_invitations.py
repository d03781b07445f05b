import pytest

from tests.api.caller import problem
from tests.control.strangers import Strangers
from tests.following.club import KEY, Club
from tests.harness.receiver import Receiver
from tests.people.someone import Browser, Someone
from tests.service.hosting import all_keys
from wight_service.store.lobbies import invitations as stored


@pytest.fixture
def people(api):
    return [Someone(api, name) for name in ("Ann", "Bob", "Cy")]


def invited_to(person):
    return [f"/v1/lobbies/{lobby['id']}" for lobby in person.get("/v1/me/invitations").json["lobbies"]]


def statuses(host, path):
    return {each["name"]: each["status"] for each in host.get(path).json["invitations"]}


def test_an_invitation_is_listed_until_it_is_accepted_declined_or_withdrawn(api, people):
    ann, bob, cy = people
    dee = Someone(api, "Dee")
    path = ann.open(4, invite=[bob.id, ann.id, bob.id])
    assert ann.post(f"{path}/invitations", {"invite": [cy.id, dee.id]}).status_code == 200
    assert [invited_to(each) for each in (ann, bob, cy, dee)] == [[], [path], [path], [path]]
    assert bob.get("/v1/me/lobbies").json["lobbies"] == []
    bob.post(f"{path}/members"), cy.delete(f"{path}/invitations"), ann.delete(f"{path}/members/{dee.id}")
    ann.post(f"{path}/invitations", {"invite": [cy.id]})
    assert statuses(ann, path) == {"Bob": "accepted", "Cy": "declined", "Dee": "withdrawn"}
    assert [invited_to(each) for each in (bob, cy, dee)] == [[], [], []]
    assert cy.post(f"{path}/members").status_code == 200


def test_a_stranger_does_not_see_who_was_invited(api, people):
    ann, bob, cy = people
    path = ann.open(3, invite=[bob.id], public=True)
    assert statuses(bob, path) == {"Bob": "open"}
    for answer in (api.get(path), cy.get(path), cy.delete(f"{path}/members"), ann.get("/v1/lobbies")):
        assert answer.status_code == 200 and bob.id not in answer.text


def test_a_refused_invitation_invites_nobody(api, people):
    ann, bob, cy = people
    assert problem(ann.post("/v1/lobbies", {"size": 3, "invite": [bob.id, "0" * 32]})) == (422, "unknown_person")
    full = {"size": 2, "bots": ["random"], "invite": [bob.id]}
    assert problem(ann.post("/v1/lobbies", full)) == (422, "invalid_request")
    for _ in range(5):
        ann.open(2, invite=[cy.id])
    assert problem(ann.post("/v1/lobbies", {"size": 3, "invite": [bob.id, cy.id]})) == (409, "too_many_invitations")
    assert len(ann.get("/v1/me/lobbies").json["lobbies"]) == 5
    assert not [key for key in all_keys(api.service) if f"invitations-of:{bob.id}" in key]


def test_a_stranger_gains_nothing_by_closing_lobbies_or_by_being_someone_new(api_with, monkeypatch):
    api = api_with(rate_limits="on", max_unaccepted_invitations=2)
    bob, bot = Someone(api, "Bob"), api.post("/v1/people", {"name": "Bot", "bot": True}).json["id"]

    def invite(person, address="203.0.113.1"):
        host = Someone(api, "Spam")
        return host, host.post("/v1/lobbies", {"size": 3, "invite": [person]}, address=address)

    bob.post(f"{invite(bob.id)[1].location}/members")  # one that is accepted does not count
    host, closed = invite(bob.id)
    host.delete(closed.location)
    assert invite(bob.id)[1].status_code == 201
    assert problem(invite(bob.id)[1]) == (409, "too_many_invitations")
    assert invite(bob.id, "203.0.113.2")[1].status_code == 201
    assert [invite(bot)[1].status_code for _ in range(3)] == [201] * 3
    monkeypatch.setattr(stored, "COUNTED_MS", -1000)  # a day later, only the open one counts
    assert [invite(bob.id)[1].status_code for _ in range(2)] == [201, 409]


def test_a_flood_pushes_out_only_its_own_invitations(api_with):
    api = api_with(max_invitations=3)
    ann, bob, spam = (Someone(api, name) for name in ("Ann", "Bob", "Spam"))
    wanted = ann.open(2, invite=[bob.id])
    flood = [spam.open(2, invite=[bob.id]) for _ in range(4)]
    assert set(invited_to(bob)) == {wanted, *flood[-2:]}


def test_a_removed_member_stays_out_until_they_are_invited(people):
    ann, bob, _ = people
    path = ann.open(3, public=True)
    bob.post(f"{path}/members")
    assert [each["name"] for each in ann.delete(f"{path}/members/{bob.id}").json["members"]] == ["Ann"]
    assert problem(bob.post(f"{path}/members")) == (403, "removed")
    assert bob.get("/v1/me/lobbies").json["lobbies"] == []
    ann.post(f"{path}/invitations", {"invite": [bob.id]})
    assert bob.post(f"{path}/members").status_code == 200


def test_the_host_starts_with_those_who_came(people):
    ann, bob, cy = people
    path = ann.open(4, invite=[bob.id, cy.id])
    assert problem(ann.post(f"{path}/start")) == (409, "too_few_players")
    bob.post(f"{path}/members")
    first, again = (ann.post(f"{path}/start").json for _ in range(2))
    assert first == again and first["size"] == 2
    assert sorted(bob.games()[0]["players"]) == ["Ann", "Bob"] and invited_to(cy) == []
    assert problem(ann.delete(f"{path}/members/{bob.id}")) == (409, "lobby_full")


def test_invitations_follow_a_person_who_signs_in_and_end_with_one_who_is_deleted(api, people):
    ann, bob, cy = people
    phone = Browser(api, name="Bobby")
    path = ann.open(3, invite=[phone.id, cy.id])
    phone.post("/v1/session", bob.post("/v1/me/recovery-code").json)
    cy.delete("/v1/me")
    assert invited_to(bob) == [path] and statuses(ann, path) == {"Bobby": "open", "Cy": "declined"}
    assert not [key for key in all_keys(api.service) if cy.id in key or phone.id in key]


def test_the_feed_and_the_webhooks_tell_of_an_invitation_once(backend):
    club = Club(backend)
    ann, bob = (Someone(club, name, key=KEY) for name in ("@Ann", "Bob"))
    cursors = club.now(token=bob.token), club.now()
    with Receiver() as receiver:
        club.hook(f"{receiver.url}/asked", bob.token, events=["invitation"])
        club.hook(f"{receiver.url}/chat", bob.token, format="discord")
        club.hook(f"{receiver.url}/program", bob.token), club.hook(f"{receiver.url}/channel", format="discord")
        lobby = ann.post("/v1/lobbies", {"size": 2, "invite": [bob.id]}, key=KEY).json["id"]
        club.deliver()
        ann.delete(f"/v1/lobbies/{lobby}/members/{bob.id}")
        ann.post(f"/v1/lobbies/{lobby}/invitations", {"invite": [bob.id]})
        club.deliver()
    told = {"lobby": lobby, "people": [bob.id]}
    for page in (club.changes(cursors[0], token=bob.token).json, club.changes(cursors[1]).json):
        assert (page["changes"], page["invitations"]) == ([], [told])
    asked, chat = sorted(receiver.received)
    assert (asked.path, asked.json["type"], asked.json["data"] | told) == ("/asked", "invitation", asked.json["data"])
    assert chat.json["content"] == "@\u200bAnn invites Bob to a game of 1860. http://localhost/"
    for query, events in (("", 0), ("&invitations=true", 1)):
        stream = bob.get(f"/v1/changes?after={cursors[0]}&wait=0.01{query}", headers={"Accept": "text/event-stream"})
        assert stream.text.count("event: invitation\n") == stream.text.count("data:") == events


def test_a_rematch_has_the_same_terms_and_all_who_ask_meet_in_it(api, people):
    ann, bob, cy = people
    terms = {"name": "Friday", "options": ["site_rules"], "rated": True, "bots": ["random"]}
    game = api.get(f"/v1/games/{bob.post(ann.open(3, **terms) + '/members').json['game']}").json
    path = f"/v1/games/{game['id']}"
    ann.post(f"{path}/seats/{game['players'].index('Ann')}/resignation")
    assert problem(cy.post(f"{path}/rematches")) == (403, "not_your_game")
    first = bob.post(f"{path}/rematches").json
    assert first | terms | {key: game[key] for key in ("deadline", "options", "advice")} == first
    assert (first["public"], first["rematch_of"], statuses(bob, f"/v1/lobbies/{first['id']}")) == (
        False,
        game["id"],
        {"Ann": "open"},
    )
    second = ann.post(f"{path}/rematches").json
    assert second["id"] == first["id"] and second["game"] == bob.post(f"{path}/rematches").json["game"]
    assert sorted(ann.games()[0]["players"]) == ["Ann", "Bob", "Random"]


def test_asking_for_a_rematch_puts_nobody_under_a_new_arbiter_unawares(api_with):
    game = Strangers(api_with(api_keys=(("club", KEY),), open_create=True))
    first, second = game.people
    lobby = first.post(f"{game.path}/rematches", key=KEY).location
    shown = second.post(f"{game.path}/rematches").json
    assert (shown["arbiter"], shown["game"], invited_to(second)) == (True, None, [lobby])
    assert second.post(f"{lobby}/members").json["game"]


def test_a_seats_token_gets_a_rematch_that_nobody_rules_and_that_can_be_closed_and_asked_for_again(api, people):
    game = api.game()
    people[1].claim(game, 1)
    assert problem(api.post(f"{game.path}/rematches", token=game.host)) == (403, "not_your_seat")
    token = next(iter(game.seats.values()))
    made = api.post(f"{game.path}/rematches", token=token)
    assert (made.json["control"], made.json["members"], invited_to(people[1])) == ("players", [], [made.location])
    assert api.delete(made.location, token=made.json["token"]).status_code == 204
    again = people[1].post(f"{game.path}/rematches").json
    assert again["host"] == people[1].id and again["id"] != made.json["id"]
    api.delete(game.path, token=game.host)
    assert not [key for key in all_keys(api.service) if game.id in key]
