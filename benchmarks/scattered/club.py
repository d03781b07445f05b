"""People and their games on one deployment, and their clients: those who move, and those who wait for moves."""

import selectors
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Any

import orjson

from benchmarks.load.host import metric, table_of
from benchmarks.load.wire import Connection, Request, rate, request
from benchmarks.scattered.deployment import LONGEST_WAIT, Deployment, until
from benchmarks.workload import Recording, played_out
from wight import Game

MOVERS_EACH = 4
GAMES_OF_A_FOLLOWER = 4
MOVES_LEFT = 20


@dataclass(frozen=True)
class Person:
    token: str
    address: str

    def request(self, method: str, path: str, expected: int, body: object = None, proxied: bool = True) -> Request:
        forwarded = [f"X-Forwarded-For: {self.address}"] if proxied else []
        return request(method, path, expected, body, f"Authorization: Bearer {self.token}", *forwarded)


@dataclass
class Table:
    """A game under way. `actors` has the seat that makes each command of its recording."""

    id: str
    version: int
    recording: Recording
    actors: Sequence[int]
    people: Sequence[Person]

    def move(self, proxied: bool) -> Request:
        body = {"version": self.version, "command": self.recording.commands[self.version]}
        person, self.version = self.people[self.actors[self.version]], self.version + 1
        return person.request("POST", f"/v1/games/{self.id}/commands", 201, body, proxied)


class Club:
    """Each game is a fork of a recorded one, at a random move. The person in its first seat follows their feed."""

    def __init__(self, deployment: Deployment, games: int) -> None:
        self.deployment, self._selector = deployment, selectors.DefaultSelector()
        self._is_followed, self._news = False, 0
        made = self._ask_all([request("POST", "/v1/people", 201, {"name": "Pat"})] * (2 * games // GAMES_OF_A_FOLLOWER))
        people = [Person(each["token"], f"10.0.{n // 256}.{n % 256}") for n, each in enumerate(made)]
        self._followers, others = people[::2], cycle(people[1::2])
        sources, dice = [(self._played(each), each, _actors(each)) for each in played_out()], Random(0)
        plans = [(*each, dice.randrange(len(each[2]) - MOVES_LEFT)) for each in islice(cycle(sources), games)]
        forks = self._ask_all([request("POST", f"/v1/games/{id}/forks", 201, {"at": at}) for id, *_, at in plans])
        self.tables, claims = [], []
        for fork, (_, recording, actors, at), follower in zip(forks, plans, cycle(self._followers), strict=False):
            seated = [follower, *islice(others, len(recording.players) - 1)]
            self.tables.append(Table(fork["id"], at, recording, actors, seated))
            for seat, (person, player) in enumerate(zip(seated, recording.players, strict=True)):
                path, body = f"/v1/games/{fork['id']}/seats/{seat}/claim", {"token": fork["tokens"]["seats"][player]}
                claims.append((seat, person.request("POST", path, 200, body, proxied=False)))
        self._ask_all([claim for _, claim in sorted(claims, key=lambda each: each[0])])
        deployment.await_folds()

    def move_in(self, tables: Sequence[Table]) -> None:
        """One move in each. It ends when each has been folded, and all who wait have heard of it."""
        self._news = 0
        self._ask_all(table.move(self._is_followed) for table in tables)
        while self._is_followed and self._news < 2 * len(tables):
            self._hear()
        self.deployment.await_folds()

    @contextmanager
    def followed(self) -> Iterator[None]:
        """Behind a proxy, and so with rates. Each game has a long poll of its own, and one of a feed."""
        self.deployment.start_apis(WIGHT_TRUSTED_PROXIES="1")
        cursors = self._ask_all([person.request("GET", "/v1/changes", 200) for person in self._followers])
        pollers = [*map(self._game_poller, self.tables), *map(self._feed_poller, self._followers)]
        starts = [*({"version": table.version} for table in self.tables), *cursors]
        with ExitStack() as stack:
            # The moves take the replicas in the other order, so a game's long poll is on the one that does not move.
            for poller, start, port in zip(pollers, starts, cycle(self.deployment.ports[::-1]), strict=False):
                connection = stack.enter_context(closing(Connection(port)))
                connection.send(poller(start))
                self._selector.register(connection.socket, selectors.EVENT_READ, (connection, poller))
                stack.callback(self._selector.unregister, connection.socket)
            until(lambda: self._waiting() == len(pollers))
            self._is_followed = True
            yield
            self._is_followed = False

    def _game_poller(self, table: Table) -> Callable[[Any], Request]:
        def poll(game: Any) -> Request:
            self._news += 1
            path = f"/v1/games/{table.id}?after={game['version']}&wait={LONGEST_WAIT}"
            return table.people[-1].request("GET", path, 200)

        return poll

    def _feed_poller(self, person: Person) -> Callable[[Any], Request]:
        def poll(page: Any) -> Request:
            self._news += len(page["changes"])
            return person.request("GET", f"/v1/changes?after={page['next']}&wait={LONGEST_WAIT}", 200)

        return poll

    def _waiting(self) -> float:
        return sum(metric(port, "wight_waiting_clients") for port in self.deployment.ports)

    def _played(self, recording: Recording) -> str:
        setup = {"players": recording.players, "options": recording.options}
        [game] = self._ask_all([request("POST", "/v1/games", 201, setup)])
        rate(self.deployment.ports[0], [table_of(game, recording).moves[:-MOVES_LEFT]])
        return str(game["id"])

    def _ask_all(self, requests: Iterable[Request]) -> list[Any]:
        """The answers, in order. The replicas take turns, and each has a few requests under way."""
        numbered, ports = list(enumerate(requests)), self.deployment.ports
        answers: dict[int, Any] = {}

        def asker(share: Iterator[tuple[int, Request]]) -> Callable[[Any], Request | None]:
            asked = None

            def ask_next(answer: Any) -> Request | None:
                nonlocal asked
                if asked is not None:
                    answers[asked] = answer
                asked, following = next(share, (None, None))
                return following

            return ask_next

        with ExitStack() as stack:
            for first, port in enumerate(ports):
                share = iter(numbered[first :: len(ports)])
                for ask_next in [asker(share) for _ in range(MOVERS_EACH)]:
                    if opening := ask_next(None):
                        connection = stack.enter_context(closing(Connection(port)))
                        connection.send(opening)
                        self._selector.register(connection.socket, selectors.EVENT_READ, (connection, ask_next))
                        stack.callback(self._selector.unregister, connection.socket)
            while len(answers) < len(numbered):
                self._hear()
        return [answers[number] for number, _ in numbered]

    def _hear(self) -> None:
        """Each client that has an answer sends the request that follows from it."""
        if not (ready := self._selector.select(60)):
            raise TimeoutError("The service stopped answering.")
        for key, _ in ready:
            connection, ask_next = key.data
            connection.receive()
            if following := ask_next(orjson.loads(connection.body)):
                connection.send(following)


def _actors(recording: Recording) -> list[int]:
    game, seats = Game(recording.players, recording.options), []
    for command in recording.commands:
        seats.append(recording.players.index(str(game.player)))
        game.apply(command)
    return seats
