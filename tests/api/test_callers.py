"""Every route, with every kind of caller: who gets in. A route of the OpenAPI document without a row fails here."""

from contextlib import contextmanager
from dataclasses import dataclass, replace
from ipaddress import ip_network
from uuid import uuid4

import pytest

from tests.api.caller import Api, openapi
from tests.people.someone import Browser
from tests.recordings import recording
from tests.service.hosting import FIRST_RUN, Backend, all_keys, work
from wight_service.service import Service

CLUB, RIVAL = "club-secret-000001", "rival-secret-00001"
NOT_REPLICATED = 503, "not_replicated"

# The service has keys. "The seat" is the one to act, and the key `club` made the game, the lobby and the batch.
HOSTS = {"host", "own key", "host person"}
THE_SEAT = {"seat", "holder", "second browser"}
OTHER_SEATS = {"other seat", "other holder", "other seat with own key"}
AT_THE_TABLE = HOSTS | THE_SEAT | OTHER_SEATS
PEOPLE = {"host person", "holder", "other holder", "stranger", "second browser"}
KEYS = {"own key", "other key", "other seat with own key"}
SIGNED_OUT = {"signed out", "signed-out browser", "its seat token", "its host token"}
BAD_TOKENS = SIGNED_OUT | {"wrong token", "another game's token", "deleted person"}
EVERYONE = AT_THE_TABLE | PEOPLE | KEYS | BAD_TOKENS | {"nobody", "wrong key", "cookie alone"}
READERS = EVERYONE - BAD_TOKENS
LOBBY_HOSTS = {"host person", "own key"}
BROWSERS = {"second browser", "signed-out browser"}
FOLLOWERS = PEOPLE | {"own key", "other key"}


@dataclass
class Row:
    """`body` may be a function of the world. `query` starts with its question mark."""

    admitted: set
    body: object = None
    query: str = ""
    refusals: tuple = (401, 403)


