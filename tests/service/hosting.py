"""Games in a store, for tests: set up from a recording, and with the workers' part done on demand."""

import fakeredis

from tests.recordings import recording
from wight_engine import Game
from wight_service.outbox.flags import Flag
from wight_service.service import Store
from wight_service.settings import QUEUES, Settings
from wight_service.store import histories
from wight_worker.app import WORK

PASS = {"type": "pass"}
# In the worked example: the first stock round, with S3 to act; the second, with S2; and IOW's first run.
FIRST_STOCK_ROUND, SECOND_STOCK_ROUND, FIRST_RUN = 25, 40, 47


class FakeRedis(fakeredis.FakeRedis):
    def info(self, *_):
        """fakeredis has no INFO. It has no memory limit either."""
        return {"used_memory": 0, "maxmemory": 0}


class Backend:
    """One Redis, and as many stores on it as a test has processes. Tasks go to `sent` and not to a broker."""

    def __init__(self, url=None):
        self.url, self.sent, self._stores = url, [], []
        self._fake = None if url else fakeredis.FakeServer()

    def store(self, **settings):
        where = {"redis_url": self.url} if self.url else {}
        client = None if self.url else FakeRedis(server=self._fake, protocol=2)
        self._stores.append(Store(Settings(**where, **settings), client, self.sent.append))
        return self._stores[-1]

    def close(self):
        for store in self._stores:
            store.changes.close()
            if "client" in vars(store.database):
                store.database.client.close()


class Hosted:
    """A game that follows a recording."""

    def __init__(self, store, name="worked-example", bots=None, owner=None, idempotency=None, to=0):
        self.store, self.lines = store, recording(name)
        game = Game(self.lines[0]["players"], self.lines[0]["options"])
        table, self.tokens = store.games.create(lambda: histories.of_new_game(game), bots or {}, owner, idempotency)
        self.id, self.partition = table.id, store.database.partition(table.id)
        self.play_to(to)

    @property
    def table(self):
        return self.store.tables.read(self.id)

    @property
    def version(self):
        return self.table.position.version

    def token(self, player=None):
        return self.tokens.seats[player] if player else self.tokens.host

    def play_to(self, last):
        for version in range(self.version, last):
            line = self.lines[version + 1]
            self.store.moves.submit(
                self.id, self.tokens.seats.get(line["player"], self.token()), version, line["command"]
            )

    def play(self, command, player=None):
        return self.store.moves.submit(self.id, self.token(player), self.version, command)

    def rewind(self, to, player=None):
        return self.store.moves.rewind(self.id, self.token(player), self.version, to)

    def seat(self, player, **changes):
        number = self.lines[0]["players"].index(player)
        return self.store.games.change(self.id, lambda table: table.record.with_seat(number, **changes))

    def bodies(self):
        return [entry.body() for entry in self.store.log.entries(self.id, 0, 100_000)]

    def save(self, *keys):
        """A function that puts these keys back as they are now, as a restore or a failover would."""
        client = self.store.database.client
        saved = {key: client.dump(key) for key in keys}
        return lambda: [client.restore(key, 0, data, replace=True) for key, data in saved.items()]


def replayed(name, version):
    """The engine alone, at a version of a recording."""
    lines = recording(name)
    game = Game(lines[0]["players"], lines[0]["options"])
    for line in lines[1 : version + 1]:
        game.apply(line["command"])
    return game


def flags_up(store, queues=QUEUES):
    return [
        Flag(queue, name.decode())
        for queue in queues
        for partition in store.database.partitions
        for name in store.database.client.zrange(partition.flags(queue)[0], 0, -1)
    ]


def work(store, *queues):
    """Does what the workers would, until no flag is up."""
    for _ in range(2000):
        if not (flags := flags_up(store, queues or QUEUES)):
            return
        for flag in flags:
            WORK[flag.queue](store, flag)
    raise AssertionError(f"The work never ends: {flags}")


def all_keys(store):
    return sorted(key.decode() for key in store.database.client.scan_iter("wight:*", count=1000))


def game_ids(store):
    return [key.rpartition(":")[2] for key in all_keys(store) if ":game:" in key]
