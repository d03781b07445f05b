"""Every route answers for an archived game as it did before."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.caller import Api, Table, problem
from tests.archive.helpers import archive, away
from tests.harness.processes import eventually
from tests.people.someone import Someone
from tests.service.hosting import FIRST_RUN, work
from wight_service.store.keys import Key

KEY = {"Idempotency-Key": "5f0c2b1e7d94a3c6"}


@pytest.fixture
def table(service):
    table = Api(service).game(to=FIRST_RUN - 1, headers=KEY)
    work(service)
    return table


@pytest.fixture
def shelved(table, service, process):
    """The table, archived, at an API that has never seen it."""
    archive(service, table)
    table.api = Api(process())
    return table


def test_every_read_gives_the_same_bytes_and_leaves_the_game_archived(table, service, process):
    endings = "", "?hints=true", "?version=7", "/log", "/log?after=3&limit=5", "/log?after=999", "/board.svg"
    paths = [table.path + ending for ending in (*endings, "/export", "/stats", "/components", "/seats/0/orders")]
    token = next(iter(table.seats.values()))

    def answers():
        found = [Api(process()).get(path, token=token) for path in paths] + [table.api.get("/v1/games")]
        return [(answer.status_code, answer.headers.get("ETag"), answer.data) for answer in found]

    before = answers()
    archive(service, table)
    assert answers() == before
    assert {status for status, _, _ in before} == {200}
    assert problem(Api(process()).get(f"{table.path}?version=999")) == (404, "not_found")
    assert service.archive.stub(table.id)


def test_a_fork_a_job_a_repeated_move_and_a_refused_one_leave_it_archived(shelved, service):
    api, version = shelved.api, FIRST_RUN - 1
    fork = Table(api, api.post(f"{shelved.path}/forks", {"at": 20}).json)
    assert fork.read()["state"] == shelved.read("?version=20")["state"]
    job = api.post(f"{shelved.path}/jobs", {"type": "nationalisation"}, token=shelved.host).json
    work(service)
    assert api.get(f"/v1/jobs/{job['id']}").json["status"] == "done"
    last = shelved.lines[version]
    assert shelved.send(version - 1, last["command"], shelved.seats[last["player"]]).status_code == 200
    assert shelved.send(version, {"type": "pass"}, "wt_wrong").status_code == 401
    assert service.archive.stub(shelved.id)


def test_a_repeated_creation_gives_the_archived_game(shelved):
    assert shelved.api.game(headers=KEY).id == shelved.id


def test_a_long_poll_hears_the_move_that_brings_the_game_back(shelved):
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(shelved.read, f"?after={FIRST_RUN - 1}&wait=30")
        eventually(lambda: shelved.api.service.changes.waiting, "the long poll")
        shelved.play_to(FIRST_RUN)
        assert waiting.result()["version"] == FIRST_RUN


def test_with_the_archive_away_only_its_games_get_503(table, service, process, folder):
    held = {"If-None-Match": table.api.get(table.path).headers["ETag"]}
    archive(service, table)
    table.api = api = Api(process())
    with away(folder):
        assert problem(api.get(table.path)) == problem(table.send(0, {"type": "pass"})) == (503, "archive_unavailable")
        assert api.get(table.path, headers=held).status_code == 304
        assert api.get("/readyz").status_code == 200
        api.game(to=3)
        assert len(api.get("/v1/games").json["games"]) == 2
    table.play_to(FIRST_RUN)


def test_a_process_with_no_archive_answers_503(shelved, process):
    assert problem(Api(process(archive_url="")).get(shelved.path)) == (503, "archive_unavailable")


def test_an_archive_that_hangs_is_given_up_on(shelved, process, folder):
    file = next(folder.rglob(f"{shelved.id}*"))
    file.unlink()
    os.mkfifo(file)
    assert problem(Api(process(archive_timeout_seconds=1)).get(shelved.path)) == (503, "archive_unavailable")
    file.write_bytes(b"")  # lets the thread end


def test_a_person_who_is_host_can_delete_a_game_while_the_archive_is_away(service, process, folder):
    ann, bob = Someone(api := Api(service)), Someone(api)
    table = api.game(token=ann.token)
    bob.claim(table, 0)
    archive(service, table)
    with away(folder):
        assert problem(Api(process()).delete(table.path, token=bob.token)) == (503, "archive_unavailable")
        assert Api(process()).delete(table.path, token=ann.token).status_code == 204


def test_every_listing_stays_the_same_with_two_members_for_each_archived_game(process):
    secrets = {"club": "the-secret-of-the-club", "club-2": "the-secret-of-its-rival"}
    api, keyless = Api(service := process(api_keys=tuple(secrets.items()), open_create=True)), Api(process())
    owners = [*secrets.values(), None]
    tables = [api.game(to=number % 2, key=key) for key in owners for number in range(4)]
    for table in tables[::4]:
        api.patch(table.path, {"status": "abandoned"}, token=table.host)

    def ids(key, query):
        found, cursor = [], ""
        while cursor is not None:
            page = (api if key else keyless).get(f"/v1/games?limit=3&cursor={cursor}&{query}", key=key).json
            found, cursor = found + [each["id"] for each in page["games"]], page["next"]
        return found

    def listings():
        queries = "", "status=active", "status=abandoned", "to_act=S2", "player=S1"
        return [ids(key, query) for key in owners for query in queries]

    work(service)
    before = listings()
    assert [len(each) for each in before] == [4, 3, 1, 1, 4] * 2 + [12, 9, 3, 3, 12]
    for some in (tables[::2], tables[1::2]):
        archive(service, *some)
        assert listings() == before
    index = [each.name(Key.listing) for each in service.database.partitions]
    assert sum(map(service.database.client.zcard, index)) == 9 * 2 + 3
    api.post(f"{tables[1].path}/messages", {"text": "This brings it back."}, token=tables[1].host)
    assert listings() == before
    for table in tables:
        api.delete(table.path, token=table.host)
    assert not any(map(service.database.client.exists, index))
