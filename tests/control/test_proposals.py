import pytest

from tests.api.caller import problem
from tests.archive.helpers import archive, around
from tests.archive.test_admin import backup_of, wipe
from tests.control.strangers import ABANDON, DELETE, END, Strangers, rewind
from tests.following.club import KEY, Club
from tests.people.someone import BID, PASS
from tests.service.hosting import work
from wight_service.admin import verify
from wight_service.admin.backup import restore
from wight_service.errors import Unavailable


@pytest.mark.parametrize(("proposal", "status"), [(END, "finished"), (ABANDON, "abandoned")])
def test_a_proposal_is_carried_out_once_all_have_agreed_and_a_repeat_does_no_harm(api, proposal, status):
    game = Strangers(api, 3)
    for seat in (1, 0, 0):
        shown = game.propose(seat, proposal).json
    ann, bob, cy = game.names
    assert shown["proposal"] == proposal | {"to": None, "player": bob, "agreed": [bob, ann], "awaited": [cy]}
    assert [(each.games()[0]["proposal"], each.games()[0]["your_answer"]) for each in game.people] == [
        (proposal["type"], seat == 2) for seat in range(3)
    ]
    done, again = game.propose(2, proposal), game.propose(2, proposal)
    assert (done.json["status"], done.json["proposal"], again.json) == (status, None, done.json)
    assert problem(game.send(0, BID)) == problem(game.propose(0, rewind(0)))


def test_an_agreed_rewind_is_made_once_and_is_no_seats_to_take_back(api):
    game = Strangers(api).open_bidding()
    assert game.propose(0, rewind(0)).json["version"] == 2
    for asked in (rewind(0), rewind(0), rewind(0) | {"version": 2}):
        done = game.propose(1, asked).json
        assert (done["version"], done["state"], done["proposal"]) == (3, game.read("?version=0")["state"], None)
    assert [game.read("/log")["entries"][3][key] for key in ("by", "player", "parent")] == ["players", None, 0]
    assert [game.undo(seat, 2).status_code for seat in (0, 1)] == [403, 403]
    assert [game.propose(seat, rewind(2)).json["version"] for seat in (0, 1)] == [3, 4]


ENDS = {
    "a move": lambda game: game.send(0, BID),
    "a refusal": lambda game: game.decline(2),
    "a withdrawal": lambda game: game.decline(0),
    "another proposal": lambda game: (game.propose(1, ABANDON), game.decline(1)),
    "a bot": lambda game: game.hand_over(1, "random"),
    "a new holder": lambda game: game.people[1].post(f"{game.path}/seats/1/tokens"),
}


@pytest.mark.parametrize("how", ENDS)
def test_an_agreement_does_not_outlast(api, how):
    game = Strangers(api, 3)
    game.propose(0, END), game.propose(1, END)
    ENDS[how](game)
    assert game.read()["proposal"] is None
    assert game.propose(2, END).json["proposal"]["agreed"] == [game.names[2]]


def test_bots_and_those_who_have_left_have_no_say_but_in_deleting(api):
    game = Strangers(api, 4, bots=["random"])
    resigned, handed_over, last = (seat for seat, person in enumerate(game.people) if person)
    game.resign(resigned), game.hand_over(handed_over, "random")
    assert [problem(game.propose(seat, END))[1] for seat in (resigned, handed_over)] == ["resigned", "not_your_seat"]
    assert game.propose(last, END).json["status"] == "finished"
    assert [game.propose(seat, DELETE).status_code for seat in (last, resigned, handed_over)] == [201, 201, 204]
    assert problem(api.get(game.path)) == (404, "not_found")


def test_a_resignation_carries_out_what_all_the_others_have_agreed_to(api):
    game = Strangers(api, 3)
    game.propose(0, END), game.propose(1, END)
    assert game.resign(2).json["state"]["result"]["winners"] == game.names[:2]


def test_a_bad_proposal_is_refused_and_a_seat_makes_only_so_many(api_with):
    game = Strangers(api_with(max_proposals=2))
    bad = [{"type": "rewind"}, END | {"to": 0}, {"type": "win"}, rewind(0), END | {"version": 1}]
    assert [problem(game.propose(0, each))[1] for each in bad] == ["invalid_request"] * 3 + [
        "bad_rewind",
        "stale_version",
    ]
    assert [game.propose(0, each).status_code for each in (END, ABANDON, ABANDON, END)] == [201, 201, 201, 409]
    assert [game.propose(seat, END).json["status"] for seat in (1, 0)] == ["active", "finished"]


def test_a_move_that_comes_between_the_last_agreement_and_the_rewind_stands(api, monkeypatch):
    game = Strangers(api, 3).open_bidding()
    game.propose(0, rewind(0)), game.propose(2, rewind(0))
    around(monkeypatch, api.service.log, "past", before=lambda: game.send(2, PASS))
    assert problem(game.propose(1, rewind(0) | {"version": 2})) == (409, "stale_version")
    assert (game.read("/log")["entries"][-1]["command"], game.read()["proposal"]) == (PASS, None)


def test_a_proposal_reaches_the_feed_and_the_webhooks_of_those_who_must_answer_despite_a_crash(
    backend, receiver, monkeypatch
):
    def crash():
        raise Unavailable("store_unavailable", "Just after the write.")

    game = Strangers(club := Club(backend), key=KEY)
    for seat, person in enumerate(game.people):
        club.hook(f"{receiver.url}/{seat}", person.token)
    club.hook(f"{receiver.url}/chat", format="discord", events=["proposal"])
    cursor = club.now(token=game.people[1].token)
    around(monkeypatch, club.service.archive, "write", after=crash)
    assert game.propose(0, END).status_code == 503
    club.pass_time()
    club.deliver()
    notices = {each.path: each.json for each in receiver.received}
    assert sorted(notices) == ["/1", "/chat"]
    assert notices["/chat"]["content"].startswith(f"{game.names[0]} proposes to end a game of 1860.")
    told = notices["/1"]
    assert (told["type"], told["data"]["player"], told["data"]["proposal"]) == ("proposal", game.names[0], "end")
    game.decline(1)
    game.propose(0, ABANDON)
    assert len(club.owed()) == 2
    game.decline(0)
    club.deliver()
    changes = club.changes(cursor, token=game.people[1].token).json["changes"]
    assert ([each.get("proposal") for each in changes], len(receiver.received)) == (["end", None, "abandon", None], 2)


def test_all_of_it_survives_the_archive_a_backup_and_a_rebuild(api_with, tmp_path):
    game = Strangers(api := api_with(archive_url=tmp_path.as_uri()), 3).open_bidding()
    game.resign(1)
    archive(api.service, game)
    game.propose(0, rewind(0))
    archive(api.service, game)
    before, file = (game.read(), game.people[2].games()), backup_of(api.service)
    wipe(api.service)
    restore(api_with(archive_url=tmp_path.as_uri()).service, file)
    work(api.service)
    verify.rebuild(api.service, game.id)
    assert (api_with(archive_url=tmp_path.as_uri()).get(game.path).json, game.people[2].games()) == before
    assert game.propose(2, rewind(0)).json["version"] == 3
    work(api.service)
    assert verify.verify(api.service, game.id) == []
