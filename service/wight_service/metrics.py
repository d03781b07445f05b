"""The Prometheus instruments.

Where PROMETHEUS_MULTIPROC_DIR is set before this module is imported, as `wight serve`, `api` and `worker` see to,
the counts of all processes that share that folder add up.
"""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)

_own = CollectorRegistry()

REQUEST_SECONDS = Histogram(
    "wight_request_seconds", "Time to answer a request.", ["method", "route", "status"], buckets=SECONDS, registry=_own
)
COMMANDS = Counter("wight_commands", "Commands accepted, by who made them.", ["by"], registry=_own)
REFUSALS = Counter("wight_refusals", "Requests refused, by the problem's code.", ["code"], registry=_own)
WAITING_CLIENTS = Gauge("wight_waiting_clients", "Long polls being held.", multiprocess_mode="livesum", registry=_own)
FOLD_LAG_SECONDS = Histogram(
    "wight_fold_lag_seconds", "Time from a log entry to its fold.", buckets=SECONDS, registry=_own
)
JOB_SECONDS = Histogram("wight_job_seconds", "Time that a job ran.", ["type"], buckets=SECONDS, registry=_own)
ARCHIVE_MOVES = Counter("wight_archive_moves", "Games moved out to the archive, or back.", ["way"], registry=_own)
DELIVERIES = Counter("wight_deliveries", "Attempts to send a notice, by outcome.", ["outcome"], registry=_own)
TASK_FAILURES = Counter("wight_task_failures", "Tasks that raised.", ["task"], registry=_own)


@dataclass(frozen=True)
class Reading(Collector):
    """A gauge read from Redis at each scrape, so the same on every replica: one value, or one for each `label`."""

    name: str
    meaning: str
    value: float | Mapping[str, float]
    label: str = ""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        if not isinstance(self.value, Mapping):
            yield GaugeMetricFamily(self.name, self.meaning, value=self.value)
            return
        family = GaugeMetricFamily(self.name, self.meaning, labels=[self.label])
        for name, value in self.value.items():
            family.add_metric([name], value)
        yield family


def registry() -> CollectorRegistry:
    """The instruments above, summed over the processes that share them."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return _own
    shared = CollectorRegistry()
    multiprocess.MultiProcessCollector(shared)
    return shared


def render(*readings: Reading) -> bytes:
    """The body of `/metrics`."""
    return b"".join(generate_latest(source) for source in (registry(), *readings))
