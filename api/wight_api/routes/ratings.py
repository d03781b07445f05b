"""Profiles, ratings and the ladder."""

from collections.abc import Mapping

from flask import Response

from wight import types as wire
from wight_api.answers import answer
from wight_api.context import service
from wight_api.openapi import Routes
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas.common import timestamp
from wight_schemas.games import PageQuerySchema
from wight_schemas.ratings import LadderQuerySchema
from wight_service.actions import ratings
from wight_service.model.people import Person
from wight_service.model.ratings import Finisher, RatedGame, Rating

routes = Routes("ratings", "Profiles, ratings and the ladder, which anyone may read.")


@routes.operation("GET", "/ratings", query=LadderQuerySchema, answers={200: envelopes.Ladder})
def list_ratings(query: Json) -> Response:
    """Read the ladder

    It has every person and installed bot who has finished a rated game, the best first.
    """
    found, cursor = ratings.ladder(service(), **query)
    return answer({"ratings": [{"rank": rank, **_profile_body(each)} for rank, each in found.items()], "next": cursor})


@routes.operation("GET", "/people/<id:person_id>", answers={200: wire.Profile})
def read_profile(person_id: str) -> Response:
    """Read a profile

    An installed bot has one too, under the id that the ladder and the seats of rated games show.
    """
    return answer(_profile_body(ratings.profile(service(), person_id)))


@routes.operation("GET", "/people/<id:person_id>/games", query=PageQuerySchema, answers={200: envelopes.RatedGames})
def list_rated_games(person_id: str, query: Json) -> Response:
    """List someone's finished rated games

    This makes their ids public, so anyone can read those games. Their chat stays private.
    """
    games, cursor = ratings.games_of(service(), person_id, **query)
    people = ratings.people_in(service(), games)
    return answer({"games": [_game_body(game, people) for game in games], "next": cursor})


@routes.operation("GET", "/games/<id:game_id>/ratings", answers={200: wire.RatedGame})
def read_rated_game(game_id: str) -> Response:
    """Read what a game did to the ratings

    The answer is 404 unless the game is rated and finished.
    """
    game = ratings.of_game(service(), game_id)
    return answer(_game_body(game, ratings.people_in(service(), [game])))


def _profile_body(profile: ratings.Profile) -> wire.Profile:
    return {
        "id": profile.id,
        "name": profile.name,
        "bot": profile.bot,
        "installed": profile.installed,
        "rating": _rating_body(profile.rating) if profile.rating else None,
    }


def _rating_body(rating: Rating) -> wire.ProfileRating:
    return {"value": round(rating.value), "deviation": round(rating.deviation), "games": rating.games}


def _game_body(game: RatedGame, people: Mapping[str, Person]) -> wire.RatedGame:
    seats = [_seat_body(seat, people.get(seat.id)) for seat in game.seats]
    return {"id": game.id, "counted_at": timestamp(game.at), "seats": seats}


def _seat_body(seat: Finisher, person: Person | None) -> wire.RatedSeat:
    return {
        "id": seat.id,
        "name": person.name if person else seat.bot,
        "bot": person.bot if person else seat.bot is not None,
        "place": seat.place,
        "resigned": seat.resigned,
        "before": _rating_body(seat.before),
        "after": _rating_body(seat.after),
    }
