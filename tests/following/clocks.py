"""Games with a deadline, and making their time pass."""

from tests.api.caller import Table
from tests.following.club import KEY
from tests.service.hosting import work
from wight_service.actions import deadlines
from wight_service.model.stamps import now_ms
from wight_service.store.deadlines.deadlines import HOME
from wight_service.store.keys import Key

HOUR = 3600
REMIND, BOT = {"seconds": HOUR, "then": "remind"}, {"seconds": HOUR, "then": "bot"}
BID = {"type": "bid", "amount": 5}


def start(club, deadline, opened=("Ann", "Bob"), **more):
    created = club.post("/v1/games", {"players": ["Ann", "Bob"], "deadline": deadline, **more}, key=KEY)
    assert created.status_code == 201, created.json
    game = Table(club, created.json)
    for player in opened:
        club.get(game.path, token=game.seats[player])
    return game


def noted(service):
    client = service.database.client
    return [game for each in service.database.partitions for game in client.zrange(each.name(Key.deadlines), 0, -1)]


def serve_until(service, seconds, outage=()):
    """As if there had been service until so many seconds from now, but for an outage."""
    until, *times = (now_ms() + each * 1000 for each in (seconds, *outage))
    beats = {"api": until, "worker": until, "outages": " ".join(map(str, times))}
    service.database.client.hset(HOME.name(Key.uptime), mapping=beats)


def late(service, seconds=HOUR, outage=()):
    """Lets the workers see the games an hour from now. The bots have not moved yet."""
    work(service, "games")
    serve_until(service, seconds, outage)
    deadlines.enforce(service)


def stand_ins(game):
    return [seat["stand_in"] for seat in game.read()["seats"]]
