"""Plays while faults strike, then checks that nothing was lost, doubled or left hanging."""

import itertools
import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from tests.faults.deployment import KEY, deployed
from tests.faults.following import Following
from tests.faults.rating import Rivals
from tests.harness.players import Caller, Table
from tests.harness.processes import eventually
from tests.harness.receiver import Receiver
from tests.harness.service import run_wight
from tests.recordings import RECORDED
from wight_service.service import Service
from wight_service.settings import Settings
from wight_service.store.server.outages import REDIS_ERRORS

WHOLE_GAMES = [path.name.partition(".")[0] for path in RECORDED if path.name.startswith("random")]
TABLES = 3
BATCH_GAMES = 12
MOVES_BETWEEN_BREAKS = 25
LONGEST_BREAK_SECONDS = 4


@dataclass
class Report:
    faults: Counter
    answers: Counter
    games: int
    commands: int
    jobs: int
    batches: int
    bot_games: int
    returns: int
    rated_games: int
    changes: int
    turns: int
    expiries: int


class Crowd:
    """The clients. Each thread starts new work until `closing`, and then finishes what it has begun."""

    def __init__(self, urls, redis_url, receiver):
        self._urls, self._store = urls, Service(Settings(redis_url=redis_url, redis_timeout_seconds=1))
        self.returns = []
        self.closing, self.abandoned = threading.Event(), threading.Event()
        self.callers, self.tables, self.jobs, self.batches, self.bot_games = [], [], [], [], []
        self.following = Following(self.caller(), receiver)
        self.rivals = Rivals(self.caller())

    def caller(self):
        self.callers.append(Caller(*self._urls, timeout=5, headers={"X-API-Key": KEY}))
        return self.callers[-1]

    def commands(self):
        return sum(len(table.accepted) for table in self.tables)

    def play(self, first):
        caller = self.caller()
        for name in itertools.islice(itertools.cycle(WHOLE_GAMES), first, None):
            self.tables.append(table := Table(caller, name))
            while not table.over and not self.abandoned.is_set():
                if table.step == "run" and len(table.accepted) % 5 == 0:
                    job = table.ask({"type": "best_run" if len(table.accepted) % 25 else "nationalisation"})
                    self.jobs.append(job)
                table.play(1)
                self.closing.wait(0.03)
                if len(table.accepted) % MOVES_BETWEEN_BREAKS == 0 and not table.over:
                    self._take_a_break(table)
                    if len(table.accepted) == MOVES_BETWEEN_BREAKS or not self.closing.is_set():
                        self.following.await_notice(table.game, self.abandoned)
            if self.closing.is_set():
                return

    def _take_a_break(self, table):
        """Until the game is archived. Every third break is short instead, so that the next move races an archiver."""
        is_short = len(table.accepted) % 3 == 0
        deadline = time.monotonic() + (random.uniform(1, 2) if is_short else LONGEST_BREAK_SECONDS)
        while time.monotonic() < deadline and not self.closing.wait(0.2):
            with suppress(*REDIS_ERRORS):
                if self._store.archive.stub(table.game["id"]):
                    self.returns.append(table.path)
                    if not is_short:
                        assert table.caller.get(table.path)["stamp"] == table.accepted[-1]
                    return

    def simulate(self):
        caller = self.caller()
        while not self.closing.is_set():
            batch = caller.create("/v1/batches", {"games": BATCH_GAMES, "bots": ["random"] * 2, "seed": 1})
            self.batches.append(batch)
            self._await(caller, f"/v1/batches/{batch['id']}")

    def watch_bots(self):
        caller = self.caller()
        while not self.closing.is_set():
            game = caller.create("/v1/games", {"players": ["Ann", "Bob"], "bots": {"Ann": "random", "Bob": "random"}})
            self.bot_games.append(f"/v1/games/{game['id']}")
            self._await(caller, self.bot_games[-1])

    def _await(self, caller, path):
        while not self.closing.wait(2) and caller.get(path)["status"] in ("queued", "running", "active"):
            pass


def fault_run(folder, count, seed, store, archive="folder", say=lambda line: None):
    """Strikes `count` times, each kind in turn in a seeded order. Raises AssertionError at the first thing amiss."""
    dice, struck = random.Random(seed), Counter()
    with (
        Receiver(204, 500, "hang", 204, 503, "drip") as receiver,
        deployed(folder, dice, store, archive) as deployment,
        ThreadPoolExecutor(TABLES + 5) as threads,
    ):
        crowd, faults = Crowd([api.url for api in deployment.apis], deployment.store.url, receiver), deployment.faults()
        reader = threads.submit(crowd.following.read_until, crowd.abandoned)
        clients = [threads.submit(crowd.play, 2 * n) for n in range(TABLES)]
        clients += [threads.submit(crowd.simulate), threads.submit(crowd.watch_bots)]
        clients += [threads.submit(crowd.rivals.play_until, crowd.caller(), crowd.closing) for _ in range(2)]
        rounds = (dice.sample(sorted(faults), len(faults)) for _ in itertools.count())
        try:
            for number, name in enumerate(itertools.islice(itertools.chain.from_iterable(rounds), count), 1):
                _await_play(crowd, [*clients, reader])
                say(f"{number:4}  {time.strftime('%X')}  {name}")
                faults[name]()
                struck[name] += 1
                deployment.settle()
            crowd.closing.set()
            for client in clients:
                client.result()
        finally:
            crowd.closing.set()
            crowd.abandoned.set()
        reader.result()
        _check(crowd, deployment)
    answers = sum((caller.answers for caller in crowd.callers), Counter())
    done = (crowd.jobs, crowd.batches, crowd.bot_games, crowd.returns, crowd.rivals.results)
    return Report(struck, answers, len(crowd.tables), crowd.commands(), *map(len, done), *crowd.following.counts())


def _await_play(crowd, clients):
    """A fault counts only if it strikes a service that is taking moves."""
    before = crowd.commands()
    eventually(lambda: crowd.commands() > before + 10 or any(each.done() for each in clients), "play to go on")
    for client in clients:
        if client.done():
            client.result()


def _check(crowd, deployment):
    caller = crowd.caller()
    for table in crowd.tables:
        assert table.over
        table.check()
    for path in crowd.jobs:
        job = caller.ended(path)
        assert job["status"] == "done", job
    for path in crowd.bot_games:
        assert caller.ended(path)["status"] == "finished"
    for batch in crowd.batches:
        assert caller.ended(f"/v1/batches/{batch['id']}")["status"] == "done"
        assert [json.loads(line)["index"] for line in caller.results(batch)] == list(range(BATCH_GAMES))
        assert caller.results(batch) == caller.results(crowd.batches[0])
    crowd.following.check([*(table.path for table in crowd.tables), *crowd.bot_games])
    assert all(process.running for process in deployment.apis + deployment.workers)
    verified = run_wight("admin", "verify", **deployment.settings)
    assert verified.returncode == 0, verified.stdout + verified.stderr
    crowd.rivals.check(caller, deployment.settings)
