"""The queues. The broker, the sweep, the metrics, `wight worker` and `wight serve` follow this one table."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Queue:
    # While the queue has a backlog, the task for old work is more likely to be waiting in it than lost.
    backlog_patience_seconds: int
    # Whether the owners of its work take turns. Otherwise each task does the work that it names.
    is_fair: bool = True
    # The most processes that `wight serve` gives it. None is one for each core.
    most_processes: int | None = None
    # Whether its work is due at a later time. No task is sent for it until a sweep finds that the time has come.
    is_timed: bool = False


QUEUE_TERMS = {
    "games": Queue(backlog_patience_seconds=20, is_fair=False, most_processes=1),
    "bots": Queue(backlog_patience_seconds=20, most_processes=4),
    "analysis": Queue(backlog_patience_seconds=60, most_processes=4),
    "batches": Queue(backlog_patience_seconds=300),
    "webhooks": Queue(backlog_patience_seconds=5, is_fair=False, most_processes=1, is_timed=True),
}
QUEUES = tuple(QUEUE_TERMS)
