"""A Redis user with too few permissions, and what the log says about Redis's errors."""

import logging

import pytest
from redis.exceptions import NoPermissionError, ResponseError

from tests.harness.manual import documented_user
from tests.harness.processes import eventually
from tests.harness.service import Api, run_wight
from tests.recordings import recording
from wight_api.app import create_app
from wight_service.logs import LineFormatter
from wight_service.service import Service
from wight_service.settings import Settings
from wight_service.store.server.outages import cause

SETUP, MOVE = recording("random-0002")[:2]
NEW_GAME = {"players": SETUP["players"], "options": SETUP["options"]}


@pytest.fixture
def user(redis_server, redis_url):
    yield lambda *changes: documented_user(redis_server, *changes)
    redis_server.client.acl_deluser("wight")


def api_at(url):
    return create_app(service=Service(Settings(redis_url=url), notify=lambda _: None)).test_client()


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("resetchannels", "PUBLISH on the channels wight:*"),
        ("-info", "INFO"),
        ("-@stream", "XADD"),
        ("-@scripting", "scripts"),
        ("resetkeys", "keys wight:*"),
    ],
)
def test_what_the_user_lacks_is_named_and_nothing_is_written_until_it_is_mended(user, redis_server, change, named):
    api = api_at(user(change))
    for answer in (api.get("/readyz"), api.post("/v1/games", json=NEW_GAME)):
        assert answer.status_code == 503 and named in answer.json["detail"]
    assert redis_server.client.dbsize() == 0
    user()
    assert (api.post("/v1/games", json=NEW_GAME).status_code, api.get("/readyz").status_code) == (201, 200)


@pytest.mark.parametrize(("change", "status", "entries"), [("resetchannels", 201, 2), ("-@sortedset", 503, 1)])
def test_a_move_is_whole_or_absent_when_a_permission_goes_in_mid_game(user, redis_server, change, status, entries):
    api, store = api_at(user()), redis_server.client
    game = api.post("/v1/games", json=NEW_GAME).json
    store.delete(*store.keys("*:flags:games*"), "none")
    user(change)
    host = {"Authorization": f"Bearer {game['tokens']['host']}"}
    answer = api.post(f"/v1/games/{game['id']}/commands", json={"version": 0, "command": MOVE["command"]}, headers=host)
    assert (answer.status_code, store.xlen(*store.keys("*:log:*"))) == (status, entries)
    assert bool(store.keys("*:flags:games*")) == (status == 201)
    assert api.get("/readyz").status_code == 503


@pytest.mark.slow
def test_each_role_names_a_missing_permission_at_its_start(user, tmp_path):
    url = user("-info")
    for arguments in (["serve", "--port", 0], ["worker"]):
        result = run_wight(*arguments, redis_url=url)
        assert result.returncode == 1 and "lacks permissions: INFO" in result.stderr and "PASSWORD" not in result.stderr
    with Api(tmp_path / "api.log", redis_url=url) as api:
        eventually(lambda: "lacks permissions: INFO" in api.output)


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (NoPermissionError("No permissions for 'info'"), "NoPermissionError: No permissions for 'info'"),
        (ResponseError(f"no key log:{'ab' * 16}"), "ResponseError: no key log:abababab[hidden]"),
        (ResponseError("unknown command 'AUTH', with args beginning with: 'hunter2'"), "beginning with: [hidden]"),
    ],
)
def test_an_error_is_logged_with_its_message_and_without_secrets(error, logged):
    record = logging.makeLogRecord({"msg": "Redis failed: %r", "args": (error,)})
    assert logged in LineFormatter(as_json=False).format(record)


def test_a_full_disk_that_the_server_reports_is_named_to_the_caller():
    assert "disk is full" in cause(ResponseError("MISCONF Errors writing to the AOF file: No space left on device"))
