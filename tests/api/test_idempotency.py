"""A repeat gives tokens and ids, so only someone who can be the first sender gets one."""

import random
import string
import uuid
from base64 import urlsafe_b64encode

import pytest

from tests.api.caller import problem
from wight_service.store.idempotency import looks_random

KEY = "the-secret-of-the-club"
REUSED = (422, "idempotency_key_reused")
CREATIONS = {
    "person": lambda api: ("/v1/people", {"name": "Ann"}),
    "game": lambda api: ("/v1/games", {"players": ["Ann", "Bob"]}),
    "fork": lambda api: (f"{api.game().path}/forks", {}),
    "import": lambda api: ("/v1/imports", api.game().read("/export")),
    "lobby": lambda api: ("/v1/lobbies", {"size": 2}),
    "batch": lambda api: ("/v1/batches", {"bots": ["random", "random"], "games": 1}),
}


def twice(api, kind, request_key, **who):
    request = CREATIONS[kind](api)
    return [api.post(*request, headers={"Idempotency-Key": request_key}, **who) for _ in range(2)]


@pytest.mark.parametrize("kind", CREATIONS)
def test_a_key_that_can_be_guessed_makes_something_once_and_never_gives_it_again(api, kind):
    first, second = twice(api, kind, "1")
    assert (first.status_code < 300, problem(second)) == (True, REUSED)
    first, second = twice(api, kind, "d2f1c0a4-7b3e-4c59-8e61-0a9b5f47c3d8")
    assert first.json["id"] == second.json["id"]


def test_a_person_or_an_api_key_may_repeat_with_any_key_except_to_get_a_persons_token(api_with):
    api = api_with(api_keys=(("club", KEY),), open_create=True)
    for who in ({"key": KEY}, {"token": api.post("/v1/people", {"name": "Ann"}).json["token"]}):
        first, second = twice(api, "game", "1", **who)
        assert first.json["id"] == second.json["id"]
    assert problem(twice(api, "person", "2", key=KEY)[1]) == REUSED


@pytest.mark.parametrize(
    "key",
    [
        "abc123",
        "create-person-ann-attempt-1",
        "CreatePersonAnnAttempt1",
        "signup_1798710000123",
        "game20261231093857",
        "1798710000123456789",
        "2026-12-31T09:38:57.123Z",
        "00000000-0000-0000-0000-000000000001",
        "k" * 255,
        "0123456789abcdef" * 2,
        string.ascii_lowercase,
        "Aaa" * 85,
    ],
    ids=lambda key: key[:36],
)
def test_what_two_callers_could_think_of_is_not_random(key):
    assert not looks_random(key)


@pytest.mark.parametrize(
    "make",
    [
        lambda rng: str(uuid.UUID(bytes=rng.randbytes(16), version=4)),
        lambda rng: "game-" + rng.randbytes(12).hex(),
        lambda rng: urlsafe_b64encode(rng.randbytes(24)).decode(),
        lambda rng: "".join(rng.choices(string.ascii_lowercase, k=24)),
        lambda rng: "-".join(str(rng.getrandbits(32)) for _ in range(4)),  # as the page makes them
    ],
)
def test_the_usual_random_keys_are(make):
    rng = random.Random(1860)
    assert [key for _ in range(2000) if not looks_random(key := make(rng))] == []
