"""The work of the queue `games`."""

from wight_service.outbox.pending import Work
from wight_service.service import Service


def fold(service: Service, work: Work) -> None:
    if not service.outbox.is_pending(work):
        return
    try:
        is_up_to_date = service.folds.fold(work.name)
    except Exception:
        service.outbox.fail(work)
        raise
    if not is_up_to_date:
        service.notify(work)  # the commands that came meanwhile found a fold pending, and sent no task
