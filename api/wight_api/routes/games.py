"""Creating, reading, listing and ending games."""

from flask import Response, request

from wight import types as wire
from wight_api.access import credentials, request_key
from wight_api.answers import REVALIDATE, Wording, answer, created, etag, game_body, is_held, listed_body
from wight_api.context import service
from wight_api.openapi import ANYONE, IDEMPOTENCY_KEY, KEY, LOCATION, TOKEN, Routes
from wight_api.waiting import waiter
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas import games as schemas
from wight_service.actions import creation, games
from wight_service.model.hosted_game import HostedGame

routes = Routes("games", "Creating, reading, listing and ending games.")

CREATION: Json = {
    "query": schemas.HintsQuerySchema,
    "answers": {201: {"schema": wire.NewGame, "headers": LOCATION}},
    "refusals": (400, 404, 409, 413),
    "rate": "creations",
    "security": KEY + TOKEN + ANYONE,
    "parameters": [IDEMPOTENCY_KEY],
}


@routes.operation("POST", "/games", body=schemas.NewGameSchema, **CREATION)
def create_game(body: creation.NewGame, query: Json) -> Response:
    """Create a game

    The answer has its tokens, which are not shown again. A person who creates a game is its host. A bot's seat starts
    with no token, but the host can ask for one.
    """
    return created(creation.create(service(), credentials(), body, request_key()), Wording.of(query))


@routes.operation("POST", "/games/<id:game_id>/forks", body=schemas.NewForkSchema, **CREATION)
def fork_game(game_id: str, body: creation.NewFork, query: Json) -> Response:
    """Fork a game

    The fork is a new game with a copy of the log, its own tokens, and only the bots named here. It has neither the
    metadata nor the chat of the original.
    """
    return created(creation.fork(service(), credentials(), game_id, body, request_key()), Wording.of(query))


@routes.operation(
    "GET",
    "/games/<id:game_id>",
    query=schemas.GameQuerySchema,
    answers={200: wire.HostedGame, 304: None},
    security=TOKEN + KEY + ANYONE,
)
def read_game(game_id: str, query: Json) -> Response:
    """Read a game

    With `after` and `wait`, the answer comes when there is a later version, when a seat or the status changes, or
    unchanged when the time is up. It comes at once if `If-None-Match` is already out of date.

    The `ETag` changes with the log and with every other change to the game or its seats, except chat. It differs for
    each token, each key and each value of `hints` and `names`. At a past version, `you` is as it was then.
    """
    held = request.headers.get("If-None-Match", "")

    def tag_of(hosted: HostedGame) -> str:
        head = hosted.position
        return etag(head.version, head.stamp, hosted.record_version, credentials(), Wording.of(query))

    def is_unseen(hosted: HostedGame) -> bool:
        return bool(held) and not is_held(tag_of(hosted), held)

    if query["wait"] and "version" not in query:
        hosted, role = games.wait(
            service(), credentials(), game_id, query.get("after"), query["wait"], waiter=waiter(), is_unseen=is_unseen
        )
    else:
        hosted, role = games.read(service(), credentials(), game_id, query.get("version"))
    tag = tag_of(hosted)
    if is_held(tag, held):
        return Response(status=304, headers=[("ETag", tag), *REVALIDATE])
    return answer(game_body(hosted, role, Wording.of(query)), headers=[("ETag", tag), *REVALIDATE])


@routes.operation(
    "GET",
    "/games",
    query=schemas.ListingQuerySchema,
    answers={200: envelopes.Listing},
    security=KEY + ANYONE,
)
def list_games(query: Json) -> Response:
    """List the games of your API key

    The listing may lag. A service with no keys lists all games, but only to a local caller. With `player`
    or `updated_since`, a page searches up to 5,000 games, so it may be short or empty and still have a `next`.
    """
    summaries, cursor = games.page(service(), credentials(), **query)
    return answer({"games": list(map(listed_body, summaries)), "next": cursor})


@routes.operation(
    "PATCH",
    "/games/<id:game_id>",
    body=schemas.GameChangeSchema,
    query=schemas.HintsQuerySchema,
    answers={200: wire.HostedGame},
    refusals=(409,),
    security=TOKEN + KEY,
)
def abandon_game(game_id: str, body: games.GameChange, query: Json) -> Response:
    """Rename, end or abandon a game, or replace its metadata or deadline

    For the host. A game that is ended or abandoned can still be read, exported and forked. Neither can be undone.
    `finished` gives it a result with the reason `ended_early`, and the scores as they stand. `metadata` is replaced
    whole.
    """
    # The name is the operation's id, by which generated clients already call it.
    return answer(game_body(*games.change(service(), credentials(), game_id, body), Wording.of(query)))


@routes.operation("DELETE", "/games/<id:game_id>", answers={204: None}, security=TOKEN + KEY)
def delete_game(game_id: str) -> Response:
    """Delete a game

    For the host. Its jobs go with it, and its forks stay.
    """
    games.delete(service(), credentials(), game_id)
    return Response(status=204)
