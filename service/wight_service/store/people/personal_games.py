"""Each person's list of games.

A game's record says who its people are, and the list only points at the records. The two lie in different
partitions, so the record is written first. That makes a fold pending, and every fold enrols the game's people. The
list may therefore name a game too many, which the next reader removes, but it never lacks one for long.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from wight_engine.types import Json
from wight_service.errors import Refusal, Unavailable
from wight_service.model.hosted_game import HostedGame
from wight_service.pauses import paced
from wight_service.store.games.hosted_games import HostedGames
from wight_service.store.keys import ID_LENGTH, Key, Partition
from wight_service.store.listing import listing
from wight_service.store.listing.scripts import ReadSummaries
from wight_service.store.listing.summaries import decode_summary
from wight_service.store.people.scripts import Enrol
from wight_service.store.server.database import Database

READ_AT_ONCE = 250


def enrol(database: Database, hosted: HostedGame, people: Iterable[str]) -> list[str]:
    """Gives those who have been deleted."""
    members = [(listing.place(hosted.record.created_at, hosted.id),)]
    return [each for each in people if not database.run(Enrol(person_id=each, members=members))]


def are_enrolled(database: Database, games: Sequence[HostedGame]) -> list[bool]:
    """For each game, whether all its people have it in their lists. Then they exist, since a list goes with them."""
    asked = []
    for hosted in games:
        place = listing.place(hosted.record.created_at, hosted.id)
        for person in hosted.record.people:
            home = database.partition(person)
            asked.append((hosted.id, (home, ("ZSCORE", home.name(Key.games_of_person, person), place))))
    scores = database.ask_all([command for _, command in asked])
    lacking = {game_id for (game_id, _), score in zip(asked, scores, strict=True) if not isinstance(score, bytes)}
    return [hosted.id not in lacking for hosted in games]


def unenrol(database: Database, person_id: str, place: str) -> None:
    database.client.zrem(database.partition(person_id).name(Key.games_of_person, person_id), place)


class PersonalGames:
    def __init__(self, database: Database, hosted_games: HostedGames) -> None:
        self._database, self._hosted_games = database, hosted_games

    def count(self, person_id: str) -> int:
        return int(self._database.client.zcard(self._key(person_id)))

    def has(self, person_id: str, place: str) -> bool:
        return self._database.client.zscore(self._key(person_id), place) is not None

    def places(self, person_id: str, cursor: str | None = None, most: int = -1) -> list[str]:
        """The list as it is stored, newest first: each game's `listing.place`."""
        found = self._database.client.zrevrangebylex(self._key(person_id), f"({cursor or '~'}", "-", 0, most)
        return [place.decode() for place in found]

    def summaries(self, person_id: str, cursor: str | None = None) -> Iterator[Json]:
        """Newest first, and never behind the games."""
        while places := self.places(person_id, cursor, READ_AT_ONCE):
            folded = self._folded([place[-ID_LENGTH:] for place in places])
            for place in paced(places):
                game_id = place[-ID_LENGTH:]
                summary = folded.get(game_id) or self._unfolded(game_id)
                if summary and listing.is_of_person(summary, person_id):
                    yield summary
                else:
                    self._remove(person_id, place)
            cursor = places[-1]

    def _folded(self, game_ids: Sequence[str]) -> dict[str, Json]:
        """The summaries that are up to date. They need no replay, and no archive."""
        by_partition: defaultdict[Partition, list[str]] = defaultdict(list)
        for game_id in game_ids:
            by_partition[self._database.partition(game_id)].append(game_id)
        found: dict[str, Json] = {}
        for partition, ids in by_partition.items():
            stored = self._database.run(ReadSummaries(game_ids=[(each,) for each in ids]), partition)
            found |= {game_id: decode_summary(each) for game_id, each in zip(ids, stored, strict=True) if each}
        return found

    def _unfolded(self, game_id: str) -> Json | None:
        try:
            return listing.summary(self._hosted_games.read(game_id))
        except Refusal:
            return None
        except Unavailable:  # one game that cannot be read must not hide the others
            if stored := listing.stored_summary(self._database, game_id):
                return stored
            raise

    def _remove(self, person_id: str, place: str) -> None:
        """Looks at the game again afterwards, since the person may just have claimed a seat in it."""
        unenrol(self._database, person_id, place)
        game_id = place[-ID_LENGTH:]
        summary = self._folded([game_id]).get(game_id) or self._unfolded(game_id)
        if summary and listing.is_of_person(summary, person_id):
            self._database.run(Enrol(person_id=person_id, members=[(place,)]))

    def _key(self, person_id: str) -> str:
        return self._database.partition(person_id).name(Key.games_of_person, person_id)
