"""Making the ratings again from the rated games, to mend them or to check them. Games may be counted meanwhile."""

from collections.abc import Iterator
from itertools import islice

from wight_service.model.ratings import RatedGame, Rating
from wight_service.service import Service
from wight_service.store.ratings.ratings import ratings_after
from wight_service.store.ratings.records import Rated, decode_game

AT_ONCE = 200


class _Replay:
    """Of the first `length` rated games."""

    def __init__(self, service: Service) -> None:
        self._service, self._ratings = service, dict[str, Rating]()
        self.length = 0

    def further(self) -> dict[int, RatedGame]:
        """Some more games, by number. Empty once it has caught up."""
        games = {}
        for _, stored in self._service.ratings.in_order(self.length, AT_ONCE):
            games[self.length] = game = decode_game(stored).counted(self._ratings)
            self._ratings |= {seat.id: seat.after for seat in game.seats}
            self.length += 1
        return games


def rebuild(service: Service) -> int:
    """Says how many games there are. A rating is written only at its final value, so readers see no earlier one."""
    replay, unwritten = _Replay(service), dict[str, Rated]()
    while (games := replay.further()) or unwritten:
        for game in games.values():
            unwritten |= ratings_after(game)
        while games and not service.ratings.save(service.ratings.length(), games, []):
            pass
        some = [] if games else list(islice(unwritten.values(), AT_ONCE))
        if some and service.ratings.save(replay.length, {}, some):
            for each in some:
                del unwritten[each.id]
    return replay.length


def wrong_ratings(service: Service) -> Iterator[str]:
    """The ids of those whose rating is not what their games give, or whom the ladder lacks."""
    replay, expected = _Replay(service), dict[str, Rated]()
    while games := replay.further():
        for game in games.values():
            expected |= ratings_after(game)
    for rated in expected.values():
        stored = service.ratings.find([rated.id]).get(rated.id)
        has_played_since = stored and stored.rating.games > rated.rating.games
        is_unlisted = not service.ratings.is_listed(rated.id) and (rated.bot or service.people.find(rated.id))
        if is_unlisted or (stored != rated and not (has_played_since and service.ratings.length() > replay.length)):
            yield rated.id
