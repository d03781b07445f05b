"""Who is local, and which pages may change anything."""

import socket

import httpx
import pytest

from tests.api.caller import problem
from tests.harness.service import Api

SETUP, BATCH = {"players": ["Ann", "Bob"]}, b'{"games": 100000, "bots": ["random", "random"]}'
CLUB, LAN, KEYS = "https://club.example", {"host": "0.0.0.0"}, (("club", "club-secret-000001"),)
OPEN, FRONTEND, ANY = {"api_keys": KEYS, "open_create": True}, {"cors_origins": (CLUB,)}, {"cors_origins": ("*",)}
FORWARDED = {"X-Forwarded-For": "192.0.2.1"}
PUBLIC = "11.0.0.1"  # only ever named as a caller


def page(origin, host=None, site=None):
    """The headers of a browser's POST. The page calls its own server, unless `host` is another."""
    return {"Origin": origin, "Host": host or origin.partition("://")[2]} | ({"Sec-Fetch-Site": site} if site else {})


def standing(api, headers, **options):
    """`local`, `stranger`, or the code with which a change is refused."""
    made = api.post("/v1/games", SETUP, headers=headers, **options)
    if made.status_code != 201:
        return problem(made)[1]
    is_local = api.get("/v1/limits", headers=headers, **options).json["rate_commands"] is None
    assert (api.get("/v1/games", headers=headers, **options).status_code == 200) == is_local
    return "local" if is_local else "stranger"


@pytest.mark.parametrize(
    ("settings", "headers", "expected"),
    [
        *(({}, {"Host": host}, "local") for host in ("localhost", "LOCALHOST.:1860", "127.0.0.1:80", "[::1]:1860")),
        ({}, page("http://127.0.0.1:1860", site="same-origin"), "local"),
        ({}, page("http://wight.localhost:1860"), "local"),
        # A frontend's development server that passes calls on, and a frontend on another origin.
        ({}, page("http://localhost:5173", "127.0.0.1:1860", "same-origin"), "local"),
        (FRONTEND, page(CLUB, "127.0.0.1:1860", "cross-site"), "local"),
        (ANY, page("http://localhost:5173", "127.0.0.1:1860", "cross-site"), "local"),
        (ANY, page(CLUB, "127.0.0.1:1860", "cross-site"), "stranger"),
        # Other sites.
        *(
            (settings, page(origin, "127.0.0.1:1860", site), "foreign_origin")
            for settings, origin, site in [
                ({}, CLUB, "cross-site"),
                ({}, CLUB, None),
                ({}, "null", None),
                ({}, "http://127.0.0.1:8000", "same-site"),
                ({}, "http://127.0.0.1:8000", None),
                (FRONTEND, f"{CLUB}.other.example", None),
                (LAN, CLUB, None),
                (OPEN, CLUB, None),
            ]
        ),
        ({}, {"Sec-Fetch-Site": "cross-site"}, "foreign_origin"),
        # Rebinding. Such a page can add a proxy's header.
        *(({}, {"Host": host}, "foreign_host") for host in ("other.example", "localhost.other.example:1860")),
        ({}, page("http://127.0.0.1.other.example:1860"), "foreign_host"),
        ({}, page("http://other.example:1860") | FORWARDED, "foreign_origin"),
        (LAN, page("http://other.example:1860"), "foreign_origin"),
        # Proxies and tunnels.
        *(({}, {name: "x"}, "stranger") for name in ("Forwarded", "Via", "X-Real-IP", "X-Forwarded-Proto")),
        ({}, {"X-Forwarded-For": "127.0.0.1"}, "stranger"),
        ({}, {"Host": "tunnel.example"} | FORWARDED, "stranger"),
        ({}, page("https://tunnel.example") | FORWARDED, "stranger"),
        ({}, page(CLUB, "127.0.0.1:1860", "same-origin"), "stranger"),
        ({}, page("http://den:8080", "127.0.0.1:1860") | {"X-Forwarded-Host": "den:8080"}, "stranger"),
        ({"trusted_proxies": 1}, page(CLUB, site="same-origin"), "stranger"),
        ({"public_url": "http://club.example/wight"}, page("http://club.example"), "stranger"),
        ({"public_url": "http://club.example"}, page("http://club.example", "127.0.0.1:1860"), "stranger"),
        # Play on a network.
        *(
            (LAN, page(f"http://{host}:1860"), "stranger")
            for host in ("192.168.1.5", "[fd00::5]", "den", "den.local", "localhost")
        ),
        (LAN, {"Host": "club.example"}, "stranger"),
        (LAN | OPEN, page("http://club.example:1860"), "stranger"),
    ],
)
def test_the_standing_of_a_caller(api_with, settings, headers, expected):
    assert standing(api_with(**settings), headers) == expected


def test_another_machine_is_a_stranger_where_a_program_serves_the_application_itself(api):
    assert standing(api, {"Host": "club.example"}, address="192.0.2.1") == "stranger"
    assert standing(api, {}, address="192.0.2.1") == "stranger"


