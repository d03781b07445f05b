import pytest

from tests.api.caller import problem
from tests.people.someone import BID, PASS
from tests.service.hosting import FIRST_RUN, work
from wight_service.admin.verify import verify
from wight_service.store.listing import listing

CLUB = "club-secret-000001"


def test_a_key_is_told_that_it_is_host_even_if_it_holds_a_spectators_answer(api_with):
    game = (api := api_with(api_keys=(("club", CLUB),))).game(key=CLUB)
    held = {"If-None-Match": api.get(game.path).headers["ETag"]}
    assert api.get(game.path, key=CLUB, headers=held).json["you"]["host"]


def test_a_name_and_metadata_are_kept_until_they_are_replaced(api):
    made = api.post("/v1/games", {"players": ["A", "B"], "name": "Friday", "metadata": {"a": [None]}}).json
    path, host = f"/v1/games/{made['id']}", made["tokens"]["host"]
    api.patch(f"{path}/seats/1", {"metadata": {"b": 1}}, token=host)
    game = api.patch(path, {"name": " "}, token=host).json
    assert (game["name"], game["metadata"], game["seats"][1]["metadata"]) == (None, {"a": [None]}, {"b": 1})
    game = api.patch(path, {"name": "Saturday", "metadata": None}, token=host).json
    assert (game["metadata"], game["status"], game["version"]) == ({}, "active", 0)
    work(api.service)
    assert api.get("/v1/games").json["games"][0]["name"] == "Saturday"


@pytest.mark.parametrize(
    ("metadata", "fits"),
    [
        ({"a": "é" * 16}, True),
        ({"a": "é" * 16 + "x"}, False),
        ({"a": [[[[[[[1]]]]]]]}, True),
        ({"a": [[[[[[[[]]]]]]]]}, False),
        ([], False),
    ],
)
def test_metadata_has_a_size_and_a_depth_wherever_it_is_given(api_with, metadata, fits):
    game, given = (api := api_with(max_metadata_bytes=40)).game(), {"metadata": metadata}
    answers = [
        api.post("/v1/games", {"players": ["A", "B"]} | given),
        api.post(f"{game.path}/forks", given),
        api.post("/v1/lobbies", {"size": 2} | given),
        *(api.patch(path, given, token=game.host) for path in (game.path, f"{game.path}/seats/0")),
    ]
    assert [answer.status_code for answer in answers] == ([201, 201, 201, 200, 200] if fits else [422] * 5)


def test_a_game_that_the_host_ends_is_finished_everywhere(api):
    game = api.game(to=FIRST_RUN)
    values = {name: player["value"] for name, player in game.read()["state"]["players"].items()}
    result = {"reason": "ended_early", "scores": values, "winners": [max(values, key=values.get)]}
    ended = api.patch(game.path, {"status": "finished"}, token=game.host).json
    assert (ended["status"], ended["state"]["result"], ended["state"]["to_act"], ended["legal"]) == (
        "finished",
        result,
        None,
        [],
    )
    work(api.service)
    assert [(line["result"], line["to_act"]) for line in api.get("/v1/games?status=finished").json["games"]] == [
        (result, None)
    ]
    assert [api.get(f"{game.path}/export{at}").json.get("ended_early") for at in ("", "?version=9")] == [True, None]
    assert (game.read("?version=9")["status"], verify(api.service, game.id)) == ("active", [])
    assert problem(game.send(FIRST_RUN, PASS)) == (422, "game_over")
    assert problem(api.patch(game.path, {"status": "abandoned"}, token=game.host)) == (422, "game_over")
    assert api.post(f"{game.path}/forks", {}).json["status"] == "active"


def test_an_export_that_a_client_holds_is_out_of_date_once_the_game_is_ended(api):
    game = api.game(to=1)
    held = {"If-None-Match": api.get(f"{game.path}/export").headers["ETag"]}
    api.patch(game.path, {"status": "finished"}, token=game.host)
    assert api.get(f"{game.path}/export", headers=held).json["ended_early"]


def test_a_move_that_races_with_the_ending_counts(api, api_with, monkeypatch):
    game, other = api.game(), api_with()
    write = other.service.archive.write

    def after_a_move(script):
        monkeypatch.undo()
        game.send(0, BID)
        return write(script)

    monkeypatch.setattr(other.service.archive, "write", after_a_move)
    ended = other.patch(game.path, {"status": "finished"}, token=game.host).json
    assert (ended["version"], ended["status"], game.read("?version=0")["status"]) == (1, "finished", "active")


def test_the_listing_filters_by_player_and_by_time_of_change(api, monkeypatch):
    made = [api.post("/v1/games", {"players": [name, "Zed"]}).json for name in ("Ann", "Bob", "Cy", "Ann")]
    paths, ids = [f"/v1/games/{game['id']}" for game in made], [game["id"] for game in made]
    api.patch(paths[0], {"name": "Renamed"}, token=made[0]["tokens"]["host"])
    api.post(f"{paths[1]}/commands", {"version": 0, "command": BID}, token=made[1]["tokens"]["host"])
    api.put(f"{paths[2]}/seats/0/orders", {"run": "total"}, token=made[2]["tokens"]["seats"]["Cy"])
    work(api.service)
    since = api.get("/v1/games").json["games"][-1]["updated_at"]
    monkeypatch.setattr(listing, "MOST_SEARCHED", 2)

    def found(query, cursor=""):
        page = api.get(f"/v1/games?{query}&cursor={cursor}").json
        return [ids.index(game["id"]) for game in page["games"]] + (found(query, page["next"]) if page["next"] else [])

    assert (found("player=Ann"), found(f"updated_since={since}")) == ([3, 0], [1, 0])
    assert (found(f"player=Ann&updated_since={since}"), found("player=Zed&limit=1")) == ([0], [3, 2, 1, 0])
    assert problem(api.get("/v1/games?updated_since=yesterday")) == (422, "invalid_request")
