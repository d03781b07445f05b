"""Counting rated games, and reading ratings. All of it lies in one partition, so that one script counts a game."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from wight_service.errors import busy
from wight_service.model.hosted_game import HostedGame
from wight_service.model.ratings import RatedGame
from wight_service.store.games.hosted_games import HostedGames
from wight_service.store.keys import HOME_DIGITS, ID_LENGTH, Key, Partition
from wight_service.store.listing.listing import place
from wight_service.store.log.log import Log
from wight_service.store.ratings.records import Rated, decode_game, decode_rated, encode_game, encode_rated
from wight_service.store.ratings.scripts import SaveRatings
from wight_service.store.script import KeyOf
from wight_service.store.server.database import Database

# Any id of the partition that holds the ratings.
HOME_ID = "0" * HOME_DIGITS
ATTEMPTS = 20


class Ratings:
    def __init__(self, database: Database, log: Log, hosted_games: HostedGames) -> None:
        self._database, self._log, self._hosted_games = database, log, hosted_games

    def count(self, hosted: HostedGame) -> None:
        """Counts a game if it is rated and finished, and only once. Raises Refusal or Unavailable."""
        if not RatedGame.of(hosted):
            return
        if not (game := self.game(hosted.id)):
            # No failover may take back an end that has been counted.
            self._log.confirm(hosted.id, hosted.position.version, hosted.position.stamp)
            if not (game := RatedGame.of(self._hosted_games.read(hosted.id))):
                return
        for _ in range(ATTEMPTS):  # a repeat too, since the first may have reached too few replicas
            length, before = self.length(), self.find([seat.id for seat in game.seats])
            after = game.counted({each.id: each.rating for each in before.values()})
            if self.save(length, {length: after}, ratings_after(after).values(), new_game=game.id):
                return
        raise busy("ladder")

    def save(self, length: int, games: Mapping[int, RatedGame], ratings: Collection[Rated], new_game: str = "") -> bool:
        """False unless `length` games have been counted. `games` are by their number in the order."""
        save = SaveRatings(
            length=length,
            new_game=new_game,
            games=[(game.id, encode_game(game)) for game in games.values()],
            ratings=[(each.id, encode_rated(each), -each.rating.value) for each in ratings],
            places=[
                (KeyOf(Key.rated_of, rated_id), place(number, game.id))
                for number, game in games.items()
                for rated_id in ratings_after(game)
            ],
        )
        if not self._database.run(save, self._home):
            return False
        # Afterwards, so that either this or the deletion of a person comes last.
        seats = [seat for game in games.values() for seat in game.seats]
        for person_id in {each.id for each in seats if not each.bot} | {each.id for each in ratings if not each.bot}:
            if not self._database.client.exists(self._database.partition(person_id).name(Key.person, person_id)):
                self.unlist(person_id)
        return True

    def append(self, game: RatedGame) -> None:
        """For a restore: adds a game to the order, unless it is there. The ratings must then be rebuilt."""
        save = SaveRatings(length=self.length(), new_game=game.id, games=[(game.id, encode_game(game))])
        if not self._database.run(save, self._home):
            raise busy("ladder")

    def unlist(self, person_id: str) -> None:
        """For a deleted person. Their nameless rating stays, for the games of theirs that have yet to be counted."""
        self._database.client.zrem(self._home.name(Key.ladder), person_id)
        self._database.client.delete(self._home.name(Key.rated_of, person_id))

    def length(self) -> int:
        """How many games have been counted."""
        return int(self._database.client.llen(self._home.name(Key.rated_order)))

    def in_order(self, start: int, most: int) -> list[tuple[str, bytes]]:
        """Each id, and the game as it is stored. One that is lost is empty."""
        order = self._database.client.lrange(self._home.name(Key.rated_order), start, start + most - 1)
        ids = [each.decode() for each in order]
        found = self._fields(Key.rated_games, ids)
        return [(each, found.get(each, b"")) for each in ids]

    def game(self, game_id: str) -> RatedGame | None:
        return self._games([game_id]).get(game_id)

    def games_of(self, rated_id: str, limit: int, cursor: str | None = None) -> tuple[list[RatedGame], str | None]:
        """The latest first, and the cursor of the next page if there is one."""
        key = self._home.name(Key.rated_of, rated_id)
        stored = self._database.client.zrevrangebylex(key, f"({cursor or '~'}", "-", 0, limit + 1)
        places = [each.decode() for each in stored]
        games = self._games(each[-ID_LENGTH:] for each in places[:limit])
        return list(games.values()), places[limit - 1] if places[limit:] else None

    def find(self, ids: Sequence[str]) -> dict[str, Rated]:
        """Those who have a rating."""
        return {each: decode_rated(each, stored) for each, stored in self._fields(Key.ratings, ids).items()}

    def ladder(self, start: int, most: int) -> list[Rated]:
        """The best first. It may name a person who has just been deleted."""
        ids = self._database.client.zrange(self._home.name(Key.ladder), start, start + most - 1)
        return list(self.find([each.decode() for each in ids]).values())

    def is_listed(self, rated_id: str) -> bool:
        return self._database.client.zscore(self._home.name(Key.ladder), rated_id) is not None

    @property
    def _home(self) -> Partition:
        return self._database.partition(HOME_ID)

    def _games(self, ids: Iterable[str]) -> dict[str, RatedGame]:
        return {each: decode_game(stored) for each, stored in self._fields(Key.rated_games, list(ids)).items()}

    def _fields(self, key: Key, names: Sequence[str]) -> dict[str, bytes]:
        stored = self._database.client.hmget(self._home.name(key), names) if names else []
        return {name: value for name, value in zip(names, stored, strict=True) if value}


def ratings_after(game: RatedGame) -> dict[str, Rated]:
    return {seat.id: Rated(seat.id, seat.bot, seat.after) for seat in game.seats}