def test_another_site_may_still_show_a_board(api):
    assert api.get(f"{api.game().path}/board.svg", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_a_forwarded_caller_has_rates_and_a_cap_on_waiting_while_a_local_one_has_none(api_with):
    api = api_with(rate_creations=1)
    assert [api.post("/v1/games", SETUP, headers=FORWARDED).status_code for _ in range(2)] == [201, 429]
    assert [api.post("/v1/games", SETUP).status_code for _ in range(2)] == [201, 201]
    caps = [api.get("/v1/limits", headers=each).json["max_waiters_per_caller"] for each in ({}, FORWARDED)]
    assert caps == [None, 250]


@pytest.mark.parametrize(
    ("settings", "address", "headers", "is_admitted"),
    [
        *((LAN, address, {}, True) for address in ("127.0.0.1", "172.17.0.1", "192.168.1.5", "100.64.0.5", "fd00::5")),
        *((LAN, address, {}, False) for address in (PUBLIC, f"::ffff:{PUBLIC}", "2a00::1", "")),
        ({}, "127.0.0.1", {"X-Forwarded-For": "192.168.1.5"}, False),
        ({"trusted_proxies": 1}, "10.0.0.1", {}, True),
        ({"trusted_proxies": 1}, "10.0.0.1", {"X-Forwarded-For": "192.168.1.5:4711"}, True),
        ({"trusted_proxies": 1}, "10.0.0.1", {"X-Forwarded-For": f"192.168.1.5, {PUBLIC}"}, False),
        (LAN | OPEN, PUBLIC, {"X-API-Key": KEYS[0][1]}, True),
    ],
)
def test_batches_and_metrics_need_a_key_or_a_private_network(api_with, settings, address, headers, is_admitted):
    api = api_with(**settings)
    api.service.broker.depth = lambda queue: 0  # there is no broker
    batch = api.post("/v1/batches", {"games": 1, "bots": ["random"] * 2}, headers=headers, address=address)
    metrics = api.get("/metrics", headers=headers, address=address)
    if is_admitted:
        assert (batch.status_code, metrics.status_code) == (202, 200)
    else:
        assert problem(batch) == problem(metrics) == (403, "private_network_only")


@pytest.fixture
def client(server_url):
    with httpx.Client(base_url=server_url, trust_env=False, timeout=60) as client:
        yield client


def test_a_real_server_gives_pages_and_proxies_no_power(client):
    game = client.post("/v1/games", json=SETUP).headers["Location"]
    held = {"If-None-Match": client.get(game).headers["ETag"]}
    for method, path, headers, code in [
        ("POST", "/v1/batches", {"Origin": CLUB, "Content-Type": "text/plain"}, "foreign_origin"),
        ("GET", "/v1/games", {"Host": "other.example"}, "foreign_host"),
        ("GET", game, {"Host": "other.example"} | held, "foreign_host"),
        ("GET", "/v1/games", FORWARDED, "listing_closed"),
        ("POST", "/v1/batches", FORWARDED, "private_network_only"),
        ("GET", "/metrics", FORWARDED, "private_network_only"),
    ]:
        answer = client.request(method, path, headers=headers, content=BATCH if method == "POST" else None)
        assert (answer.status_code, answer.json()["code"]) == (403, code)
    with socket.create_connection((client.base_url.host, client.base_url.port)) as like_nginx:
        like_nginx.sendall(b"GET /v1/games HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert b"listing_closed" in like_nginx.makefile("rb").read()
    assert client.get("/v1/games").status_code == 200


@pytest.mark.slow
def test_every_answer_of_a_real_server_varies_by_origin(tmp_path, redis_url):
    with (
        Api(tmp_path / "api.log", redis_url=redis_url, cors_origins=CLUB) as api,
        httpx.Client(base_url=api.url, trust_env=False, timeout=60) as client,
    ):
        answers = [made := client.post("/v1/games", json=SETUP), client.get("/", headers={"X-Long": "x" * 10_000})]
        game = made.headers["Location"]
        for origin in ({}, {"Origin": CLUB}, {"Origin": "https://other.example"}):
            for path in (game, f"{game}/board.svg", f"{game}/log", "/v1/components", "/"):
                answers.append(client.get(path, headers=origin))
                answers.append(client.get(path, headers=origin | {"If-None-Match": answers[-1].headers["ETag"]}))
            answers += [client.request(method, "/v1/games/x", headers=origin) for method in ("GET", "POST")]
            answers.append(client.options(game, headers=origin | {"Access-Control-Request-Method": "PATCH"}))
    assert {answer.status_code for answer in answers} == {200, 201, 304, 403, 404, 431}
    for answer in answers:
        assert answer.headers.get_list("Vary", split_commas=True).count("Origin") == 1, answer.request
        is_allowed = answer.request.headers.get("Origin") == CLUB
        assert answer.headers.get("Access-Control-Allow-Origin") == (CLUB if is_allowed else None)
