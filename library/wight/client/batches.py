"""Batches of bot games on the server's workers."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import cast

import httpx

from wight.batches.batch import checked_start
from wight.client.transport import Pauses, Transport, at, given, polls
from wight.files import write_game
from wight.starts import StartLike
from wight.types import GameLine, HostedBatch, HouseRulesLike

BATCHES = at("batches")
OPEN = ("queued", "running")


class Batches(Transport):
    def create_batch(
        self,
        games: int,
        bots: Sequence[str],
        options: Sequence[str] = (),
        seed: int = 0,
        first: int = 0,
        *,
        house_rules: HouseRulesLike | None = None,
        measures: Sequence[str] = (),
        table_size: int | None = None,
        start: StartLike | None = None,
        at: int | None = None,
        idempotency_key: str | None = None,
    ) -> HostedBatch:
        """Have the workers play games `first` and on between bots that are installed there.

        `measures` are built-in ones. With a `table_size`, it is a tournament. With a `start`, a game file, each game
        goes on after `at` of its commands or after them all: see `wight.start_game` for what that raises.
        """
        body = {"games": games, "bots": bots, "options": options, "seed": seed, "first": first}
        body |= given(house_rules=house_rules or None, measures=measures or None, table_size=table_size)
        if file := checked_start(start, at):
            body["start"] = json.loads(write_game(file))
        return cast(HostedBatch, self._create(BATCHES, idempotency_key, json=body))

    def batches(self, status: str | None = None) -> Iterator[HostedBatch]:
        """The batches of this API key, newest first, page after page."""
        return self._pages(BATCHES, {"status": status}, "batches", "cursor")

    def batch(self, batch_id: str) -> HostedBatch:
        return cast(HostedBatch, self._json("GET", at("batches", batch_id)))

    def cancel_batch(self, batch_id: str) -> HostedBatch:
        """Stop a batch. The results so far stay."""
        return cast(HostedBatch, self._json("DELETE", at("batches", batch_id)))

    def watch_batch(self, batch_id: str, timeout: float | None = None) -> Iterator[HostedBatch]:
        """The batch now and as it progresses, until it is done or cancelled. Raises `TimeoutError`."""
        waits = polls(timeout, "the batch")
        yield (batch := self.batch(batch_id))
        while batch["status"] in OPEN:
            yield (batch := self._json("GET", at("batches", batch_id), query={"wait": next(waits)}))

    def wait_for_batch(
        self, batch_id: str, timeout: float | None = None, on_progress: Callable[[HostedBatch], object] | None = None
    ) -> HostedBatch:
        """The batch once it is done or cancelled. Raises `TimeoutError`."""
        for batch in self.watch_batch(batch_id, timeout):
            if on_progress:
                on_progress(batch)
        return batch

    def batch_results(self, batch_id: str, after: int | None = None, *, follow: bool = False) -> Iterator[GameLine]:
        """The results that are ready, in order, past the index `after`; with `follow`, on to the batch's end.

        They are streamed, and a stream that breaks is taken up where it stopped.
        """
        for _ in self.watch_batch(batch_id) if follow else [None]:
            for result in self._ready_results(batch_id, after):
                after = result["index"]
                yield result

    def _ready_results(self, batch_id: str, after: int | None) -> Iterator[GameLine]:
        pauses = Pauses()
        while True:
            response = self._request("GET", at("batches", batch_id, "results"), query={"after": after}, stream=True)
            try:
                with closing(response):
                    for result in map(json.loads, _lines(response)):
                        after, pauses = result["index"], Pauses()
                        yield result
                return
            except httpx.RequestError as error:
                if not pauses.wait(self.patience):
                    raise self._unreachable(error) from None


def _lines(response: httpx.Response) -> Iterator[bytes]:
    """httpx's own `iter_lines` also breaks at U+2028 and the like, which JSON allows inside a string."""
    partial = b""
    for chunk in response.iter_bytes():
        *lines, partial = (partial + chunk).split(b"\n")
        yield from lines
    if partial:
        raise httpx.ReadError("the results broke off inside a line")
