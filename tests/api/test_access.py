import pytest

from tests.api.caller import problem
from tests.service.hosting import work

CLUB, ROTATED, OTHER = "club-secret-000001", "club-secret-000002", "other-secret-00001"
KEYS = (("club", CLUB), ("club", ROTATED), ("other", OTHER))
SETUP = {"players": ["Ann", "Bob"]}
BATCH = {"games": 2, "bots": ["random", "random"]}
JOB = {"type": "best_run", "corporation": "IOW"}


@pytest.fixture
def api(api_with):
    return api_with(api_keys=KEYS)


def test_with_keys_creating_anything_and_listing_need_one(api):
    game = api.game(key=CLUB)
    requests = [
        ("POST", "/v1/games", SETUP),
        ("POST", f"{game.path}/forks", {}),
        ("POST", "/v1/imports", {}),
        ("POST", "/v1/batches", BATCH),
        ("GET", "/v1/games"),
    ]
    for request in requests:
        assert problem(api.request(*request)) == (401, "key_required")
        assert problem(api.request(*request, key="wrong-sécret-00000")) == (401, "unknown_key")


def test_reading_and_playing_need_no_key(api):
    api.game(key=CLUB).play_to(3)


def test_a_game_goes_on_when_the_key_that_its_client_still_sends_is_retired(api, api_with):
    game = api.game(key=CLUB)
    game.api = api_with(api_keys=KEYS[1:], rate_limits="on")
    assert game.send(0, {"type": "bid", "amount": 10}, key=CLUB).status_code == 201


def test_a_job_needs_a_key_or_a_token(api):
    game = api.game(key=CLUB, to=5)
    assert problem(api.post(f"{game.path}/jobs", JOB)) == (401, "key_required")
    assert problem(api.post(f"{game.path}/jobs", JOB, token="guess")) == (401, "unknown_token")
    assert api.post(f"{game.path}/jobs", JOB, token=game.seats["S1"]).status_code == 202
    assert api.post(f"{game.path}/jobs", JOB, key=OTHER).status_code == 202


def test_games_belong_to_the_name_so_that_secrets_can_rotate(api):
    own, _ = api.game(key=CLUB, to=1), api.game(key=OTHER)
    work(api.service)
    assert [(game["id"], game["to_act"]) for game in api.get("/v1/games", key=ROTATED).json["games"]] == [
        (own.id, "S3")
    ]


def test_open_creation_lets_anyone_make_games_at_a_limited_rate_but_no_batches(api_with):
    api = api_with(api_keys=KEYS, open_create=True, rate_creations=2)
    assert [api.post("/v1/games", SETUP).status_code for _ in range(3)] == [201, 201, 429]
    assert problem(api.post("/v1/batches", BATCH)) == problem(api.get("/v1/games")) == (401, "key_required")
    assert api.get("/v1/games", key=CLUB).json["games"] == []


@pytest.mark.parametrize(("settings", "status"), [({}, 200), ({"host": "0.0.0.0"}, 403), ({"trusted_proxies": 1}, 403)])
def test_with_no_keys_games_are_listed_only_on_loopback(api_with, settings, status):
    assert api_with(**settings).get("/v1/games").status_code == status


def test_the_listing_is_followed_by_its_cursor(api):
    made = {api.game(key=CLUB).id for _ in range(3)}
    first = api.get("/v1/games?limit=2", key=CLUB).json
    rest = api.get(f"/v1/games?limit=2&cursor={first['next']}", key=CLUB).json
    assert ({game["id"] for game in first["games"] + rest["games"]}, rest["next"]) == (made, None)


def test_only_its_owner_cancels_a_batch(api):
    path = api.post("/v1/batches", BATCH, key=CLUB).headers["Location"]
    assert problem(api.delete(path, key=OTHER)) == (403, "not_your_batch")
    assert api.delete(path, key=ROTATED).json["status"] == "cancelled"


def test_only_the_configured_origins_may_call_from_a_browser(api_with):
    api = api_with(cors_origins=("https://play.example",))
    game = api.game()
    held = {"If-None-Match": api.get(game.path).headers["ETag"]}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    for method, path, headers in (
        ("OPTIONS", "/v1/games", asking),
        ("GET", game.path, held),
        ("GET", "/v1/jobs/x", {}),
    ):
        for origin in ("https://play.example", "https://play.example.org", "https://play-example"):
            allowed = api.request(method, path, headers=headers | {"Origin": origin}).headers.get(
                "Access-Control-Allow-Origin"
            )
            assert allowed == (origin if origin == "https://play.example" else None)
    assert (
        "ETag"
        in api.get(game.path, headers={"Origin": "https://play.example"}).headers["Access-Control-Expose-Headers"]
    )
    assert (
        "Access-Control-Allow-Origin"
        not in api_with().get(game.path, headers={"Origin": "https://play.example"}).headers
    )
