"""What an archived game leaves in Redis and costs to read, and that many of them slow nothing down."""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from benchmarks import restoring
from benchmarks.capacity import rewrite
from benchmarks.harness import Measure
from benchmarks.load.host import Host, hosted
from benchmarks.load.wire import Connection, Request, request
from benchmarks.workload import Recording, played_out
from wight_cli.launcher.embedded import archive_url, reach_store
from wight_engine import Game
from wight_service.actions import creation, moves, people
from wight_service.model.credentials import Credentials
from wight_service.model.records import Record
from wight_service.service import Service
from wight_service.settings import Settings
from wight_service.store.idempotency import Idempotency
from wight_service.store.keys import Key, Partition, new_id
from wight_service.store.log.file_history import opening_history

FEW, MANY = 1_000, 100_000
WHOLE_GAMES = 40
PAGES = 200
OWNER = "railway-club"

# Gives each id all that Redis holds of an archived game, which is far quicker than archiving as many.
CLONE = """
local prefix, model, stub, summary, facets, members, touched, due, people = unpack(ARGV, 1, 9)
for at = 10, #ARGV do
  local id = ARGV[at]
  local function own(text) return (string.gsub(text, model, id)) end
  redis.call('SET', prefix .. 'game:' .. id, own(stub))
  redis.call('HSET', prefix .. 'summaries', id, own(summary))
  redis.call('HSET', prefix .. 'facets', id, own(facets))
  redis.call('ZADD', prefix .. 'touched', touched, id)
  if due ~= '' then
    redis.call('ZADD', prefix .. 'deadlines', due, id)
  end
  for person in string.gmatch(people, '%S+') do
    redis.call('ZADD', prefix .. 'games-of:' .. person, 0, string.format('%013.0f', touched) .. id)
  end
  for member in string.gmatch(own(members), '%S+') do
    redis.call('ZADD', prefix .. 'listing', 0, member)
  end
end
"""


def measure() -> Iterator[Measure]:
    game = max(played_out(), key=lambda game: len(game.commands))
    yield Measure("The game that is archived", len(game.commands), "commands")
    fullest = max(played_out(), key=lambda game: len(game.players))
    yield from _left(
        f"a finished game of {len(fullest.players)}", lambda it: _played(it, fullest, len(fullest.commands))
    )
    yield from _left("an idle game of four people, with a name and a deadline", _of_people)
    yield from _moved(game)
    yield from restoring.measure(game)
    with hosted() as few, hosted() as many:
        for host, count in ((few, FEW), (many, MANY)):
            service = _beside(host)
            _clone(service, _archived(service, _played(service, game, len(game.commands))), count)
            rewrite(host.redis)  # or the server would do so by itself, during the timing
        moved = _medians({few: few.table(game).moves, many: many.table(game).moves})
        page = [request("GET", "/v1/games?status=finished", 200)] * PAGES
        listed = _medians({few: page, many: page})
        among = f"with {MANY:,} archived games"
        yield Measure(f"A command {among}", moved[many] / moved[few], f"× with {FEW:,}", 1.3)
        yield Measure(f"A listing {among}", listed[many] / listed[few], f"× with {FEW:,}", 1.3)
        service = _beside(few)
        ids = [_archived(service, each) for each in _forks(service, _played(service, game, len(game.commands)))]
        read = _medians({few: [request("GET", f"/v1/games/{each}", 200) for each in ids]})
        yield Measure("The first read of an archived game", read[few] / moved[few], "commands", 20)


def _left(what: str, make: Callable[[Service], str]) -> Iterator[Measure]:
    with tempfile.TemporaryDirectory(prefix="wight-archive-") as folder:
        with reach_store(Path(folder)) as url:
            service = _service(url, Path(folder))
            model, client = _archived(service, make(service)), service.database.client
            rewrite(client)
            before = client.info("memory")["used_memory"]
            _clone(service, model, MANY)
            file = rewrite(client)
            left = (client.info("memory")["used_memory"] - before) / MANY
            yield Measure(f"What {what} leaves in Redis", left, "bytes", 2000)
            yield Measure("Its share of the store's file, rewritten", file / MANY, "bytes")
        start = time.perf_counter()
        with reach_store(Path(folder)):
            yield Measure("Starting a store of them", MANY / (time.perf_counter() - start), "games/s")


