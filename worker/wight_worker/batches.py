"""The work of the queue `batches`: a chunk of games, or a batch's summary."""

import orjson

import wight
from wight.batches.play import error_line
from wight_engine import REVISION
from wight_service.errors import Refusal, too_new
from wight_service.outbox.flags import MAX_DEATHS, Flag
from wight_service.service import Store
from wight_service.store.batches import SUMMARY, BatchRecord

DEADLY = f"{MAX_DEATHS} workers died at this game or one beside it."


def work_on(store: Store, flag: Flag) -> None:
    batch_id, _, part = flag.name.partition("/")
    with store.flags.claim(flag) as claims:
        if not claims:
            return
        try:
            record = store.batches.read(batch_id)
            if record.revision > REVISION:
                raise too_new(f"rules revision {record.revision}")
            if part == SUMMARY:
                _summarise(store, record)
            elif not _play(store, record, int(part), is_deadly=claims > MAX_DEATHS):
                store.flags.lower(flag)
        except Refusal:  # the batch has expired
            store.flags.lower(flag)


def _play(store: Store, record: BatchRecord, chunk: int, is_deadly: bool) -> bool:
    """Says whether it played the chunk to its end, which it does not once the batch is cancelled."""
    store.batches.start(record)
    batch, lines = wight.Batch(**record.plan), []
    for index in record.indexes(chunk):
        if not store.batches.read(record.id).is_open:
            return False
        lines.append(error_line(batch, index, DEADLY) if is_deadly else wight.play_game(batch, index))
    store.batches.add_chunk(record, chunk, lines)
    return True


def _summarise(store: Store, record: BatchRecord) -> None:
    summary = wight.Summary(wight.Batch(**record.plan))
    for line in store.batches.results(record):
        summary.add(orjson.loads(line))
    store.batches.finish(record, summary.as_dict())
