"""The connection, the partitions and the Lua scripts: the base of every other part of the store."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, partial
from typing import Any

from redis.cluster import ClusterNode
from redis.exceptions import NoPermissionError, NoScriptError

from wight_engine.wording import joined, say, template
from wight_service.errors import Unavailable, too_new
from wight_service.settings import Settings
from wight_service.store.archive.stubs import MARKER, Archived
from wight_service.store.keys import HOME_DIGITS, Key, Partition
from wight_service.store.log.codec import FORMAT
from wight_service.store.script import Result, Script
from wight_service.store.server.companions import Companion
from wight_service.store.server.connection import Command, connect, exchange, info_of, node_of
from wight_service.store.server.durability import require_durable
from wight_service.store.server.outages import REDIS_ERRORS, Unusable
from wight_service.store.server.replicas import Candidates, following
from wight_service.store.server.scripts import Confirm, Meta, Permissions, Survey, Touch
from wight_service.store.server.single_flight import SingleFlight

# How long a server that was found fit is used before it is looked at again.
SURVEY_SECONDS = 1.0
# How long a node of a Cluster that did not answer is left alone by calls that can do without it.
AWAY_SECONDS = 30


class Database:
    """Connects at first use, so a process can start while Redis is away. Any call may raise REDIS_ERRORS.

    One of those is Unusable: a server that lacks a permission, could forget a write or is closed serves nobody.
    """

    def __init__(self, settings: Settings, client: Any = None) -> None:
        self.settings = settings
        self._given = client
        self._partitions: tuple[Partition, ...] = ()
        self._check_due = 0.0
        self._checks, self._surveys = SingleFlight[None](), SingleFlight[int]()
        self._companion: ContextVar[Companion | None] = ContextVar("companion", default=None)
        self._away_until: dict[ClusterNode | None, float] = {}
        self._is_permitted = self.is_closing = False
        # For each server that was found fit: until when that holds, and how many replicas a write waits for.
        self._fit: dict[ClusterNode | None, tuple[float, int]] = {}

    @cached_property
    def client(self) -> Any:
        return self._given or connect(self.settings)

    @property
    def partitions(self) -> tuple[Partition, ...]:
        """As many as the store recorded at its first start. It is asked again, since a restore may record another."""
        if time.monotonic() >= self._check_due:
            try:
                self._checks.run(self.check)
            except REDIS_ERRORS:
                if not (self._is_cluster and self._partitions):
                    raise
                self._check_due = time.monotonic() + AWAY_SECONDS  # the games on the other nodes go on
        return self._partitions

    def check(self) -> None:
        """Reads the number of partitions, or records it in a new store. Raises Unavailable if its format is newer."""
        if not self._is_permitted:
            self._check_permissions(Partition(0))
        wanted = len(self._partitions) or self.settings.partitions
        stored_format, partitions = self._evaluate(Meta(format=FORMAT, partitions=wanted), Partition(0))
        if stored_format > FORMAT:
            raise too_new(say("a store of format {format}", format=stored_format))
        if partitions != len(self._partitions):
            self._partitions = tuple(map(Partition, range(partitions)))
        self._check_due = time.monotonic() + SURVEY_SECONDS

    def probe(self) -> None:
        """Raises if any server is Unusable, or if none answers: a Cluster serves the games of the nodes that do."""
        self._is_permitted = False  # so that the permissions are checked again
        if not self._is_cluster:
            self.check()
        nodes, failure = self._first_partitions(), None
        asked = [node for node in nodes if time.monotonic() >= self._away_until.get(node, 0)] or list(nodes)
        answered = False
        for node in asked:
            try:
                self._survey(node)
                answered = True
            except Unusable:
                raise
            except REDIS_ERRORS as error:
                self._away_until[node], failure = time.monotonic() + AWAY_SECONDS, error
        if failure and not answered:
            raise failure

    @contextmanager
    def closed(self, reason: str) -> Iterator[None]:
        """Every other process answers 503 with this `reason`, within SURVEY_SECONDS, until a block ends without error.

        The mark is in the store, so it outlasts a process that is killed.
        """
        self.is_closing = True
        self.probe()
        for partition in self.partitions:
            self.client.hset(partition.name(Key.condition), "closed", reason)
        yield
        for partition in self.partitions:
            self.client.hdel(partition.name(Key.condition), "closed")
        self.is_closing = False

    def partition(self, any_id: str) -> Partition:
        """Where the keys of a game, job, batch, person or lobby are. Raises Unusable if that server is."""
        partition = self._partition(any_id)
        self._replicas_wanted(partition)
        return partition

    def run(self, script: Script[Result], partition: Partition | None = None) -> Result:
        """Runs a script in the partition of its game, job or batch, or else in the one given.

        Raises Archived if the script returns a stub, and Unavailable if it waits for replicas in vain.
        """
        partition = partition or self._partition(script.home)
        wanted = self._replicas_wanted(partition)
        if wanted and script.waits_for_replicas:
            return self._evaluate_and_wait(script, partition, wanted)
        return self._evaluate(script, partition)

    def run_all(self, scripts: Sequence[Script[Result]]) -> list[Result | None]:
        """Scripts that wait for no replicas, by `ask_all`. None stands for an error or a stub: `run` tells which."""
        commands = []
        for script in scripts:
            source, call = script.call(partition := self._partition(script.home))
            commands.append((partition, ("EVALSHA", source.sha, *call)))
        return [
            None if isinstance(reply, Exception) or _is_stub(reply) else script.parse(reply)
            for script, reply in zip(scripts, self.ask_all(commands), strict=True)
        ]

    def run_each(self, scripts: Sequence[Script[Result]]) -> list[Result]:
        """As `run` for each, but by `run_all` where that will do. The scripts must bear being run twice."""
        waits = any(each.waits_for_replicas and self._replicas_wanted(self._partition(each.home)) for each in scripts)
        found: Sequence[Result | None] = [None] * len(scripts) if waits else self.run_all(scripts)
        return [self.run(script) if result is None else result for script, result in zip(scripts, found, strict=True)]

    def ask_all(self, commands: Sequence[tuple[Partition, Command]]) -> list[Any]:
        """The replies or the errors, in one round trip to each server, and so with one fsync for many."""
        by_node: defaultdict[ClusterNode | None, list[int]] = defaultdict(list)
        for number, (partition, _) in enumerate(commands):
            by_node[self._node(partition)].append(number)
        replies: list[Any] = [None] * len(commands)
        for node, numbers in by_node.items():
            self._replicas_wanted(commands[numbers[0]][0])
            try:
                found = self._exchange(node, [commands[number][1] for number in numbers])
            except REDIS_ERRORS:
                self._fit.pop(node, None)  # the next survey lets the client of a Cluster learn where the slots are now
                raise
            for number, reply in zip(numbers, found, strict=True):
                replies[number] = reply
        return replies

    def read_all(self, commands: Sequence[tuple[Partition, Command]]) -> list[Any]:
        """As `ask_all`, but a read that fails goes again by itself, which follows a slot that has moved, or raises."""
        return [
            self.client.execute_command(*command) if isinstance(reply, Exception) else reply
            for (_, command), reply in zip(commands, self.ask_all(commands), strict=True)
        ]

    def alongside(self, command: Command) -> Companion:
        """A read that needs no round trip of its own, if its `with` block runs a script or calls `ask_all`."""
        return Companion(self._companion, command, self._execute)

    def confirm(
        self, kind: str, any_id: str, version: int | None = None, stamp: str | None = None, *, exists: bool = True
    ) -> None:
        """Waits until the replicas have every write made so far. Raises Unavailable.

        A failover may have lost the caller's write since it was made, so this also checks that the key is there (or
        gone, if `exists` is false). For a log, it checks the entry with this `version` and `stamp`. That cannot tell
        whether a key was changed: a script that changes one `waits_for_replicas` itself.
        """
        partition = self._partition(any_id)
        if wanted := self._replicas_wanted(partition):
            confirm = Confirm(kind_and_id=f"{kind}:{any_id}", version=version, stamp=stamp)
            if self._evaluate_and_wait(confirm, partition, wanted) != exists:
                raise Unavailable("not_replicated", say("A failover may have undone the change. Send it again."))

    def await_replicas(self) -> None:
        """Waits until the replicas of every server have every write made so far. Raises Unavailable."""
        for partition in self._first_partitions().values():
            if self._replicas_wanted(partition):
                self.run(Touch(), partition)

    def _partition(self, any_id: str) -> Partition:
        partitions = self.partitions
        return partitions[int(any_id[:HOME_DIGITS], 16) % len(partitions)]

    def _node(self, partition: Partition) -> ClusterNode | None:
        return node_of(self.client, partition.key()) if self._is_cluster else None

    @cached_property
    def _is_cluster(self) -> bool:
        return self.settings.store_address.topology == "cluster"

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self.client)

    def _first_partitions(self) -> dict[ClusterNode | None, Partition]:
        return {self._node(each): each for each in reversed(self.partitions)}

    def _check_permissions(self, partition: Partition) -> None:
        """After a failure no script runs until a check has passed: it might stop halfway."""
        try:
            missing = self._evaluate(Permissions(waits=self.settings.wait_replicas != 0), partition)
        except NoPermissionError as error:
            missing = [say("scripts on the keys wight:* ({reason})", reason=str(error))]
        self._is_permitted = not missing
        if missing:
            self._fit.clear()
            advice = say("docs/operating.md has the ACL line that it needs.")
            raise Unusable(
                say(
                    "The store's user lacks permissions: {missing}. {advice}",
                    missing=joined(missing, ", "),
                    advice=advice,
                )
            )

    def _replicas_wanted(self, partition: Partition) -> int:
        node = self._node(partition)
        fit_until, wanted = self._fit.get(node, (0.0, 0))
        if time.monotonic() < fit_until:
            return wanted
        return self._surveys.run(partial(self._survey, node, partition), node)

    def _survey(self, node: ClusterNode | None, partition: Partition | None = None) -> int:
        """Raises Unusable, or says how many replicas a write to this server waits for."""
        self._fit.pop(node, None)
        partition = self._first_partitions().get(node, partition or Partition(0))
        if not self._is_permitted:
            self._check_permissions(partition)
        info, wanted = info_of(self.client, node), self.settings.wait_replicas
        candidates = self._candidates.count(partition.key(), info) if wanted == "auto" else 0
        found = self._evaluate(Survey(has_replicas=candidates > 0 or self._candidates.are_known()), partition)
        if found.closed and not self.is_closing:
            raise Unusable(template(found.closed))
        if wanted == "auto":
            # A deposed primary has no replica, and goes on taking writes for a while.
            wanted = max(candidates, int(found.has_had_replicas))
        if not self.settings.allow_data_loss:
            is_replicated = wanted > 0 and following(info) > 0
            server = self._server(node)
            require_durable(server, info, may_read_config=found.may_read_config, is_replicated=is_replicated)
        self._fit[node] = time.monotonic() + SURVEY_SECONDS, wanted
        return wanted

    def _server(self, node: ClusterNode | None) -> Any:
        return self.client.get_redis_connection(node) if node else self.client

    def _evaluate(self, script: Script[Result], partition: Partition) -> Result:
        source, call = script.call(partition)
        try:
            reply = self._execute(("EVALSHA", source.sha, *call))
        except NoScriptError:
            reply = self._execute(("EVAL", source.text, *call))
        return _parsed(script, reply)

    def _execute(self, command: Command) -> Any:
        if self._is_cluster:
            return self.client.execute_command(*command)
        [reply] = self._exchange(None, [command])
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _exchange(self, node: ClusterNode | None, commands: list[Command]) -> list[Any]:
        companion = self._companion.get()
        if not companion or self._is_cluster:
            return exchange(self._server(node), commands)
        *replies, reply = exchange(self.client, [*commands, companion.command])
        companion.note(reply)
        return replies

    def _evaluate_and_wait(self, script: Script[Result], partition: Partition, wanted: int) -> Result:
        """WAIT counts only the writes of its own connection, and a repeated script makes none, so one is added."""
        node = self._node(partition)
        server = self._server(node)
        steps = server.pipeline(transaction=False)
        for source, call in (script.call(partition), Touch().call(partition)):
            steps.eval(source.text, *call)
        steps.wait(wanted, min(self.settings.wait_replicas_ms, self.settings.redis_timeout_seconds * 1000 - 200))
        try:
            reply, _, replicas = steps.execute()
        except REDIS_ERRORS:
            self._fit.pop(node, None)  # the next survey lets the client of a Cluster learn where the slot is now
            raise
        result = _parsed(script, reply)
        if replicas < wanted:
            # This may be a deposed primary that still takes writes. A new connection asks Sentinel again.
            server.connection_pool.disconnect(inuse_connections=False)
            self._fit.pop(node, None)
            message = say(
                "The change has reached {replicas} of the {wanted} replicas that must have it. Send it again.",
                replicas=replicas,
                wanted=wanted,
            )
            raise Unavailable("not_replicated", message)
        return result


def _parsed(script: Script[Result], reply: Any) -> Result:
    if _is_stub(reply):
        raise Archived(reply)
    return script.parse(reply)


def _is_stub(reply: Any) -> bool:
    return isinstance(reply, bytes) and reply.startswith(MARKER)
