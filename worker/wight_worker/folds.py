"""The work of the queue `games`."""

from wight_service.outbox.flags import Flag
from wight_service.service import Store


def fold(store: Store, flag: Flag) -> None:
    if not store.flags.is_up(flag):
        return
    try:
        is_up_to_date = store.folds.fold(flag.name)
    except Exception:
        store.flags.fail(flag)
        raise
    if not is_up_to_date:
        store.notify(flag)  # the commands that came meanwhile found the flag up, and sent no task