GAME, SEAT, LOBBY = "/v1/games/{game_id}", "/v1/games/{game_id}/seats/{seat}", "/v1/lobbies/{lobby_id}"
RUN = recording("worked-example")[FIRST_RUN + 1]
PREVIEW = {"version": FIRST_RUN, "commands": [RUN["command"]]}
BATCH = {"games": 1, "bots": ["random", "random"]}
# No worker runs once there is a webhook, so nothing is sent.
WEBHOOK, NEW_WEBHOOK, HIDDEN = "/v1/webhooks/{webhook_id}", {"url": "http://127.0.0.1/hook"}, (401, 404)
ROWS = {
    "POST /v1/games": Row(KEYS, {"players": ["Ann", "Bob"]}),
    "GET /v1/games": Row(KEYS),
    f"GET {GAME}": Row(READERS),
    f"PATCH {GAME}": Row(HOSTS, {"status": "finished"}),
    f"DELETE {GAME}": Row(HOSTS),
    f"POST {GAME}/forks": Row(KEYS, {"at": 0}),
    f"POST {GAME}/commands": Row(HOSTS | THE_SEAT, {"version": FIRST_RUN, "command": RUN["command"]}),
    f"POST {GAME}/rewinds": Row(HOSTS | THE_SEAT, {"version": FIRST_RUN, "to": FIRST_RUN - 1}),
    f"POST {GAME}/previews": Row(READERS, PREVIEW),
    f"POST {GAME}/quotes": Row(EVERYONE, {"version": FIRST_RUN, "routes": []}),
    f"GET {GAME}/log": Row(EVERYONE, query="?limit=1"),
    f"GET {GAME}/export": Row(EVERYONE, query="?version=0"),
    f"GET {GAME}/stats": Row(EVERYONE, query="?version=0"),
    f"GET {GAME}/board.svg": Row(EVERYONE),
    f"GET {GAME}/board.png": Row(EVERYONE),
    f"POST {GAME}/previews/board.png": Row(READERS, {"version": FIRST_RUN, "commands": []}),
    f"GET {GAME}/components": Row(EVERYONE),
    f"POST {GAME}/jobs": Row(AT_THE_TABLE | KEYS, {"type": "nationalisation"}),
    f"POST {GAME}/messages": Row(AT_THE_TABLE, {"text": "Hello"}),
    f"GET {GAME}/messages": Row(AT_THE_TABLE),
    f"PUT {GAME}/messages/read": Row(PEOPLE - {"stranger"}, {"id": 1}),
    f"PATCH {SEAT}": Row(HOSTS | THE_SEAT, {"display_name": "Zed"}),
    f"POST {SEAT}/tokens": Row(HOSTS | THE_SEAT),
    f"POST {SEAT}/claim": Row(PEOPLE, lambda world: world.callers["seat"]),
    f"POST {SEAT}/resignation": Row(THE_SEAT),
    f"POST {GAME}/proposals": Row(THE_SEAT | OTHER_SEATS, {"type": "end"}),
    f"DELETE {GAME}/proposals": Row(THE_SEAT | OTHER_SEATS),
    f"PUT {SEAT}/holder": Row(KEYS - {"other key"}, lambda world: {"person": world.ids["person_id"]}),
    f"POST {GAME}/host/claim": Row(PEOPLE, lambda world: world.callers["host"]),
    f"POST {GAME}/host/tokens": Row(HOSTS),
    f"GET {SEAT}/orders": Row(THE_SEAT),
    f"PUT {SEAT}/orders": Row(THE_SEAT, {"pass_when_forced": True}),
    "POST /v1/people": Row(KEYS, {"name": "Zed"}),
    "POST /v1/people/{person_id}/tokens": Row(KEYS - {"other key"}),
    "GET /v1/people/{person_id}": Row(EVERYONE),
    "GET /v1/people/{person_id}/games": Row(EVERYONE),
    "GET /v1/ratings": Row(EVERYONE),
    f"GET {GAME}/ratings": Row(set(), refusals=(404,)),  # it has no result
    "GET /v1/me": Row(PEOPLE),
    "PATCH /v1/me": Row(PEOPLE, {"name": "Zed"}),
    "DELETE /v1/me": Row(PEOPLE),
    "POST /v1/me/tokens": Row(PEOPLE),
    "DELETE /v1/me/tokens": Row(PEOPLE),
    "GET /v1/me/devices": Row(PEOPLE),
    "DELETE /v1/me/devices/{device_id}": Row({"holder"}, refusals=HIDDEN),
    "POST /v1/me/sign-in-links": Row(PEOPLE),
    "POST /v1/me/recovery-code": Row(PEOPLE),
    "POST /v1/sign-ins": Row(EVERYONE, lambda world: world.recovery),
    "GET /v1/session": Row(BROWSERS),
    "POST /v1/session": Row({"second browser"}),
    "DELETE /v1/session": Row({"second browser"}),
    "GET /v1/me/games": Row(PEOPLE),
    "GET /v1/me/lobbies": Row(PEOPLE),
    "POST /v1/lobbies": Row(KEYS, {"size": 2}),
    "GET /v1/lobbies": Row(EVERYONE),
    f"GET {LOBBY}": Row(EVERYONE),
    f"DELETE {LOBBY}": Row(LOBBY_HOSTS),
    f"POST {LOBBY}/members": Row(PEOPLE),
    f"DELETE {LOBBY}/members": Row(PEOPLE),
    f"DELETE {LOBBY}/members/{{person_id}}": Row(LOBBY_HOSTS),
    f"POST {LOBBY}/invitations": Row(LOBBY_HOSTS, lambda world: {"invite": [world.stranger]}),
    f"DELETE {LOBBY}/invitations": Row(PEOPLE),
    f"POST {LOBBY}/start": Row(LOBBY_HOSTS),
    "GET /v1/me/invitations": Row(PEOPLE),
    f"POST {GAME}/rematches": Row({"other seat with own key"}),
    "GET /v1/bots": Row(EVERYONE),
    "PUT /v1/me/presence": Row({"holder"}, {}),
    "DELETE /v1/me/presence": Row(PEOPLE),
    f"POST {LOBBY}/bots": Row(LOBBY_HOSTS, {"bot": "random"}),
    "GET /v1/changes": Row(FOLLOWERS),
    "POST /v1/webhooks": Row(FOLLOWERS, NEW_WEBHOOK),
    "GET /v1/webhooks": Row(FOLLOWERS),
    f"GET {WEBHOOK}": Row({"holder"}, refusals=HIDDEN),
    f"GET {WEBHOOK}/deliveries": Row({"holder"}, refusals=HIDDEN),
    f"DELETE {WEBHOOK}": Row({"holder"}, refusals=HIDDEN),
    "GET /v1/jobs/{job_id}": Row(EVERYONE),
    "POST /v1/imports": Row(KEYS, lambda world: world.file),
    "POST /v1/batches": Row(KEYS, BATCH),
    "GET /v1/batches": Row(KEYS),
    "GET /v1/batches/{batch_id}": Row(EVERYONE),
    "GET /v1/batches/{batch_id}/results": Row(EVERYONE),
    "DELETE /v1/batches/{batch_id}": Row(KEYS - {"other key"}),
    "GET /v1/components": Row(EVERYONE),
    "POST /v1/qr-codes": Row(EVERYONE, {"link": "https://example.org/"}),
    "GET /v1/limits": Row(EVERYONE),
    "GET /v1/languages": Row(EVERYONE),
    "GET /v1/languages/{code}": Row(EVERYONE),
    "GET /healthz": Row(EVERYONE),
    "GET /readyz": Row(EVERYONE),
    "GET /metrics": Row(EVERYONE),
}


