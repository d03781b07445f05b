"""What the workers of the queue `games` do unasked: folding games, and deleting those that have expired."""

import logging

from wight_service.outbox.pending import Work
from wight_service.service import Service

logger = logging.getLogger(__name__)


def fold(service: Service, work: Work) -> None:
    """A fold does no harm if it is done twice, so it takes no lease."""
    if not service.outbox.is_pending(work):
        return
    try:
        is_up_to_date = service.folds.fold(work.name)
    except Exception:
        service.outbox.fail(work)
        raise
    if not is_up_to_date:
        service.notify(work)  # the commands that came meanwhile found a fold pending, and sent no task


def expire_games(service: Service) -> None:
    if deleted := service.games.expire():
        logger.info("Games expired.", extra={"games": deleted})
