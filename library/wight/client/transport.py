"""Sends requests, and sends them again when that is safe and may help."""

import json
import math
import operator
import random
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from email.utils import parsedate_to_datetime
from itertools import count
from typing import Any, Self
from urllib.parse import quote

import httpx

from wight.client.errors import ApiError, Unreachable
from wight_engine.types import Json

DEFAULT_URL = "http://127.0.0.1:1860"
LOOPBACK = ("127.0.0.1", "::1", "localhost")
TRANSIENT_STATUSES = (429, 502, 503, 504)
FIRST_PAUSE, LONGEST_PAUSE = 0.1, 3.0
FIRST_CONTACT_PATIENCE = 1.0  # an address that has never answered is more likely wrong than down
LONG_POLL = 25


class Transport:
    """What the methods of `Client` share: the address, the credentials and the connections."""

    def __init__(
        self,
        url: str = DEFAULT_URL,
        *,
        token: str | None = None,
        api_key: str | None = None,
        timeout: float = 30,
        patience: float = 60,
        http: httpx.Client | None = None,
        language: str | None = None,
    ) -> None:
        """Raises `ValueError` for a `url`, `token` or `api_key` that cannot be one.

        Each attempt may take `timeout` seconds, and a request is tried again for `patience` seconds.
        `http` is a client of your own, for a proxy or a private certificate authority. With a `language`, such as
        `nl`, every sentence comes in that language, if the server speaks it.
        """
        host = _host(url)
        self.url, self.timeout, self.patience = url.rstrip("/"), timeout, patience
        self._api_key, self._token = _header("X-API-Key", api_key), _header("Authorization", token, "Bearer ")
        self._language = _header("Accept-Language", language)
        self._http = http or httpx.Client(trust_env=host not in LOOPBACK)
        self._answered = False

    def with_token(self, token: str) -> Self:
        """A client for a person, or for a seat or the host of a game, which shares this one's connections."""
        client = copy(self)
        client._token = _header("Authorization", token, "Bearer ")
        return client

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _json(self, method: str, path: str, **request: Any) -> Any:
        response = self._request(method, path, **request)
        try:
            return response.json()
        except ValueError:
            raise self._unexpected_answer(response) from None

    def _pages(self, path: str, query: Json, key: str, cursor: str) -> Iterator[Any]:
        while True:
            page = self._json("GET", path, query=query)
            yield from page[key]
            if page["next"] is None:
                return
            query = {**query, cursor: page["next"]}

    def _create(self, path: str, key: str | None, headers: dict[str, str] | None = None, **request: Any) -> Any:
        """Every attempt carries one `Idempotency-Key`, so that they create one thing between them."""
        headers = {**(headers or {}), **_header("Idempotency-Key", key or str(uuid.uuid4()))}
        return self._json("POST", path, headers=headers, **request)

    def _request(
        self,
        method: str,
        path: str,
        *,
        query: Json | None = None,
        headers: dict[str, str] | None = None,
        repeatable: bool = True,
        stream: bool = False,
        **body: Any,
    ) -> httpx.Response:
        """One that is not `repeatable` is sent again only when it is sure not to have been carried out."""
        query = given(**query or {})
        timeout = self.timeout + query.get("wait", 0)
        headers = self._api_key | self._token | self._language | (headers or {})
        if "json" in body:
            body["json"] = _with_plain_integers(body["json"])
        request = self._http.build_request(
            method, self.url + path, params=query, headers=headers, timeout=timeout, **body
        )
        pauses, maybe_done = Pauses(), False
        while True:
            try:
                response = self._http.send(request, stream=stream)
                if not response.is_success:
                    response.read()
            except httpx.RequestError as error:
                failure, wanted = self._unreachable(error), None
                maybe_done |= not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            else:
                self._answered = True
                if response.is_success or (method == "DELETE" and response.status_code == 404 and maybe_done):
                    return response
                failure, wanted = self._refusal(response), _retry_after(response)
                if response.status_code not in TRANSIENT_STATUSES:
                    raise failure
                maybe_done |= response.status_code != 429
            patience = self.patience if self._answered or maybe_done else min(self.patience, FIRST_CONTACT_PATIENCE)
            if (maybe_done and not repeatable) or not pauses.wait(patience, wanted):
                raise failure

    def _unreachable(self, error: httpx.RequestError) -> ApiError:
        return Unreachable("unreachable", f"No answer from {self._address}: {error or type(error).__name__}")

    def _refusal(self, response: httpx.Response) -> ApiError:
        with suppress(ValueError, TypeError, KeyError):
            problem = response.json()
            return ApiError(problem["code"], problem.get("detail") or problem["title"], response.status_code, problem)
        return self._unexpected_answer(response)

    def _unexpected_answer(self, response: httpx.Response) -> ApiError:
        message = f"{self._address} answered {response.status_code} {response.reason_phrase}, but not as wight does."
        return ApiError("unexpected_answer", message, response.status_code)

    @property
    def _address(self) -> str:
        """The URL without a password, for messages."""
        return str(httpx.URL(self.url).copy_with(userinfo=b""))


class Pauses:
    """The waits between attempts: they grow, and are a little random so that clients do not come back together."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._next = FIRST_PAUSE

    def wait(self, patience: float, wanted: float | None = None) -> bool:
        """Sleep for at least as long as the server `wanted`. Returns False instead if `patience` would run out."""
        if self._since is None:
            self._since = time.monotonic()
        pause = max(wanted or 0, self._next * (1 + random.SystemRandom().random()) / 2)
        self._next = min(2 * self._next, LONGEST_PAUSE)
        if time.monotonic() + pause > self._since + patience:
            return False
        time.sleep(pause)
        return True


def polls(timeout: float | None, what: str) -> Iterator[int]:
    """The seconds that each long poll may hold. Raises `TimeoutError` when asked for one more after `timeout`."""
    start = time.monotonic()
    for poll in count():
        left = LONG_POLL if timeout is None else start + timeout - time.monotonic()
        if left <= 0 and poll:
            raise TimeoutError(f"Waited {timeout} seconds for {what}.")
        yield min(max(math.ceil(left), 0), LONG_POLL)


def given(**values: Any) -> Json:
    return {name: value for name, value in values.items() if value is not None}


def at(*parts: object) -> str:
    """A path under /v1. An id stays one segment, whatever it holds."""
    return "/v1/" + "/".join(quote(str(part), safe="").replace("..", "%2E%2E") for part in parts)


def _with_plain_integers(body: object) -> object:
    """httpx cannot write numpy's integers as JSON."""
    return json.loads(json.dumps(body, default=operator.index))


def _host(url: str) -> str:
    with suppress(httpx.InvalidURL):
        if (address := httpx.URL(url)).scheme in ("http", "https") and address.host and (address.port or 0) < 2**16:
            return address.host
    raise ValueError(f"The server's address must look like {DEFAULT_URL}.")


def _header(name: str, value: str | None, prefix: str = "") -> dict[str, str]:
    if not (value := (value or "").strip()):
        return {}
    if not (value.isascii() and value.isprintable()):
        raise ValueError(f"The value for {name} must be printable ASCII.")
    return {name: prefix + value}


def _retry_after(response: httpx.Response) -> float | None:
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError, OverflowError):
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    return None
