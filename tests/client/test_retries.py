"""The client against scripted answers, on a clock that only sleeping moves."""

import json
import subprocess
import sys
from email.utils import formatdate
from types import SimpleNamespace

import httpx
import pytest

from wight import ApiError, Client, JobFailed, Unreachable
from wight.client import transport

OK = httpx.Response(200, json={"token": "new"})
NOW = 1_800_000_000


def problem(status, code="unavailable", retry_after=None):
    headers = {"Retry-After": retry_after} if retry_after else {}
    return httpx.Response(status, json={"code": code, "detail": "Not now."}, headers=headers)


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept), time=lambda: NOW + sum(slept))
    monkeypatch.setattr(transport, "time", clock)
    return slept


def scripted(*answers, **settings):
    """A client whose server gives these answers in turn, and the last for ever; and the requests that it got."""
    requests = []

    def answer(request):
        requests.append(request)
        reply = answers[min(len(requests), len(answers)) - 1]
        if isinstance(reply, Exception):
            raise reply
        return reply

    return Client(**settings, http=httpx.Client(transport=httpx.MockTransport(answer))), requests


def test_a_creation_keeps_one_key_through_every_attempt_and_the_next_has_another():
    client, requests = scripted(httpx.ReadTimeout("slow"), problem(503), httpx.Response(502, text="<html>"), OK)
    client.create_game(["Ann", "Bob"])
    client.create_game(["Ann", "Bob"])
    keys = [request.headers["Idempotency-Key"] for request in requests]
    assert keys[:4] == [keys[0]] * 4
    assert keys[4] != keys[0]


@pytest.mark.parametrize("retry_after", ["7", formatdate(NOW + 7, usegmt=True)])
def test_the_client_waits_as_long_as_it_is_told(pauses, retry_after):
    client, _ = scripted(problem(429, retry_after=retry_after), OK)
    client.limits()
    assert pauses == [7]


def test_a_wait_longer_than_its_patience_is_not_begun(pauses):
    client, _ = scripted(problem(429, "rate_limited", retry_after="61"))
    with pytest.raises(ApiError, match=r"Not now\. \(rate_limited\)"):
        client.limits()
    assert pauses == []


def test_pauses_grow_until_patience_runs_out(pauses):
    client, _ = scripted(problem(503, retry_after="soon"), patience=20)
    with pytest.raises(ApiError):
        client.limits()
    assert 17 <= sum(pauses) <= 20
    assert pauses[0] <= 0.1 < 1.5 <= pauses[-1]


@pytest.mark.parametrize("status", [400, 401, 403, 404, 409, 422, 500])
def test_a_refusal_is_raised_at_once(status):
    client, requests = scripted(problem(status, "no"))
    with pytest.raises(ApiError) as caught:
        client.game("g")
    assert (caught.value.status, caught.value.code, caught.value.message, len(requests)) == (
        status,
        "no",
        "Not now.",
        1,
    )


def test_an_address_that_never_answered_fails_quickly_and_one_that_did_is_waited_for(pauses):
    down = httpx.ConnectError("refused")
    client, _ = scripted(down, url="http://user:secret@127.0.0.1:1")
    with pytest.raises(Unreachable, match=r"No answer from http://127\.0\.0\.1:1: refused"):
        client.limits()
    assert sum(pauses) <= 1
    client, _ = scripted(OK, *[down] * 10, OK)
    assert client.limits() == client.limits()


def test_another_token_replaces_the_first_and_keeps_the_api_key():
    client, requests = scripted(OK, token="host", api_key="secret")
    for each in (client.with_token("seat"), client.with_token(""), client):
        each.limits()
    assert [request.headers.get("Authorization") for request in requests] == ["Bearer seat", None, "Bearer host"]
    assert {request.headers["X-API-Key"] for request in requests} == {"secret"}


def test_a_token_is_not_replaced_twice():
    client, requests = scripted(httpx.ConnectError("refused"), problem(429), httpx.ReadError("lost"), OK)
    with pytest.raises(Unreachable):
        client.replace_token("g", 0)
    assert len(requests) == 3


def test_a_game_that_is_gone_counts_as_deleted_only_after_a_lost_answer():
    client, _ = scripted(httpx.ReadError("lost"), problem(404, "not_found"))
    client.delete_game("g")
    with pytest.raises(ApiError, match="not_found"):
        client.delete_game("g")


@pytest.mark.parametrize(
    "answer", [httpx.Response(200, text="<html>"), httpx.Response(404, json=[]), httpx.Response(301)]
)
def test_an_answer_from_something_else_is_an_error_too(answer):
    with pytest.raises(ApiError, match="unexpected_answer"):
        scripted(answer)[0].game("g")


def test_results_go_on_after_the_last_whole_line():
    lines = [json.dumps({"index": n, "error": "a\u2028b"}, ensure_ascii=False).encode() + b"\n" for n in range(4)]

    def breaking():
        yield lines[0] + lines[1][:5]
        raise httpx.ReadError("lost")

    pieces = breaking(), iter([lines[1] + lines[2][:5]]), iter(lines[2:])
    client, requests = scripted(*(httpx.Response(200, content=piece) for piece in pieces))
    assert [result["index"] for result in client.batch_results("b")] == [0, 1, 2, 3]
    assert [request.url.params.get("after") for request in requests] == [None, "0", "1"]


def test_a_failed_job_is_raised_with_its_code():
    jobs = {"status": "running"}, {"status": "failed", "error": {"code": "worker_lost", "message": "It died."}}
    client, _ = scripted(*(httpx.Response(200, json=job) for job in jobs))
    with pytest.raises(JobFailed, match=r"It died\. \(worker_lost\)"):
        client.wait_for_job("j")


@pytest.mark.parametrize(("game_id", "segment"), [("a/b?c", b"a%2Fb%3Fc"), ("..", b"%2E%2E")])
def test_an_id_stays_inside_its_segment_under_the_servers_own_path(game_id, segment):
    client, requests = scripted(OK, url="http://localhost/wight/")
    client.game(game_id)
    assert requests[0].url.raw_path == b"/wight/v1/games/" + segment


@pytest.mark.parametrize("settings", [{"url": "localhost:1860"}, {"url": "http://h:99999"}, {"token": "se\ncret"}])
def test_what_cannot_be_an_address_or_a_token_is_refused_without_repeating_it(settings):
    with pytest.raises(ValueError, match="must") as caught:
        Client(**settings)
    assert "cret" not in str(caught.value)


def test_importing_wight_does_not_load_the_http_library():
    code = "import sys, wight; assert 'httpx' not in sys.modules; wight.Client; assert 'httpx' in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
