import socket
from contextlib import ExitStack

import httpx

from tests.harness.processes import eventually
from tests.harness.service import Api


def test_one_caller_holds_only_its_share_of_the_slots_and_hanging_up_frees_them(tmp_path, redis_url):
    settings = {"trusted_proxies": 1, "max_waiters_per_caller": 2, "max_wait_seconds": 300}
    with (
        Api(tmp_path / "api.log", redis_url=redis_url, **settings) as api,
        httpx.Client(base_url=api.url, trust_env=False, timeout=60) as client,
    ):
        game = client.post("/v1/games", json={"players": ["A", "B"]}).headers["Location"]

        def poll(address):
            return client.get(f"{game}?after=0&wait=1", headers={"X-Forwarded-For": address})

        def holds(count):
            return f"wight_waiting_clients {count}.0" in client.get("/metrics").text

        assert client.get("/v1/limits").json()["max_waiters_per_caller"] == 2
        with ExitStack() as sockets:
            for _ in range(2):
                held = sockets.enter_context(socket.create_connection(("127.0.0.1", api.port)))
                head = f"GET {game}?after=0&wait=300 HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 10.0.0.1\r\n\r\n"
                held.sendall(head.encode())
            eventually(lambda: holds(2))
            assert poll("10.0.0.1").json()["code"] == "too_many_waiters"
            assert poll("10.0.0.2").status_code == 200
        eventually(lambda: holds(0))
        assert poll("10.0.0.1").status_code == 200
