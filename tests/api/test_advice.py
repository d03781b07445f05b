"""Advice and reviews as jobs, and the host's switch."""

import pytest

import wight
from tests.api.caller import problem
from tests.service.hosting import work
from wight.reviews import turning_points
from wight_service.actions import advice

PASS, BID = {"type": "pass"}, {"type": "bid", "amount": 5}
OFF = (403, "advice_off")


def create(api, path="/v1/games", **fields):
    return api.post(path, fields if "forks" in path else {"players": ["Ann", "Bob"], **fields}).json


def send(api, game, route, **body):
    path = f"/v1/games/{game['id']}"
    body["version"] = api.get(path).json["version"]
    assert api.post(f"{path}/{route}", body, token=game["tokens"]["host"]).status_code == 201


def ask(api, game, kind, **fields):
    return api.post(f"/v1/games/{game['id']}/jobs", {"type": kind, **fields}, token=game["tokens"]["host"])


def end(api, game):
    assert api.patch(f"/v1/games/{game['id']}", {"status": "finished"}, token=game["tokens"]["host"]).status_code == 200


@pytest.fixture(autouse=True)
def no_playouts(monkeypatch):
    monkeypatch.setattr(turning_points, "SUSPECTS", 0)


def test_a_review_leaves_out_undone_moves_and_names_the_versions_of_the_rest(api):
    game = create(api)
    send(api, game, "commands", command=BID)
    send(api, game, "commands", command=PASS)
    send(api, game, "rewinds", to=1)
    send(api, game, "commands", command=BID | {"amount": 10})
    location = ask(api, game, "review").headers["Location"]
    work(api.service)
    file = wight.GameFile(["Ann", "Bob"], commands=[BID, BID | {"amount": 10}])
    assert api.get(location).json["result"] == wight.review(file, versions=[0, 1, 4])


def test_a_review_shows_its_progress(api, monkeypatch):
    game, seen, report = create(api), [], api.service.jobs.report
    send(api, game, "commands", command=BID)
    send(api, game, "commands", command=PASS)
    asked = ask(api, game, "review")

    def watched(*arguments):
        report(*arguments)
        seen.append(api.get(asked.headers["Location"]).json)

    monkeypatch.setattr(api.service.jobs, "report", watched)
    work(api.service)
    shares = [job["progress"] for job in (*seen, api.get(asked.headers["Location"]).json)]
    assert {job["status"] for job in seen} == {"running"}
    assert (shares[0], shares[-1], shares) == (0, 1, sorted(set(shares)))
    done = api.get(asked.headers["Location"]).json
    assert ("curve" in asked.json, "curve" in done) == (False, False)
    assert all(job["result"] is None and job["curve"]["chances"] == done["result"]["chances"] for job in seen)


def test_a_review_that_was_stored_without_losses_or_reasons_is_served_as_it_is(api):
    asked = ask(api, create(api), "review")
    stored = wight.review(wight.GameFile(["Ann", "Bob"]))
    move = {"command": PASS, "label": "Pass", "chances": stored["chances"][0]}
    point = {"position": 0, "version": 0, "round": "Auction", "player": "Ann", "difference": 0.1, "text": "Ann…"}
    stored["turning_points"] = [point | {"move": move, "better": move}]
    del stored["losses"]
    api.service.jobs.finish(api.service.jobs.read(asked.json["id"]), stored)
    assert api.get(asked.headers["Location"]).json["result"] == stored


@pytest.mark.parametrize("kind", ["advice", "review"])
def test_without_advice_no_version_gets_any_until_the_game_is_over(api, kind):
    game = create(api, advice=False)
    send(api, game, "commands", command=BID)
    assert (game["advice"], create(api)["advice"]) == (False, True)
    assert problem(ask(api, game, kind)) == problem(ask(api, game, kind, version=0)) == OFF
    assert ask(api, game, "nationalisation").status_code == 202
    end(api, game)
    assert ask(api, game, kind, version=0).status_code == 202


def test_a_fork_is_no_way_round_even_if_it_is_ended_or_forked_again(api):
    game = create(api, advice=False)
    fork = create(api, f"/v1/games/{game['id']}/forks", advice=True)
    assert (fork["advice"], fork["forked_at"], game["forked_at"]) == (False, 0, None)
    end(api, fork)
    second = create(api, f"/v1/games/{fork['id']}/forks")
    assert problem(ask(api, fork, "review")) == problem(ask(api, second, "advice")) == OFF
    end(api, game)
    later = create(api, f"/v1/games/{game['id']}/forks")
    assert ask(api, fork, "review").status_code == ask(api, later, "advice").status_code == 202


@pytest.mark.parametrize("between", ["ended", "deleted"])
def test_a_fork_awaits_every_game_without_advice_that_it_descends_from(api, between):
    chain = [create(api, advice=False)]
    for _ in range(3):
        chain.append(create(api, f"/v1/games/{chain[-1]['id']}/forks"))
    first, playing, middle, last = chain
    for game in (first, middle, last):
        end(api, game)
    if between == "deleted":
        api.delete(f"/v1/games/{middle['id']}", token=middle["tokens"]["host"])
    later = create(api, f"/v1/games/{last['id']}/forks")
    assert {problem(ask(api, game, kind)) for game in (last, later) for kind in ("review", "advice")} == {OFF}
    end(api, playing)
    assert ask(api, last, "review").status_code == 202


def test_a_chain_of_forks_without_advice_has_a_limit(api, monkeypatch):
    monkeypatch.setattr(advice, "MOST_AWAITED", 1)
    game = create(api, advice=False)
    fork = create(api, f"/v1/games/{game['id']}/forks")
    assert problem(api.post(f"/v1/games/{fork['id']}/forks")) == (422, "invalid_request")
    end(api, game)
    assert api.post(f"/v1/games/{fork['id']}/forks").status_code == 201


@pytest.mark.slow
@pytest.mark.parametrize(("has_advice", "status"), [(True, 201), (False, 422)])
def test_a_game_without_advice_that_is_over_cannot_be_reviewed_and_then_played_on(api, has_advice, status):
    game = create(api, advice=has_advice, bots={"Ann": "greedy", "Bob": "greedy"}, house_rules={"bank": 2000})
    work(api.service)
    path, token = f"/v1/games/{game['id']}", game["tokens"]["host"]
    over = api.get(path).json
    assert (over["status"], ask(api, game, "review").status_code) == ("finished", 202)
    assert api.post(f"{path}/rewinds", {"version": over["version"], "to": 9}, token=token).status_code == status
    work(api.service, "bots")
    assert api.get(path, token=token).json["you"]["redo_to"] == (over["version"] if has_advice else None)


def test_a_lobby_hands_the_switch_to_its_game(api):
    token = api.post("/v1/people", {"name": "Ann"}).json["token"]
    lobby = api.post("/v1/lobbies", {"size": 2, "bots": ["random"], "advice": False}, token=token).json
    assert lobby["advice"] is api.get(f"/v1/games/{lobby['game']}").json["advice"] is False
