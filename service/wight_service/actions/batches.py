"""Batches of games between bots: starting, following and cancelling one. `batch_work.py` has the workers' part."""

from collections.abc import Callable, Iterator

import orjson

import wight
from wight.batches import MAX_COMMANDS
from wight.batches.experiment import experiment_of, setup_of
from wight.measures import BUILT_IN as MEASURES
from wight.starts import load_start
from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.actions import access, bots
from wight_service.errors import Refusal
from wight_service.model.batches import BatchRecord, BatchTerms, chunk_size
from wight_service.model.credentials import Credentials
from wight_service.model.waiters import IN_PROCESS, Waiter
from wight_service.service import Service
from wight_service.store.batches.batches import new_batch_id
from wight_service.store.batches.scripts import NotCreated
from wight_service.store.idempotency import NO_KEY, Idempotency


def create(
    service: Service,
    credentials: Credentials,
    asked: Json,
    read: Callable[[bytes, int | None, int], wight.GameFile],
    request_key: access.RequestKey | None = None,
) -> BatchRecord:
    """`asked` has the arguments of `wight.Batch`, with a game file's JSON as `start`.

    `read` does what `read_start` does. Raises Refusal, Unavailable, or what `wight.Batch` raises.
    """
    owner = access.key_owner(service, credentials, required=True)
    bots.require_installed(asked["bots"])
    if asked["games"] > (most := service.settings.max_batch_games):
        raise Refusal(
            "batch_too_large", say("A batch may have {most:,} games at most. Split it with `first`.", most=most)
        )
    plan: Json = {"options": [], "seed": 0, "first": 0} | asked
    if unknown := set(plan.get("measures", ())).difference(MEASURES):  # a file's name would be run
        raise Refusal("invalid_request", say("A server has no measure {name}.", name=repr(min(unknown))))
    start = None
    if "start" in plan:
        start = read(_as_file(plan.pop("start")), plan.pop("at", None), service.settings.max_entries)
    setup = setup_of(plan.get("table_size") or len(plan["bots"]), plan["options"], plan.pop("house_rules", None), start)
    wight.Batch(**plan)  # raises if these bots cannot play
    plan |= {"house_rules": setup.house_rules} if setup.house_rules else {}
    if start:
        plan |= {key: value for key, value in experiment_of(plan["seed"], setup).items() if value}
    idempotency = access.idempotency(credentials, request_key, plan)
    return enqueue(
        service, plan, setup.revision, owner, idempotency, wight.write_game(setup) if "start" in plan else b""
    )


def read_start(data: bytes, at: int | None, max_entries: int) -> wight.GameFile:
    """Plays a game file, within the limits of an import. Raises GameFileError or InvalidSetup."""
    return load_start(wight.read_game(data, max_commands=min(max_entries, MAX_COMMANDS) - 1), at)


def _as_file(start: Json) -> bytes:
    try:
        return orjson.dumps(start)
    except orjson.JSONEncodeError:
        raise wight.GameFileError("unreadable_file", say("The file is nested too deeply.")) from None


def enqueue(
    service: Service,
    plan: Json,
    revision: int,
    owner: str | None = None,
    idempotency: Idempotency | None = None,
    start: bytes = b"",
) -> BatchRecord:
    """Stores a batch whose plan has been checked. A repeated request gives the batch that the first one made."""
    batch_id, settings = new_batch_id(owner), service.settings
    if idempotency and (first_id := idempotency.recall(service.database, batch_id)):
        return service.batches.read_confirmed(first_id)
    service.memory.require_room(batch_id)
    terms = BatchTerms(owner, plan, revision, chunk_size(plan, settings.batch_window))
    added = service.batches.add(
        batch_id, terms, idempotency or NO_KEY, settings.batch_window, settings.max_open_batches, start
    )
    if added is NotCreated.KEY_ALREADY_USED:  # by the same request, sent twice at once: this time it is recalled
        return enqueue(service, plan, revision, owner, idempotency, start)
    if added is NotCreated.TOO_MANY:
        message = say("You already have {most} batches queued or running.", most=settings.max_open_batches)
        raise Refusal("too_many_batches", message, retry_after=30)
    return added


def read(service: Service, batch_id: str, wait: float = 0, waiter: Waiter = IN_PROCESS) -> BatchRecord:
    """The batch once more games are done or it has its summary, or as it stands after `wait` seconds."""
    first = service.batches.read(batch_id)

    def is_news(batch: BatchRecord) -> bool:
        return batch.summary is not None or batch.done != first.done

    return service.changes.wait(batch_id, wait, first, lambda: service.batches.read(batch_id), is_news, waiter)


def page(
    service: Service, credentials: Credentials, limit: int, status: str | None = None, cursor: str | None = None
) -> tuple[list[BatchRecord], str | None]:
    """The batches of the caller's API key, newest first, and the cursor of the next page."""
    return service.batches.page(access.listing_owner(service, credentials), limit, status, cursor)


def results(service: Service, batch_id: str, after: int) -> Iterator[bytes]:
    """The JSON lines of the games past index `after`, in order, as far as the first that has not been played."""
    return service.batches.results(service.batches.read(batch_id), after)


def cancel(service: Service, credentials: Credentials, batch_id: str) -> BatchRecord:
    owner, batch = access.key_owner(service, credentials, required=True), service.batches.read(batch_id)
    if owner is not None and owner != batch.owner:
        raise Refusal("not_your_batch", say("That batch belongs to another API key."))
    return service.batches.cancel(batch)
