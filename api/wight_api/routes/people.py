"""People and their games."""

from flask import Response

from wight import types as wire
from wight_api.access import credentials, request_key
from wight_api.answers import PERSONAL, answer, listed_body, person_body
from wight_api.context import service
from wight_api.openapi import ANYONE, IDEMPOTENCY_KEY, KEY, TOKEN, Routes
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas import people as schemas
from wight_schemas.games import PersonalQuerySchema
from wight_service.actions import access, people
from wight_service.store.listing import listing

routes = Routes("people", "People and their games.")


@routes.operation(
    "POST",
    "/people",
    body=schemas.NewPersonSchema,
    answers={201: wire.NewPerson},
    refusals=(409,),
    rate="creations",
    security=KEY + ANYONE,
    parameters=[IDEMPOTENCY_KEY],
)
def create_person(body: Json) -> Response:
    """Create a person

    There is no password, and the token is not shown again. With an `external_id` that this key has used before, the
    answer is that person, with a further token.
    """
    person, token = people.create(service(), credentials(), key=request_key(), **body)
    return answer({**person_body(person), "token": token}, 201)


@routes.operation(
    "POST", "/people/<id:person_id>/tokens", answers={201: envelopes.Token}, refusals=(409,), security=KEY
)
def add_token_by_key(person_id: str) -> Response:
    """Get a token for one of your people

    For the API key that made them. Once they have `max_person_tokens`, the oldest that the key got stops working,
    unless a webhook was made with it.
    """
    return answer({"token": people.token_for_key(service(), credentials(), person_id)[1]}, 201)


@routes.operation("GET", "/me", answers={200: wire.Person}, security=TOKEN)
def read_me() -> Response:
    """Read who you are"""
    return answer(person_body(access.person(service(), credentials())), headers=PERSONAL)


@routes.operation("PATCH", "/me", body=schemas.PersonNameSchema, answers={200: wire.Person}, security=TOKEN)
def rename_me(body: Json) -> Response:
    """Change your name

    Games and lobbies that you are already in keep the old one.
    """
    return answer(person_body(people.rename(service(), credentials(), body["name"])))


@routes.operation("DELETE", "/me", answers={204: None}, security=TOKEN)
def delete_me() -> Response:
    """Delete yourself

    Your tokens stop working, the open lobbies that you host close, and you leave the others. The games that you host
    pass to their players. Where the players are in control, each seat of yours resigns unless it has a token or a bot.
    """
    people.delete(service(), access.person(service(), credentials()).id)
    return Response(status=204)


@routes.operation("GET", "/me/games", query=PersonalQuerySchema, answers={200: envelopes.PersonalGames}, security=TOKEN)
def list_my_games(query: Json) -> Response:
    """List your games

    These are the games in which you hold a seat or are host. The list is never behind them. At `max_person_games`, a
    person can take on no more until they delete one or give up its seat.
    """
    summaries, cursor = people.games(service(), credentials(), **query)
    games = [listed_body(summary) | _part_of(credentials().person, summary) for summary in summaries]
    return answer({"games": games, "next": cursor}, headers=PERSONAL)


def _part_of(person_id: str | None, summary: Json) -> Json:
    return {
        "your_turn": listing.is_turn_of(summary, person_id),
        "your_answer": listing.awaits_answer_of(summary, person_id),
        "seats": listing.seats_of(summary, person_id),
        "host": listing.is_hosted_by(summary, person_id),
    }
