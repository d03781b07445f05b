"""Creating, reading, listing and ending games."""

from dataclasses import replace

from flask import Response, request

from wight_api import access
from wight_api.answers import REVALIDATE, answer, created, etag, game_body, is_held, seat_body
from wight_api.context import service
from wight_api.openapi import ANYONE, IDEMPOTENCY_KEY, KEY, LOCATION, TOKEN, Routes
from wight_engine import Game
from wight_engine.types import Json
from wight_schemas import games as schemas
from wight_schemas.common import timestamp
from wight_service.actions import bots
from wight_service.errors import Refusal
from wight_service.model.positions import HostedGame
from wight_service.model.records import HOST, Record
from wight_service.store import histories
from wight_service.store.listing import EVERYONE

routes = Routes("games", "Creating, reading, listing and ending games.")

CREATION: Json = {
    "query": schemas.HintsQuerySchema,
    "answers": {201: {"schema": schemas.CreatedGameSchema, "headers": LOCATION}},
    "refusals": (400, 413, 429),
    "security": KEY + ANYONE,
    "parameters": [IDEMPOTENCY_KEY],
}


@routes.operation("POST", "/games", body=schemas.NewGameSchema, **CREATION)
def create_game(body: Json, query: Json) -> Response:
    """Create a game

    The answer has its tokens, which are not shown again.
    """
    owner, seated = access.game_creator(), body.get("bots", {})
    history = histories.of_new_game(Game(body["players"], body.get("options", ())))
    bots.require_installed(seated.values())
    return created(*service().games.create(lambda: history, seated, owner, access.idempotency(body)), query["hints"])


@routes.operation("POST", "/games/<id:game_id>/forks", body=schemas.NewForkSchema, **CREATION)
def fork_game(game_id: str, body: Json, query: Json) -> Response:
    """Fork a game

    The fork is a new game with a copy of the log, its own tokens, and only the bots named here.
    """
    owner, seated, games = access.game_creator(), body.get("bots", {}), service().games
    bots.require_installed(seated.values())
    made = games.create(lambda: games.history(game_id, body.get("at")), seated, owner, access.idempotency(body))
    return created(*made, query["hints"])


@routes.operation(
    "GET",
    "/games/<id:game_id>",
    query=schemas.GameQuerySchema,
    answers={200: schemas.HostedGameSchema, 304: None},
    refusals=(429,),
    security=TOKEN + ANYONE,
)
def read_game(game_id: str, query: Json) -> Response:
    """Read a game

    With `after` and `wait`, the answer comes when there is a later version, when a seat or the status changes, or
    unchanged when the time is up.
    """
    hosted = service().hosted_games.read(game_id, query.get("version"))
    caller = access.reader(hosted.record)
    if query["wait"] and "version" not in query:
        hosted = _wait_for_news(hosted, query.get("after", hosted.position.version), query["wait"])
        caller = access.reader(hosted.record)
    head, headers = hosted.position, request.headers
    tag = etag(head.version, head.stamp, hosted.record_version, headers.get("Authorization", ""), query["hints"])
    if is_held(tag, headers.get("If-None-Match", "")):
        return Response(status=304, headers=[("ETag", tag), *REVALIDATE])
    return answer(game_body(hosted, caller, query["hints"]), headers=[("ETag", tag), *REVALIDATE])


def _wait_for_news(first: HostedGame, after: int, seconds: float) -> HostedGame:
    def seen_by_all(hosted: HostedGame) -> object:
        return hosted.status, [seat_body(seat) for seat in hosted.record.seats]

    def is_news(hosted: HostedGame) -> bool:
        return hosted.position.version > after or seen_by_all(hosted) != seen_by_all(first)

    hosted_games = service().hosted_games
    return service().changes.wait(first.id, seconds, first, lambda: hosted_games.read(first.id), is_news)


@routes.operation(
    "GET",
    "/games",
    query=schemas.ListingQuerySchema,
    answers={200: schemas.ListingSchema},
    refusals=(403,),
    security=KEY + ANYONE,
)
def list_games(query: Json) -> Response:
    """List the games of your API key

    The listing may lag. A service with no keys lists all games, but only when it is bound to loopback.
    """
    owner = access.key_owner(required=True)
    if owner is None and not service().settings.on_loopback:
        raise Refusal("listing_closed", "This service has no API keys and is not on loopback, so it lists no games.")
    summaries, cursor = service().listing.page(owner or EVERYONE, **query)
    games = [game | {key: timestamp(game[key]) for key in ("created_at", "updated_at")} for game in summaries]
    return answer({"games": games, "next": cursor})


@routes.operation(
    "PATCH",
    "/games/<id:game_id>",
    body=schemas.GameChangeSchema,
    query=schemas.HintsQuerySchema,
    answers={200: schemas.HostedGameSchema},
    refusals=(403, 429),
    security=TOKEN,
)
def abandon_game(game_id: str, body: Json, query: Json) -> Response:
    """Abandon a game

    For the host. The game can still be read, exported and forked.
    """

    def abandon(hosted: HostedGame) -> Record:
        access.require_host(hosted.record)
        if hosted.status == "finished":
            raise Refusal("game_over", "The game has ended, so there is nothing to abandon.")
        return replace(hosted.record, abandoned=body["status"] == "abandoned")

    access.spend("commands")
    return answer(game_body(service().games.change(game_id, abandon), HOST, query["hints"]))


@routes.operation("DELETE", "/games/<id:game_id>", answers={204: None}, refusals=(403, 429), security=TOKEN)
def delete_game(game_id: str) -> Response:
    """Delete a game

    For the host. Its jobs go with it, and its forks stay.
    """
    access.spend("commands")
    access.require_host(service().hosted_games.record(game_id))
    service().games.delete(game_id)
    return Response(status=204)
