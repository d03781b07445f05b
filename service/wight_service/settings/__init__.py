"""Every setting of a server process. The field `max_entries` is read from `WIGHT_MAX_ENTRIES`, and so on."""

import difflib
import ipaddress
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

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
    """The text under each field, and the comment above each group, become docs/reference/settings.md."""

    # Redis
    redis_url: str = setting("redis://127.0.0.1:6379/0", parsers.redis_url, secret=True)
    """The store. When it is unset, `serve` and `admin` use the data folder's own server instead."""
    broker_url: str = setting("", parsers.redis_url, secret=True)
    """Celery's Redis; never a Cluster. When it is unset, the store's server is shared, or `serve` starts a second one
    beside its own store."""
    redis_timeout_seconds: int = setting(3, whole_number(1, 60))
    """How long to wait for a connection or a reply before answering 503."""
    partitions: int = setting(16, whole_number(1, 1000))
    """The number of partitions, and so the most Cluster nodes that can share the games. Read only at a store's first
    start. A feed's cursor grows with it, which sets the limit."""
    wait_replicas: int | Literal["auto"] = setting("auto", parsers.auto_or(whole_number(0, 16)))
    """How many replicas must have a change before it is called accepted. With fewer, the answer is 503. `auto` waits
    for every replica that a failover might promote, and for at least one if the server has ever had any. Set 0 after
    removing the last replica for good."""
    wait_replicas_ms: int = setting(1000, whole_number(1, 30_000))
    """How long to wait for them. The wait ends before `WIGHT_REDIS_TIMEOUT_SECONDS` in any case."""
    allow_data_loss: bool = setting(False, switch)
    """Lets the service run on a store that can forget, such as a throwaway one in a test: one that evicts keys, or one
    that neither has each write on disk before it answers nor has replicas that are waited for."""
    store_megabytes: int = setting(0, whole_number(0, 100_000_000))
    """The `maxmemory` of the store that `serve` starts. 0 is half of the memory of the machine, or of its container."""
    memory_guard_percent: int = setting(85, whole_number(1, 100))
    """At this share of its `maxmemory`, a server refuses new games, batches, people, lobbies, webhooks, chat messages,
    reviews, advice, and jobs about earlier versions. With no `maxmemory`, two thirds of its machine's memory count."""

    # Access
    host: str = setting("127.0.0.1", str)
    """The address to listen on, as `--host`. The image sets `0.0.0.0`."""
    port: int = setting(1860, whole_number(0, 65_535))
    """The API's port, as `--port`. 0 takes a free one."""
    api_keys: tuple[tuple[str, str], ...] = setting((), parsers.api_keys, secret=True)
    """`name:secret` pairs, separated by commas; a secret has 16 characters or more. With any, creating and listing need
    a secret in `X-API-Key`. Games belong to the name, so to rotate a secret, list the name twice for a while."""
    open_create: bool = setting(False, switch)
    """With keys set, it lets anyone create people and lobbies, and create, fork and import games, within a rate limit.
    Batches still need a key."""
    cors_origins: tuple[str, ...] = setting((), parsers.origins)
    """The origins whose pages may call the API, separated by commas, or `*`. Any other site's page can change nothing.
    A page that only `*` lets in is a local caller only if it comes from this machine."""
    trusted_proxies: int = setting(0, whole_number(0, 8))
    """How many proxies stand in front, each adding to `X-Forwarded-For`. If it is too low, all callers share one rate
    limit. If it is too high, a caller can forge their address."""

    # Limits
    rate_limits: str = setting("auto", one_of("auto", "on", "off"))
    """`auto` applies the rates to all but local callers: those who call an API on loopback directly, by a loopback name
    or address, and not from a stranger's page. A rate is per minute and per caller (a key's name, or else an address),
    is shared by all replicas, and is switched off by 0."""
    rate_creations: int = setting(30, whole_number(0))
    """Games, forks, imports, people, lobbies, rematches, invitations, webhooks and batches."""
    rate_commands: int = setting(1200, whole_number(0))
    """Commands, rewinds, previews, quotes, messages, and every other change or deletion."""
    rate_jobs: int = setting(240, whole_number(0))
    """Jobs, exports, statistics, PNGs and QR codes."""
    rate_reads: int = setting(12_000, whole_number(0))
    """All other reads under `/v1`, except the components and the limits. A plain poll that is answered 304 is usually
    free."""
    caller_share_percent: int = setting(20, whole_number(1, 100))
    """Where rates apply: how much of an API process's time one caller gets while others are calling too. Past that,
    their requests wait. Raise it with the rates if one key carries most of your traffic. 100 switches it off."""
    max_body_bytes: int = setting(256 * 1024, whole_number(1024))
    """A request's body."""
    max_import_bytes: int = setting(8 * 1024 * 1024, whole_number(1024))
    """A game file sent to `/v1/imports`. A value above the default has no effect, because files have that limit
    themselves."""
    max_entries: int = setting(10_000, whole_number(2))
    """The entries of one game's log. A full log takes only a rewind, and after that up to twice this number."""
    max_waiters: int = setting(5_000, whole_number(0, 100_000))
    """The long polls that one API process holds."""
    max_waiters_per_caller: int = setting(250, whole_number(0, 100_000))
    """Those of them that one API key or address may hold, and never more than half. It applies where rates do, and 0
    switches it off."""
    max_wait_seconds: int = setting(30, whole_number(1, 300))
    """The longest that a long poll is held. Keep it under the proxy's read timeout."""
    max_messages: int = setting(500, whole_number(1, 2000))
    """The chat messages that a game keeps of each seat and of its host. A writer's older ones are dropped."""
    max_open_jobs: int = setting(20, whole_number(1))
    """One game's jobs that are queued or running."""
    max_open_batches: int = setting(10, whole_number(1))
    """One key's batches that are queued or running."""
    max_batch_games: int = setting(100_000, whole_number(1))
    """The games of one batch."""
    max_metadata_bytes: int = setting(2048, whole_number(2, 65_536))
    """The metadata of one game or one seat, as compact JSON."""
    max_person_tokens: int = setting(20, whole_number(2, 1000))
    """One person's tokens."""
    max_proposals: int = setting(50, whole_number(1))
    """The proposals that one seat makes in a game, not counting those that need nobody else's answer."""
    max_person_games: int = setting(5_000, whole_number(1))
    """The games in which one person holds a seat or is host."""
    max_key_games: int = setting(100_000, whole_number(0))
    """The games that one API key keeps, finished and archived ones too. 0 switches it off."""
    max_address_games: int = setting(2_000, whole_number(0))
    """The games that were made from one address with no key, finished and archived ones too. Local callers are exempt
    from it as they are from the rates. 0 switches it off."""
    max_daily_rated_lobbies: int = setting(200, whole_number(0))
    """The rated lobbies that one address opens in a day with no key, since a rated game's result is kept for ever. It
    applies where rates do, and 0 switches it off."""
    max_open_lobbies: int = setting(50, whole_number(1, 10_000))
    """The open lobbies that one person is in, or that one key or address has opened with no person."""
    max_invitations: int = setting(100, whole_number(1, 1000))
    """The invitations that one person's list keeps. Past that, the sender who has the most there loses their oldest."""
    max_unaccepted_invitations: int = setting(5, whole_number(1, 1000))
    """The invitations from one sender to one person that are open, or are under a day old and were not accepted. A
    sender is an address or, with an API key or for a local caller, a person. Bots are exempt, and so is a key that
    invites its own people."""
    max_listed_bots: int = setting(200, whole_number(0, 1000))
    """The connected bots that are listed. One that is offline gives way to a new one. 0 lists none."""
    max_listed_bots_per_caller: int = setting(10, whole_number(1, 1000))
    """Those of them from one API key or address."""
    batch_window: int = setting(64, whole_number(1, 4096))
    """The chunks of one batch that are queued or running at once, and so the most processes that it can use."""

    # Feeds and webhooks
    feed_changes: int = setting(1000, whole_number(1, 1_000_000))
    """The changes that one feed keeps in each partition."""
    feed_ttl_seconds: int = setting(7 * 86_400, whole_number(1, 10**9))
    """How long a feed is kept after it was last read."""
    public_url: str = setting("", parsers.public_url)
    """Where players reach the service, for the links in notices. Set it behind a proxy, and wherever the page is opened
    by a public name over plain HTTP."""
    max_webhooks: int = setting(10, whole_number(0, 100))
    """The webhooks of one key or person. 0 allows no new ones."""
    webhook_allow: tuple[str, ...] = setting((), parsers.networks)
    """Networks, such as `127.0.0.1/32`, that webhooks may reach although they are not public, separated by commas.
    Every key and every person may then send to them."""
    webhook_delay_seconds: int = setting(2, whole_number(0, 3600))
    """How long a turn must last before its notice is sent."""
    webhook_timeout_seconds: int = setting(10, whole_number(1, 60))
    """How long a receiver has to answer, from the start of the connection."""
    webhook_give_up_seconds: int = setting(3 * 86_400, whole_number(1, 10**9))
    """How long a webhook may keep failing before it is switched off."""

    # Keeping
    archive_url: str = setting("", archive_address.archive_url)
    """The archive: `file:///an/absolute/path` or `s3://bucket/prefix`. `wight serve` uses `archive` in its data folder.
    With none, every game stays in Redis."""
    archive_after_seconds: int = setting(7 * 86_400, whole_number(0, 10**9))
    """How long after its last change a finished, abandoned or idle game leaves Redis."""
    archive_timeout_seconds: int = setting(2, whole_number(1, 60))
    """How long a call to the archive may take."""
    game_ttl_seconds: int = setting(0, whole_number(0, 10**9))
    """Deletes a game, finished or not, this long after its last move. 0 keeps games for ever."""
    job_ttl_seconds: int = setting(3600, whole_number(1, 10**9))
    """How long a job's result is kept."""
    batch_ttl_seconds: int = setting(7 * 86_400, whole_number(1, 10**9))
    """How long a batch is kept after its last progress."""
    lobby_ttl_seconds: int = setting(7 * 86_400, whole_number(1, 10**9))
    """How long a lobby waits to be filled, and how long it names its game after that."""
    cached_games: int = setting(2_000, whole_number(1))
    """The games that each process keeps ready in memory."""

    # Processes
    api_processes: int = setting(1, whole_number(1, 256))
    """gunicorn's processes. Each uses one core at most, and has its own cache."""
    worker_processes: int = setting(0, whole_number(0, 256))
    """The tasks that a worker runs at once, as `--processes`. 0 is one for each core that the machine has, whatever a
    container's quota. `serve` starts a worker for each queue, with at most 1 process for `games` and `webhooks`, and 4
    for `bots` and `analysis`."""
    sweep_seconds: int = setting(5, whole_number(1, 3600))
    """How often a worker looks for lost tasks. A dead worker's task is free again after twice this, or 4 seconds if
    that is more."""
    shutdown_seconds: int = setting(20, whole_number(1, 3600))
    """How long the API waits for the requests under way after SIGTERM."""
    metrics_port: int = setting(0, whole_number(0, 65_535))
    """The port on which a worker serves its own `/metrics`. 0 serves none."""
    log_level: str = setting("info", one_of("debug", "info", "warning", "error"))
    """`debug` logs every request and task. For `serve` the default is `warning`."""
    log_format: str = setting("json", one_of("json", "text"))
    """For `serve` the default is `text`."""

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
        """Whether a caller can be local: the API is bound to loopback, and no proxy is known to be in front."""
        if self.trusted_proxies:
            return False
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def rates_apply(self, is_local: bool) -> bool:
        return self.rate_limits == "on" or (self.rate_limits == "auto" and not is_local)

    def waiters_per_caller(self, is_local: bool) -> int | None:
        """The cap in force. It applies where rates do, and leaves at least half of the slots to the other callers."""
        if not self.rates_apply(is_local) or not self.max_waiters_per_caller:
            return None
        return min(self.max_waiters_per_caller, max(1, self.max_waiters // 2))

    def _conflicts(self) -> list[str]:
        faults = []
        if self.broker_address.topology == "cluster":
            faults.append("WIGHT_BROKER_URL must name a Redis that is not a Cluster, which Celery cannot use.")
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
