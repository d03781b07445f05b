"""The only code that talks to Redis: logs, snapshots, records, and the one way to submit a command."""

from typing import Any

from ops.settings import Settings
from store.batches import Batches
from store.broker import Broker
from store.changes import Changes
from store.database import Database
from store.errors import REDIS_ERRORS, Problem, Refusal, Unavailable
from store.flags import Flags, Notify
from store.folds import Folds
from store.games import Games
from store.jobs import Jobs
from store.listing import Listing
from store.log import Log
from store.memory import Memory
from store.moves import Moves
from store.tables import Tables

__all__ = ["REDIS_ERRORS", "Problem", "Refusal", "Store", "Unavailable"]


class Store:
    """The parts, wired together. Make one for each process, after any fork. It connects at first use.

    `client` stands in for the Redis that the settings name, and `notify` for the broker.
    """

    def __init__(self, settings: Settings, client: Any = None, notify: Notify | None = None) -> None:
        self.settings = settings
        self.database = database = Database(settings, client)
        self.broker = Broker(settings)
        self.notify = notify = notify or self.broker.notify
        self.memory = Memory(database)
        self.log = Log(database)
        self.tables = Tables(database, self.log)
        self.games = Games(database, self.memory, self.log, self.tables, notify)
        self.moves = Moves(database, self.log, self.tables, notify)
        self.flags = Flags(database)
        self.folds = Folds(database, self.log, self.flags)
        self.listing = Listing(database)
        self.jobs = Jobs(database, notify)
        self.batches = Batches(database, self.memory, notify)
        self.changes = Changes(database)
