"""Writing an answer. The engine's output goes out as it is; the tests hold it to the schemas."""

import zlib
from importlib.metadata import version as installed_version
from typing import Any

import orjson
from flask import Response, request

from wight_engine.types import Json
from wight_schemas.common import timestamp
from wight_service.model import undo
from wight_service.model.positions import Table
from wight_service.model.records import HOST, Caller, Seat, Tokens

RELEASE = installed_version("wight-1860")
# What goes with an ETag: keep it to yourself, and ask before you use it again.
REVALIDATE = [("Cache-Control", "private, no-cache"), ("Vary", "Authorization")]


def answer(body: Any, status: int = 200, headers: list[tuple[str, str]] | None = None) -> Response:
    return Response(orjson.dumps(body), status, headers, content_type="application/json")


def located(body: Json, status: int, collection: str) -> Response:
    return answer(body, status, [("Location", f"{request.script_root}/v1/{collection}/{body['id']}")])


def created(table: Table, tokens: Tokens, hints: bool) -> Response:
    return located(game_body(table, HOST, hints) | {"tokens": tokens}, 201, "games")


def game_body(table: Table, caller: Caller | None = None, hints: bool = False) -> Json:
    position, game = table.position, table.position.game
    body = {
        "id": table.id,
        "version": position.version,
        "stamp": position.stamp,
        "status": table.status,
        "players": game.players,
        "options": game.options,
        "revision": game.revision,
        "created_at": timestamp(table.record.created_at),
        "seats": [seat_body(seat) for seat in table.record.seats],
        "state": game.view(),
        "legal": game.legal(),
    }
    if hints:
        body["hints"] = game.hints()
    if caller:
        is_open = not table.record.abandoned
        body["you"] = {
            "host": caller == HOST,
            "seat": None if caller.player is None else game.players.index(caller.player),
            "player": caller.player,
            "undo_to": undo.undo_to(position, caller) if is_open else None,
            "redo_to": undo.redo_to(position, caller) if is_open else None,
        }
    return body


def seat_body(seat: Seat) -> Json:
    return {"player": seat.player, "display_name": seat.display_name, "bot": seat.bot}


def etag(version: int, stamp: str, mark: str, authorization: str, hints: bool) -> str:
    """Names all that a game's body depends on, and can be made without building it."""
    variant = zlib.crc32(f"{RELEASE} {hints} {authorization}".encode())
    return f'"{version}-{stamp}-{mark}-{variant:08x}"'


def is_held(tag: str, if_none_match: str) -> bool:
    """Whether the client has this very answer. A proxy that compresses may have made the tag weak."""
    return tag in if_none_match or if_none_match == "*"