class World:
    """One of each thing that a path can name, and the `token` and `key` that each kind of caller sends."""

    def __init__(self, backend):
        keys, allowed = (("club", CLUB), ("rival", RIVAL)), (ip_network("127.0.0.1"),)
        self.api = api = Api(backend.service(api_keys=keys, partitions=1, webhook_allow=allowed))
        api.service.broker.depth = lambda queue: 0  # for /metrics, since there is no broker
        made = {name: api.post("/v1/people", {"name": name, "bot": name == "holder"}, key=CLUB) for name in PEOPLE}
        people, self.stranger = {name: each.json["token"] for name, each in made.items()}, made["stranger"].json["id"]
        signed_out = api.post("/v1/me/tokens", token=people["holder"]).json["token"]
        api.delete("/v1/me/tokens", token=people["holder"])
        as_opener = {"key": CLUB, "token": people["host person"]}
        game = api.game(to=FIRST_RUN, **as_opener)
        players = list(game.seats)
        seat = players.index(RUN["player"])
        laptop = Browser(api, token=api.post("/v1/me/tokens", token=people["host person"]).json["token"])
        laptop.delete("/v1/session")
        kept = {"its seat token": game.seats[players[seat]], "its host token": game.host}
        game.host = api.post(f"{game.path}/host/tokens", key=CLUB).json["token"]
        for number, player in enumerate(players):
            game.seats[player] = api.post(f"{game.path}/seats/{number}/tokens", key=CLUB).json["token"]
        seats = {"seat": game.seats[players[seat]], "other seat": game.seats[players[seat - 1]]}
        for person, kind, number in (
            ("holder", "seat", seat),
            ("other holder", "other seat", (seat - 1) % len(players)),
        ):
            api.post(f"{game.path}/seats/{number}/claim", {"token": seats[kind]}, token=people[person])
        people["deleted person"] = deleted = api.post("/v1/people", {"name": "Gone"}, key=CLUB).json["token"]
        third = (seat + 1) % len(players)
        assert api.post(f"{game.path}/seats/{third}/claim", {"token": game.seats[players[third]]}, token=deleted).json[
            "person"
        ]
        api.delete("/v1/me", token=deleted)
        second = Browser(api, token=people.pop("second browser"))
        second.post(f"{game.path}/seats/{seat}/claim", {"token": seats["seat"], "alongside": True})
        self.recovery = api.post("/v1/me/recovery-code", token=people["stranger"]).json
        tokens = people | seats | kept | {"host": game.host, "signed out": signed_out, "wrong token": "wt_wrong"}
        tokens["another game's token"] = api.game(key=RIVAL).host
        keys = {"own key": CLUB, "other key": RIVAL, "wrong key": "wrong-secret-00001"}
        self.callers = {name: {"token": token} for name, token in tokens.items()}
        self.callers |= {name: {"key": key} for name, key in keys.items()}
        self.callers |= {"nobody": {}, "other seat with own key": {"token": seats["other seat"], "key": CLUB}}
        self.callers |= {"second browser": {"cookie": second.cookie}, "signed-out browser": {"cookie": laptop.cookie}}
        self.callers["cookie alone"] = {"headers": {"Cookie": second.cookie}}
        api.post(f"{game.path}/messages", {"text": "Welcome"}, key=CLUB)
        work(api.service)
        self.file = api.get(f"{game.path}/export?version=0").json
        self.ids = {
            "game_id": game.id,
            "seat": seat,
            "device_id": api.get("/v1/me/devices", token=people["holder"]).json["devices"][0]["id"],
            "person_id": api.get("/v1/me", token=people["holder"]).json["id"],
            "lobby_id": api.post("/v1/lobbies", {"size": 4, "bots": ["random"]}, **as_opener).json["id"],
            "code": "nl",
            "job_id": api.post(f"{game.path}/jobs", {"type": "best_run"}, key=CLUB).json["id"],
            "webhook_id": api.post("/v1/webhooks", NEW_WEBHOOK, token=people["holder"]).json["id"],
            "batch_id": api.post("/v1/batches", BATCH, key=CLUB).json["id"],
        }
        api.post(f"/v1/lobbies/{self.ids['lobby_id']}/invitations", {"invite": [self.ids["person_id"]]}, key=CLUB)
        self._saved = self._dump()

    def _dump(self):
        """A hash is kept by its fields, since merely reading one can change their order in a dump."""
        client = self.api.service.database.client
        keys = all_keys(self.api.service)
        return {key: client.hgetall(key) if client.type(key) == b"hash" else client.dump(key) for key in keys}

    @contextmanager
    def under_the_players(self, **more):
        """The game as a lobby would have started it: only the key keeps a host's powers."""
        ruled, change = self._saved, {"control": "players", "host_person": None, "host_hashes": []} | more
        self.api.service.games.change(self.ids["game_id"], lambda hosted: replace(hosted.record, **change))
        self._saved = self._dump()
        try:
            yield
        finally:
            self._saved = ruled
            self.put_back()

    def put_back(self):
        """Undoes whatever has changed in the store, and says whether anything had."""
        client, now = self.api.service.database.client, self._dump()
        changed = [key for key in now | self._saved if now.get(key) != self._saved.get(key)]
        for key in changed:
            client.delete(key)
            if isinstance(saved := self._saved.get(key), dict):
                client.hset(key, mapping=saved)
            elif saved:
                client.restore(key, 0, saved)
        self._saved = self._dump() if changed else self._saved
        return bool(changed)


