"""What the workers of the queue `games` do unasked: folding games, archiving them, and deleting expired ones."""

import logging
import threading
import time
from collections.abc import Collection, Sequence
from functools import partial

from wight_service.actions import leaving
from wight_service.errors import Refusal
from wight_service.model.work import Work
from wight_service.service import Service

logger = logging.getLogger(__name__)


def fold(service: Service, work: Work) -> None:
    """A fold does no harm if it is done twice, so it takes no lock."""
    if not service.outbox.is_pending(work):
        return
    try:
        is_up_to_date = service.folds.fold(work.name, partial(leaving.drop, service))
    except Refusal:
        service.outbox.discard(work)  # the game is gone
        return
    except Exception:
        service.outbox.fail(work)
        raise
    if not is_up_to_date:
        service.notify(work)  # the commands that came meanwhile found a fold pending, and sent no task


def fold_together(service: Service, game_ids: Sequence[str]) -> Collection[str]:
    """Folds the usual games at a fraction of the cost, and says which. `fold` does the rest, and reports failures."""
    try:
        folded = service.folds.fold_together(game_ids)
    except Exception as error:
        logger.warning("Games are folded one at a time.", extra={"games": len(game_ids), "error": repr(error)})
        return ()
    for game_id, is_up_to_date in folded.items():
        if not is_up_to_date:
            service.notify(Work("games", game_id))
    return folded


def expire_games(service: Service) -> None:
    if deleted := service.games.expire():
        logger.info("Games expired.", extra={"games": deleted})


def tend_archive(service: Service) -> bool:
    """Archives some of the games that are due, and removes some unused objects. Says whether there were any."""
    archived, removed = service.archiver.archive_idle(), service.archiver.remove_unused()
    if archived or removed:
        logger.info("The archive was tended.", extra={"games": archived, "removed": removed})
    return bool(archived or removed)


def start_archiving(service: Service) -> None:
    """In a thread of its own for as long as the process lives, so that a slow archive never holds up the sweep."""

    def run() -> None:
        while True:
            try:
                if tend_archive(service):
                    continue
            except Exception as error:  # whatever it was, the next round must come
                logger.warning("Archiving failed: %s", error)
            time.sleep(service.settings.sweep_seconds)

    if service.settings.archive_url:
        threading.Thread(target=run, name="archiver", daemon=True).start()
