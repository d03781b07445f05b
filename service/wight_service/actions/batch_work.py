"""The work of the queue `batches`: a chunk of games, or a batch's summary."""

import orjson

import wight
from wight.batches.play import error_line
from wight_engine import REVISION
from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.errors import Refusal, too_new
from wight_service.model.batches import BatchRecord
from wight_service.model.work import Work
from wight_service.outbox.pending import MAX_DEATHS
from wight_service.service import Service
from wight_service.store.batches.batches import SUMMARY

DEADLY = f"{MAX_DEATHS} workers died at this game or one beside it."


def work_on(service: Service, work: Work) -> None:
    batch_id, _, part = work.name.partition("/")
    with service.outbox.claim(work) as claims:
        if not claims:
            return
        try:
            record = service.batches.read(batch_id)
            if record.revision > REVISION:
                raise too_new(say("rules revision {revision}", revision=record.revision))
            if part == SUMMARY:
                _summarise(service, record)
            elif not _play(service, record, int(part), is_deadly=claims > MAX_DEATHS):
                service.outbox.discard(work)
        except Refusal:  # the batch has expired
            service.outbox.discard(work)


def _play(service: Service, record: BatchRecord, chunk: int, is_deadly: bool) -> bool:
    """Says whether it played the chunk to its end, which it does not once the batch is cancelled."""
    service.batches.start(record)
    batch, lines = _batch(service, record), []
    for index in record.indexes(chunk):
        if not service.batches.read(record.id).is_open:
            return False
        lines.append(error_line(batch, index, DEADLY) if is_deadly else wight.play_game(batch, index))
    service.batches.add_chunk(record, chunk, lines)
    return True


def _summarise(service: Service, record: BatchRecord) -> None:
    summary = wight.Summary(_batch(service, record))
    for line in service.batches.results(record):
        summary.add(orjson.loads(line))
    service.batches.finish(record, summary.as_dict())


def _batch(service: Service, record: BatchRecord) -> wight.Batch:
    plan: Json = record.plan | {"start": service.batches.start_file(record)}
    return wight.Batch(**plan, revision=record.revision)
