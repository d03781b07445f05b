"""Creating, reading, listing and ending games."""

from dataclasses import replace

from flask import Response, request

from wight_api import access, bots
from wight_api.answers import REVALIDATE, answer, created, etag, game_body, is_held, seat_body
from wight_api.context import store
from wight_api.openapi import ANYONE, IDEMPOTENCY_KEY, KEY, LOCATION, TOKEN, Routes
from wight_engine import Game
from wight_engine.types import Json
from wight_schemas import games as schemas
from wight_schemas.common import timestamp
from wight_service.errors import Refusal
from wight_service.model.positions import Table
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
ETAG = {"ETag": {"description": "Send it back as If-None-Match.", "schema": {"type": "string"}}}


@routes.operation("POST", "/games", body=schemas.NewGameSchema, **CREATION)
def create_game(body: Json, query: Json) -> Response:
    """Create a game

    The answer has its tokens, which are not shown again.
    """
    owner, seated = access.game_creator(), body.get("bots", {})
    history = histories.of_new_game(Game(body["players"], body.get("options", ())))
    bots.require_installed(seated.values())
    return created(*store().games.create(lambda: history, seated, owner, access.idempotency(body)), query["hints"])


@routes.operation("POST", "/games/<id:game_id>/forks", body=schemas.NewForkSchema, **CREATION)
def fork_game(game_id: str, body: Json, query: Json) -> Response:
    """Fork a game

    The fork is a new game with a copy of the log, its own tokens, and only the bots named here.
    """
    owner, seated, games = access.game_creator(), body.get("bots", {}), store().games
    bots.require_installed(seated.values())
    made = games.create(lambda: games.history(game_id, body.get("at")), seated, owner, access.idempotency(body))
    return created(*made, query["hints"])


@routes.operation(
    "GET",
    "/games/<id:game_id>",
    query=schemas.GameQuerySchema,
    answers={200: {"schema": schemas.HostedGameSchema, "headers": ETAG}, 304: {"headers": ETAG}},
    refusals=(429,),
    security=TOKEN + ANYONE,
)
def read_game(game_id: str, query: Json) -> Response:
    """Read a game

    With `after` and `wait`, the answer comes when there is a later version, when a seat or the status changes, or
    unchanged when the time is up.
    """
    table = store().tables.read(game_id, query.get("version"))
    caller = access.reader(table.record)
    if query["wait"] and "version" not in query:
        table = _wait_for_news(table, query.get("after", table.position.version), query["wait"])
        caller = access.reader(table.record)
    head, headers = table.position, request.headers
    tag = etag(head.version, head.stamp, table.mark, headers.get("Authorization", ""), query["hints"])
    if is_held(tag, headers.get("If-None-Match", "")):
        return Response(status=304, headers=[("ETag", tag), *REVALIDATE])
    return answer(game_body(table, caller, query["hints"]), headers=[("ETag", tag), *REVALIDATE])


def _wait_for_news(first: Table, after: int, seconds: float) -> Table:
    def seen_by_all(table: Table) -> object:
        return table.status, [seat_body(seat) for seat in table.record.seats]

    def is_news(table: Table) -> bool:
        return table.position.version > after or seen_by_all(table) != seen_by_all(first)

    tables = store().tables
    return store().changes.wait(first.id, seconds, first, lambda: tables.read(first.id), is_news)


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
    if owner is None and not store().settings.on_loopback:
        raise Refusal("listing_closed", "This service has no API keys and is not on loopback, so it lists no games.")
    summaries, cursor = store().listing.page(owner or EVERYONE, **query)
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

    def abandon(table: Table) -> Record:
        access.require_host(table.record)
        if table.status == "finished":
            raise Refusal("game_over", "The game has ended, so there is nothing to abandon.")
        return replace(table.record, abandoned=body["status"] == "abandoned")

    access.spend("commands")
    return answer(game_body(store().games.change(game_id, abandon), HOST, query["hints"]))


@routes.operation("DELETE", "/games/<id:game_id>", answers={204: None}, refusals=(403, 429), security=TOKEN)
def delete_game(game_id: str) -> Response:
    """Delete a game

    For the host. Its jobs go with it, and its forks stay.
    """
    access.spend("commands")
    access.require_host(store().tables.record(game_id))
    store().games.delete(game_id)
    return Response(status=204)
