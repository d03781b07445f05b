"""Every setting of a server process. The field `max_entries` is read from `WIGHT_MAX_ENTRIES`, and so on."""

import difflib
import ipaddress
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, TypeVar

from wight_service.settings import archive_address, parsers
from wight_service.settings.parsers import one_of, switch, whole_number
from wight_service.settings.queues import QUEUES as QUEUES
from wight_service.settings.redis_address import RedisAddress

T = TypeVar("T")


class BadSetting(Exception):
    """The environment cannot be used. The message names each variable at fault, and never a secret."""


def setting(default: T, parse: Callable[[str], T], *, secret: bool = False) -> T:
    return field(default=default, repr=not secret, metadata={"parse": parse})


def variable(name: str) -> str:
    return f"WIGHT_{name.upper()}"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """docs/settings.md says what each means. Rates are per minute and per caller, and 0 switches one off."""

    # Redis
    redis_url: str = setting("redis://127.0.0.1:6379/0", parsers.redis_url, secret=True)
    broker_url: str = setting("", parsers.redis_url, secret=True)
    redis_timeout_seconds: int = setting(3, whole_number(1, 60))
    partitions: int = setting(16, whole_number(1, 4096))
    wait_replicas: int = setting(0, whole_number(0, 16))
    wait_replicas_ms: int = setting(1000, whole_number(1, 30_000))
    store_megabytes: int = setting(0, whole_number(0, 100_000_000))
    memory_guard_percent: int = setting(85, whole_number(1, 100))

    # Access
    host: str = setting("127.0.0.1", str)
    port: int = setting(1860, whole_number(0, 65_535))
    api_keys: tuple[tuple[str, str], ...] = setting((), parsers.api_keys, secret=True)
    open_create: bool = setting(False, switch)
    cors_origins: tuple[str, ...] = setting((), parsers.origins)
    trusted_proxies: int = setting(0, whole_number(0, 8))

    # Limits
    rate_limits: str = setting("auto", one_of("auto", "on", "off"))
    rate_creations: int = setting(30, whole_number(0))
    rate_commands: int = setting(1200, whole_number(0))
    rate_jobs: int = setting(240, whole_number(0))
    rate_reads: int = setting(12_000, whole_number(0))
    caller_share_percent: int = setting(20, whole_number(1, 100))
    max_body_bytes: int = setting(256 * 1024, whole_number(1024))
    max_import_bytes: int = setting(8 * 1024 * 1024, whole_number(1024))
    max_entries: int = setting(10_000, whole_number(2))
    max_waiters: int = setting(5_000, whole_number(0, 100_000))
    max_waiters_per_caller: int = setting(250, whole_number(0, 100_000))
    max_wait_seconds: int = setting(30, whole_number(1, 300))
    max_messages: int = setting(500, whole_number(1, 2000))
    max_open_jobs: int = setting(20, whole_number(1))
    max_open_batches: int = setting(10, whole_number(1))
    max_batch_games: int = setting(100_000, whole_number(1))
    max_metadata_bytes: int = setting(2048, whole_number(2, 65_536))
    max_person_tokens: int = setting(20, whole_number(2, 1000))
    max_person_games: int = setting(5_000, whole_number(1))
    max_open_lobbies: int = setting(50, whole_number(1, 10_000))
    batch_window: int = setting(64, whole_number(1, 4096))

    # Feeds and webhooks
    feed_changes: int = setting(1000, whole_number(1, 1_000_000))
    feed_ttl_seconds: int = setting(7 * 86_400, whole_number(1, 10**9))
    public_url: str = setting("", parsers.public_url)
    max_webhooks: int = setting(10, whole_number(0, 100))
    webhook_allow: tuple[str, ...] = setting((), parsers.networks)
    webhook_delay_seconds: int = setting(2, whole_number(0, 3600))
    webhook_timeout_seconds: int = setting(10, whole_number(1, 60))
    webhook_give_up_seconds: int = setting(3 * 86_400, whole_number(1, 10**9))

    # Keeping
    archive_url: str = setting("", archive_address.archive_url)
    archive_after_seconds: int = setting(7 * 86_400, whole_number(0, 10**9))
    archive_timeout_seconds: int = setting(2, whole_number(1, 60))
    game_ttl_seconds: int = setting(0, whole_number(0, 10**9))
    job_ttl_seconds: int = setting(3600, whole_number(1, 10**9))
    batch_ttl_seconds: int = setting(7 * 86_400, whole_number(1, 10**9))
    lobby_ttl_seconds: int = setting(7 * 86_400, whole_number(1, 10**9))
    cached_games: int = setting(2_000, whole_number(1))

    # Processes
    api_processes: int = setting(1, whole_number(1, 256))
    worker_processes: int = setting(0, whole_number(0, 256))
    sweep_seconds: int = setting(5, whole_number(1, 3600))
    shutdown_seconds: int = setting(20, whole_number(1, 3600))
    metrics_port: int = setting(0, whole_number(0, 65_535))
    log_level: str = setting("info", one_of("debug", "info", "warning", "error"))
    log_format: str = setting("json", one_of("json", "text"))

    @classmethod
    def from_env(cls, environ: Mapping[str, str] = os.environ) -> "Settings":
        """Reads and checks every WIGHT_* variable; an empty one counts as unset. Raises BadSetting."""
        values: dict[str, Any] = {}
        faults = []
        for each in fields(cls):
            if text := environ.get(variable(each.name), "").strip():
                try:
                    values[each.name] = each.metadata["parse"](text)
                except ValueError as error:
                    faults.append(f"{variable(each.name)} {error}.")
        settings = cls(**values)
        faults += [f"{name} is not a setting. Did you mean {meant}?" for name, meant in _misspelt(environ)]
        if faults := faults or settings._conflicts():
            raise BadSetting("\n".join(faults))
        return settings

    @property
    def store_address(self) -> RedisAddress:
        return RedisAddress.parse(self.redis_url)

    @property
    def broker_address(self) -> RedisAddress:
        """With no broker of its own, Celery shares the store's server."""
        return RedisAddress.parse(self.broker_url or self.redis_url)

    @property
    def on_loopback(self) -> bool:
        """Whether only this machine can call: bound to loopback, and with no proxy in front."""
        if self.trusted_proxies:
            return False
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @cached_property
    def rates_apply(self) -> bool:
        return self.rate_limits == "on" or (self.rate_limits == "auto" and not self.on_loopback)

    @property
    def waiters_per_caller(self) -> int | None:
        """The cap in force. It applies where rates do, and leaves at least half of the slots to the other callers."""
        if not self.rates_apply or not self.max_waiters_per_caller:
            return None
        return min(self.max_waiters_per_caller, max(1, self.max_waiters // 2))

    def _conflicts(self) -> list[str]:
        faults = []
        if self.broker_address.topology == "cluster":
            faults.append("WIGHT_BROKER_URL must name a Redis that is not a Cluster, which Celery cannot use.")
        if self.wait_replicas and self.wait_replicas_ms >= self.redis_timeout_seconds * 1000:
            faults.append("WIGHT_WAIT_REPLICAS_MS must be shorter than WIGHT_REDIS_TIMEOUT_SECONDS.")
        return faults


def _misspelt(environ: Mapping[str, str]) -> list[tuple[str, str]]:
    """Near misses only: clients and Kubernetes put WIGHT_* variables of their own in the environment."""
    known = [each.name for each in fields(Settings)]
    strangers = [name for name in environ if name.startswith("WIGHT_") and name[6:].lower() not in known]
    return [
        (name, variable(meant))
        for name in strangers
        if name != "WIGHT_API_KEY"  # the command line's key for a remote server
        for meant in difflib.get_close_matches(name[6:].lower(), known, n=1, cutoff=0.85)
    ]
