"""Writing an answer. The engine's output goes out as it is; the tests hold it to the schemas."""

import zlib
from collections.abc import Mapping, Sequence
from importlib.metadata import version as installed_version
from typing import Any

import orjson
from flask import Response, request

from wight import types as wire
from wight_schemas.common import timestamp
from wight_service.actions.creation import Created
from wight_service.model import undo
from wight_service.model.callers import HOST, Caller
from wight_service.model.entries import Entry
from wight_service.model.hosted_game import HostedGame
from wight_service.model.seats import Seat

RELEASE = installed_version("wight-1860")
# What goes with an ETag: keep it to yourself, and ask before you use it again.
REVALIDATE = [("Cache-Control", "private, no-cache"), ("Vary", "Authorization")]


def answer(body: Any, status: int = 200, headers: list[tuple[str, str]] | None = None) -> Response:
    return Response(orjson.dumps(body), status, headers, content_type="application/json")


def located(body: Mapping[str, object], status: int, collection: str) -> Response:
    return answer(body, status, [("Location", f"{request.script_root}/v1/{collection}/{body['id']}")])


def created(made: Created, hints: bool, notes: Sequence[str] = ()) -> Response:
    tokens: wire.Tokens = {"host": made.tokens.host, "seats": made.tokens.seats}
    body: wire.NewGame = {**game_body(made.hosted, HOST, hints), "tokens": tokens, "notes": list(notes)}
    if not notes:
        del body["notes"]
    return located(body, 201, "games")


def outcome_body(hosted: HostedGame, caller: Caller | None, events: list[wire.Event], hints: bool) -> wire.Outcome:
    return {**game_body(hosted, caller, hints), "events": events}


def game_body(hosted: HostedGame, caller: Caller | None = None, hints: bool = False) -> wire.HostedGame:
    position, game = hosted.position, hosted.position.game
    body: wire.HostedGame = {
        "id": hosted.id,
        "version": position.version,
        "stamp": position.stamp,
        "status": hosted.status,
        "players": list(game.players),
        "options": list(game.options),
        "revision": game.revision,
        "house_rules": game.house_rules,
        "created_at": timestamp(hosted.record.created_at),
        "seats": [seat_body(seat) for seat in hosted.record.seats],
        "state": game.view(),
        "legal": game.legal(),
    }
    if hints:
        body["hints"] = game.hints()
    if caller:
        is_open = not hosted.record.abandoned
        body["you"] = {
            "host": caller == HOST,
            "seat": None if caller.player is None else game.players.index(caller.player),
            "player": caller.player,
            "undo_to": undo.undo_to(position, caller) if is_open else None,
            "redo_to": undo.redo_to(position, caller) if is_open else None,
        }
    return body


def seat_body(seat: Seat) -> wire.Seat:
    return {"player": seat.player, "display_name": seat.display_name, "bot": seat.bot}


def entry_body(entry: Entry) -> wire.LogEntry:
    body = entry.body
    return {
        "version": entry.version,
        "stamp": entry.stamp,
        "parent": entry.parent,
        "kind": body["kind"],
        "player": None if body["kind"] == "created" else body["player"],
        "by": None if body["kind"] == "created" else body["by"],
        "command": body["command"] if body["kind"] == "command" else None,
        "events": body["events"],
        "at": timestamp(body["at"]),
    }


def etag(version: int, stamp: str, record_version: str, authorization: str, hints: bool) -> str:
    """Names all that a game's body depends on, and can be made without building it."""
    variant = zlib.crc32(f"{RELEASE} {hints} {authorization}".encode())
    return f'"{version}-{stamp}-{record_version}-{variant:08x}"'


def is_held(tag: str, if_none_match: str) -> bool:
    """Whether the client has this very answer. A proxy that compresses may have made the tag weak."""
    return tag in if_none_match or if_none_match == "*"
