"""Games in a store, for tests: set up from a recording, and with the workers' part done on demand."""

import fakeredis
from redis import RedisCluster

from tests.recordings import recording
from wight_engine import Game
from wight_service.actions import creation, moves
from wight_service.model.credentials import Credentials
from wight_service.model.work import Work
from wight_service.service import Service
from wight_service.settings import QUEUES, Settings
from wight_service.store.keys import Key
from wight_service.store.log.file_history import opening_history
from wight_service.store.server import database
from wight_worker.tasks import WORK

PASS = {"type": "pass"}
# In the worked example: the first stock round, with S3 to act; the second, with S2; and IOW's first run.
FIRST_STOCK_ROUND, SECOND_STOCK_ROUND, FIRST_RUN = 25, 40, 47


class FakeRedis(fakeredis.FakeRedis):
    def info(self, *_):
        """fakeredis has no INFO. It has no memory limit either, and stands for a store that keeps all."""
        return {"used_memory": 0, "maxmemory": 0, "aof_enabled": 1}


class Backend:
    """One Redis, and as many stores on it as a test has processes. Tasks go to `sent` and not to a broker."""

    def __init__(self, url=None):
        self.url, self.sent, self._services = url, [], []
        self._fake = None if url else fakeredis.FakeServer()

    def service(self, **settings):
        where = {"redis_url": self.url} if self.url else {}
        client = None if self.url else FakeRedis(server=self._fake, protocol=2)
        self._services.append(Service(Settings(**where, **settings), client, self.sent.append))
        return self._services[-1]

    def close(self):
        for service in self._services:
            service.changes.close()
            if "client" in vars(service.database):
                service.database.client.close()


class Hosted:
    """A game that follows a recording."""

    def __init__(self, service, name="worked-example", bots=None, owner=None, idempotency=None, to=0):
        self.service, self.lines = service, recording(name)
        game = Game(self.lines[0]["players"], self.lines[0]["options"])
        hosted, self.tokens = creation.host(service, lambda: opening_history(game), bots or {}, owner, idempotency)
        self.id, self.partition = hosted.id, service.database.partition(hosted.id)
        self.play_to(to)

    @property
    def hosted(self):
        return self.service.hosted_games.read(self.id)

    @property
    def version(self):
        return self.hosted.position.version

    def token(self, player=None):
        return self.tokens.seats[player] if player else self.tokens.host

    def play_to(self, last):
        for version in range(self.version, last):
            line = self.lines[version + 1]
            moves.submit(
                self.service,
                Credentials(self.tokens.seats.get(line["player"], self.token())),
                self.id,
                version,
                line["command"],
            )

    def play(self, command, player=None):
        return moves.submit(self.service, Credentials(self.token(player)), self.id, self.version, command)

    def rewind(self, to, player=None):
        return moves.rewind(self.service, Credentials(self.token(player)), self.id, self.version, to)

    def seat(self, player, **changes):
        number = self.lines[0]["players"].index(player)
        return self.service.games.change(self.id, lambda hosted: hosted.record.with_seat(number, **changes))

    def bodies(self):
        return [entry.body() for entry in self.service.log.entries(self.id, 0, 100_000)]

    def save(self, *keys):
        """A function that puts these keys back as they are now, as a restore or a failover would."""
        client = self.service.database.client
        saved = {key: client.dump(key) for key in keys}
        return lambda: [client.restore(key, 0, data, replace=True) for key, data in saved.items()]


def replayed(name, version):
    """The engine alone, at a version of a recording."""
    lines = recording(name)
    game = Game(lines[0]["players"], lines[0]["options"])
    for line in lines[1 : version + 1]:
        game.apply(line["command"])
    return game


def pending_work(service, queues=QUEUES):
    return [
        Work(queue, name.decode())
        for queue in queues
        for partition in service.database.partitions
        for name in service.database.client.zrange(partition.outbox(queue)[0], 0, -1)
    ]


def work(service, *queues):
    """Does what the workers would, until no work is pending."""
    for _ in range(2000):
        if not (pending := pending_work(service, queues or QUEUES)):
            return
        for task in pending:
            WORK[task.queue](service, task)
        service.couriers.join()
    raise AssertionError(f"The work never ends: {pending}")


def count_round_trips(service, monkeypatch):
    """A list that grows with each from now on. Surveys, which come by the clock, are put off."""
    monkeypatch.setattr(database, "SURVEY_SECONDS", 600)
    service.database.check()
    service.database.probe()
    trips, lend = [], type(pool := redis_of(service).connection_pool).get_connection
    monkeypatch.setattr(type(pool), "get_connection", lambda *call: trips.append(None) or lend(*call))
    return trips


def redis_of(service):
    client = service.database.client
    return client.get_redis_connection(client.get_random_node()) if isinstance(client, RedisCluster) else client


def listing_keys(partition):
    return [partition.name(key) for key in (Key.listing, Key.summaries, Key.facets, Key.touched)]


def all_keys(service):
    return sorted(key.decode() for key in service.database.client.scan_iter("wight:*", count=1000))


def game_ids(service):
    return [key.rpartition(":")[2] for key in all_keys(service) if ":game:" in key]
