"""Profiles, the ladder and the results of rated games. Anyone may read them."""

from collections.abc import Iterable
from typing import NamedTuple

from wight_service.actions import bots
from wight_service.errors import no_such
from wight_service.model.people import Person
from wight_service.model.ratings import RatedGame, Rating, bot_id
from wight_service.pauses import paced
from wight_service.service import Service


class Profile(NamedTuple):
    """A person, who may be a `bot`, or a bot that is `installed`."""

    id: str
    name: str
    bot: bool
    installed: bool
    rating: Rating | None


def profile(service: Service, any_id: str) -> Profile:
    """A bot that is no longer installed keeps its profile if it has a rating."""
    rated = service.ratings.find([any_id]).get(any_id)
    bot = rated.bot if rated else next((name for name in bots.installed() if bot_id(name) == any_id), None)
    if found := _profile(service, any_id, bot, rated.rating if rated else None):
        return found
    raise no_such("person")


def ladder(service: Service, limit: int, cursor: str = "") -> tuple[dict[int, Profile], str | None]:
    """By rank, and the cursor of the next page if there is one."""
    start, found = int(cursor or 0), dict[int, Profile]()
    page = service.ratings.ladder(start, limit + 1)
    for each in paced(page[:limit]):
        if known := _profile(service, *each):
            found[start + len(found) + 1] = known
        else:  # their deletion was cut off
            service.ratings.unlist(each.id)
    return found, str(start + len(found)) if page[limit:] else None


def games_of(
    service: Service, any_id: str, limit: int, cursor: str | None = None
) -> tuple[list[RatedGame], str | None]:
    return service.ratings.games_of(profile(service, any_id).id, limit, cursor)


def of_game(service: Service, game_id: str) -> RatedGame:
    """It counts a finished game itself, so that whoever sees the end need not wait for a worker."""
    if not (game := service.ratings.game(game_id)):
        service.ratings.count(service.hosted_games.read(game_id))
    if game := game or service.ratings.game(game_id):
        return game
    raise no_such("rated result")


def people_in(service: Service, games: Iterable[RatedGame]) -> dict[str, Person]:
    """By id, without those who were deleted."""
    ids = {seat.id for game in games for seat in game.seats if not seat.bot}
    return {each: person for each in paced(ids) if (person := service.people.find(each))}


def _profile(service: Service, any_id: str, bot: str | None, rating: Rating | None) -> Profile | None:
    if bot:
        return Profile(any_id, bot, bot=True, installed=True, rating=rating)
    person = service.people.find(any_id)
    return Profile(any_id, person.name, person.bot, installed=False, rating=rating) if person else None