@pytest.fixture(scope="module")
def world(redis_server):
    redis_server.client.config_set("maxmemory", 0)
    redis_server.client.flushall()
    backend = Backend(redis_server.url)
    yield World(backend)
    backend.close()


def test_every_route_has_its_row_and_every_caller_its_credentials(world):
    paths = openapi()["paths"]
    assert set(ROWS) == {
        f"{method.upper()} {path}" for path in paths for method in paths[path] if method != "parameters"
    }
    assert set(world.callers) == EVERYONE


def admitted_to(world, route):
    """It fails if a refusal has changed anything."""
    row, (method, path) = ROWS[route], route.split()
    body = row.body(world) if callable(row.body) else row.body
    admitted = set()
    for name, credentials in world.callers.items():
        response = world.api.request(method, path.format(**world.ids) + row.query, body, **credentials)
        has_changed = world.put_back()
        if response.status_code < 300:
            admitted.add(name)
        else:
            assert (response.status_code in row.refusals, has_changed) == (True, False), (name, response.json)
    return admitted


@pytest.mark.parametrize("route", ROWS)
def test_a_route_lets_in_whom_it_should_and_changes_nothing_for_the_others(world, route):
    assert admitted_to(world, route) == ROWS[route].admitted


@pytest.mark.parametrize("route", [route for route in ROWS if GAME in route])
def test_where_the_players_are_in_control_the_opener_is_a_stranger(world, route):
    counts_as = {"host person": "stranger", "host": "wrong token"}
    admitted = () if route.endswith("/host/claim") else ROWS[route].admitted  # there is no host's token to show
    with world.under_the_players():
        assert admitted_to(world, route) == {each for each in EVERYONE if counts_as.get(each, each) in admitted}


@pytest.mark.slow
@pytest.mark.parametrize("route", [route for route in ROWS if GAME in route and not route.startswith("GET")])
def test_in_a_rated_game_only_a_seat_decides_for_itself(world, route):
    closed = (f"PATCH {GAME}", f"POST {SEAT}/tokens", f"PUT {SEAT}/holder", f"POST {GAME}/host/claim")
    admitted = () if route in closed else ROWS[route].admitted
    counts_as = {"host person": "stranger", "host": "wrong token"}
    counts_as |= {"own key": "other key"} if route.endswith(("/commands", "/rewinds")) else {}
    with world.under_the_players(rated=[world.ids["person_id"]] * 3):
        assert admitted_to(world, route) == {each for each in EVERYONE if counts_as.get(each, each) in admitted}


@pytest.mark.parametrize("route", [route for route in ROWS if not route.startswith("GET")])
def test_neither_a_change_nor_its_repeat_is_called_done_before_the_replicas_have_it(world, route):
    row, (method, path) = ROWS[route], route.split()
    body = row.body(world) if callable(row.body) else row.body
    settings = replace(world.api.service.settings, wait_replicas=1, wait_replicas_ms=1)
    careful = Api(Service(settings, world.api.service.database.client, notify=lambda _: None))
    request = method, path.format(**world.ids) + row.query, body
    caller = world.callers[min(row.admitted)] | {"headers": {"Idempotency-Key": uuid4().hex}}
    answers = [careful.request(*request, **caller) for _ in range(2)]
    if world.put_back():
        assert [(each.status_code, each.json and each.json.get("code")) for each in answers] == [NOT_REPLICATED] * 2
    else:
        assert [each.status_code for each in answers] in ([200, 200], [503, 503])