def _moved(game: Recording) -> Iterator[Measure]:
    with tempfile.TemporaryDirectory(prefix="wight-archive-") as name, reach_store(folder := Path(name)) as url:
        service = _service(url, folder)
        source = _played(service, game, len(game.commands))
        ids = _forks(service, source)
        service.games.delete(source)
        start = time.perf_counter()
        archived = sum(map(service.archiver.archive, ids))
        yield Measure("Archiving to a folder", archived / (time.perf_counter() - start), "games/s")
        size = sum(file.stat().st_size for file in (folder / "archive").glob("games/*/*"))
        yield Measure("An object in the archive", size / archived / 1000, "kB", 30)


def _service(url: str, folder: Path) -> Service:
    return Service(Settings(redis_url=url, archive_url=archive_url(folder), redis_timeout_seconds=60), notify=_ignore)


def _ignore(work: object) -> None:
    """The folds are done here."""


def _beside(host: Host) -> Service:
    """What it stores is in no cache of the host's API."""
    return _service(host.store_url, Path(host.redis.config_get("dir")["dir"]))


def _played(service: Service, game: Recording, version: int) -> str:
    setup: creation.NewGame = {"players": game.players, "options": game.options}
    first, tokens = creation.create(service, Credentials(), setup)
    for number, command in enumerate(game.commands[:version]):
        moves.submit(service, Credentials(tokens.host), first.id, number, command)
    [owned] = _forks(service, first.id, 1)
    service.games.delete(first.id)
    return owned


def _of_people(service: Service) -> str:
    """It has all that adds to what stays in Redis."""
    names = ["Alexandra", "Bartholomew", "Christopher", "Dominique"]
    ids = [people.create(service, Credentials(), name)[0].id for name in names]

    def configure(record: Record) -> Record:
        for number, person in enumerate(ids):
            record = record.with_holder(number, person)
        record = record.with_deadline({"seconds": 30 * 86_400, "then": "remind"})
        return replace(record, host_person=ids[0], name="The winter league: round 3, table 12")

    history, key = opening_history(Game(names)), Idempotency(new_id(), "game")
    game_id = creation.host(service, lambda: history, {}, OWNER, key, configure).hosted.id
    service.folds.fold(game_id)
    return game_id


def _forks(service: Service, game_id: str, count: int = WHOLE_GAMES) -> list[str]:
    history = service.hosted_games.history(game_id)
    keys = (Idempotency(new_id(), "fork") for _ in range(count))
    ids = [creation.host(service, lambda: history, {}, OWNER, key).hosted.id for key in keys]
    for each in ids:
        service.folds.fold(each)
    return ids


def _archived(service: Service, game_id: str) -> str:
    if not service.archiver.archive(game_id):
        raise RuntimeError("A game was not archived.")
    return game_id


def _clone(service: Service, model: str, count: int) -> None:
    """The clones have no objects, so they can be listed and not read."""
    client, home = service.database.client, service.database.partition(model)
    members = [each for each in client.zrange(home.name(Key.listing), 0, -1) if each.endswith(model.encode())]
    rows = [client.hget(home.name(key), model) for key in (Key.summaries, Key.facets)]
    held = (
        client.get(home.name(Key.game, model)),
        *rows,
        b" ".join(members),
        client.zscore(home.name(Key.touched), model),
        client.zscore(home.name(Key.deadlines), model) or "",
        " ".join(service.hosted_games.record(model).people),
    )
    ids: dict[Partition, list[str]] = defaultdict(list)
    for game_id in (new_id() for _ in range(count)):
        ids[service.database.partition(game_id)].append(game_id)
    for partition, own in ids.items():
        client.eval(CLONE, 0, partition.key(), model, *held, *own)


def _medians(requests: dict[Host, list[Request]]) -> dict[Host, float]:
    """The hosts take turns, so whatever else the machine does falls on each alike."""
    times: dict[Host, list[float]] = defaultdict(list)
    with ExitStack() as stack:
        connections = {host: stack.enter_context(closing(Connection(host.port))) for host in requests}
        for turn in zip(*requests.values(), strict=True):
            for host, what in zip(requests, turn, strict=True):
                times[host].append(connections[host].timed(what))
    return {host: statistics.median(each) for host, each in times.items()}
