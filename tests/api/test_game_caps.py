"""The games that one API key or address keeps."""

import pytest

from tests.api.caller import problem
from tests.following.club import KEY, RIVAL, SETTINGS
from tests.people.conftest import backend  # noqa: F401
from tests.people.someone import Someone

FULL, NEW = (409, "too_many_games"), {"players": ["Ann", "Bob"]}
STRANGER = {"address": "192.0.2.1"}


def test_the_caps_are_on_by_default(api_with):
    limits = api_with(host="0.0.0.0").get("/v1/limits").json
    assert (limits["max_key_games"], limits["max_address_games"]) == (100_000, 2_000)
    assert api_with().get("/v1/limits").json["max_address_games"] is None


@pytest.mark.parametrize(
    ("who", "other"),
    [({"key": KEY}, {"key": RIVAL}), (STRANGER, {"address": "192.0.2.2"}), (STRANGER, {"key": KEY, **STRANGER})],
)
def test_every_way_of_making_a_game_counts_until_the_game_is_deleted(api_with, tmp_path, who, other):
    caps = {"max_key_games": 4, "max_address_games": 4, "archive_url": tmp_path.as_uri()}
    api, once = (
        api_with(**SETTINGS, **caps, open_create=True, rate_limits="off"),
        {"Idempotency-Key": "9f1c2a7e-5b3d-4e8f-a6c0-7d2b1e4f8a93"},
    )
    first, ann = api.game(**who), Someone(api)
    ways = [
        lambda: api.post(f"{first.path}/forks", {}, **who),
        lambda: api.post("/v1/imports", first.read("/export"), **who),
        lambda: ann.post("/v1/lobbies", {"size": 2, "bots": ["random"]}, **who),
    ]
    made = [way() for way in ways]
    assert [each.status_code for each in made] == [201] * 3
    api.patch(first.path, {"status": "abandoned"}, token=first.host)
    api.service.folds.fold(first.id)
    assert api.service.archiver.archive(first.id)
    assert [problem(way()) for way in (*ways, lambda: api.post("/v1/games", NEW, **who))] == [FULL] * 4
    assert api.post("/v1/games", NEW, **other).status_code == 201
    api.delete(first.path, token=first.host)
    last, repeat = (api.post("/v1/games", NEW, headers=once, **who).json["id"] for _ in range(2))
    assert last == repeat and problem(api.post("/v1/games", NEW, **who)) == FULL


def test_a_lobby_starts_only_while_its_opener_has_room(api_with):
    api = api_with(rate_limits="on", max_address_games=1)
    lobby = api.post("/v1/lobbies", {"size": 2, "bots": ["random"]}, **STRANGER).headers["Location"]
    game, ann = api.game(**STRANGER), Someone(api)
    assert problem(ann.post(f"{lobby}/members")) == FULL
    api.delete(game.path, token=game.host)
    assert ann.post(f"{lobby}/members").json["game"]
    assert problem(api.post("/v1/games", NEW, **STRANGER)) == FULL
    assert api.post("/v1/games", NEW).status_code == 201


def test_a_cap_that_one_partition_can_judge_is_still_exact(api_with):
    api = api_with(**SETTINGS, partitions=1, max_key_games=17)
    assert [api.post("/v1/games", NEW, key=KEY).status_code for _ in range(18)] == [201] * 17 + [409]
