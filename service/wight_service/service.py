"""The service that every action works on: its settings, its store and its outbox."""

from typing import Any

from wight_service.model.work import Notify
from wight_service.outbox.broker import Broker
from wight_service.outbox.notices import Notices
from wight_service.outbox.pending import Outbox
from wight_service.outbox.sweep import Sweeper
from wight_service.settings import Settings
from wight_service.store.archive.access import Archive
from wight_service.store.archive.archiver import Archiver
from wight_service.store.batches.batches import Batches
from wight_service.store.chat.chat import Chat
from wight_service.store.deadlines.deadlines import Deadlines
from wight_service.store.followers.changes import Changes
from wight_service.store.followers.feeds import Feeds
from wight_service.store.followers.webhooks import Webhooks
from wight_service.store.games.folds import Folds
from wight_service.store.games.games import Games
from wight_service.store.games.hosted_games import HostedGames
from wight_service.store.jobs.jobs import Jobs
from wight_service.store.listing.listing import Listing
from wight_service.store.lobbies.invitations import Invitations
from wight_service.store.lobbies.lobbies import Lobbies
from wight_service.store.log.log import Log
from wight_service.store.people.listed_bots import ListedBots
from wight_service.store.people.people import People
from wight_service.store.people.personal_games import PersonalGames
from wight_service.store.ratings.ratings import Ratings
from wight_service.store.server.database import Database
from wight_service.store.server.memory import Memory
from wight_service.webhooks.couriers import Couriers
from wight_service.webhooks.sending import Sender


class Service:
    """The parts, wired together. Make one for each process, after any fork. It connects at first use.

    `client` stands in for the Redis that the settings name, and `notify` for the broker.
    """

    def __init__(self, settings: Settings, client: Any = None, notify: Notify | None = None) -> None:
        self.settings = settings
        self.database = database = Database(settings, client)
        self.broker = Broker(settings)
        self.notify = notify = notify or self.broker.notify
        self.memory = Memory(database)
        self.archive = archive = Archive(database)
        self.archiver = Archiver(database, archive.objects)
        self.log = Log(database, archive)
        self.hosted_games = HostedGames(database, archive, self.log)
        self.games = Games(database, archive, self.log, self.hosted_games, notify)
        self.outbox = Outbox(database)
        self.ratings = Ratings(database, self.log, self.hosted_games)
        self.folds = Folds(database, archive, self.log, self.ratings)
        self.listing = Listing(database)
        self.people = People(database)
        self.personal_games = PersonalGames(database, self.hosted_games)
        self.chat = Chat(database, archive)
        self.lobbies = Lobbies(database, self.games)
        self.invitations = Invitations(database, self.lobbies)
        self.listed_bots = ListedBots(database)
        self.deadlines = Deadlines(database)
        self.jobs = Jobs(database, notify)
        self.batches = Batches(database, notify)
        self.sweeper = Sweeper(self.outbox, self.broker, notify, self.hosted_games, self.batches)
        self.feeds = Feeds(database, self.hosted_games)
        self.webhooks = Webhooks(database)
        self.notices = Notices(database)
        self.couriers = Couriers()
        self.sender = Sender(settings.webhook_allow, settings.webhook_timeout_seconds)
        self.changes = Changes(database)
