"""The work of the queue `games`."""

from wight_service.outbox.flags import Flag
from wight_service.service import Service


def fold(service: Service, flag: Flag) -> None:
    if not service.flags.is_up(flag):
        return
    try:
        is_up_to_date = service.folds.fold(flag.name)
    except Exception:
        service.flags.fail(flag)
        raise
    if not is_up_to_date:
        service.notify(flag)  # the commands that came meanwhile found the flag up, and sent no task
