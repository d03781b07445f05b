"""Writing an answer. The engine's output goes out as it is; the tests hold it to the schemas."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version as installed_version
from typing import Any, NamedTuple, Self, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response, request

from wight import types as wire
from wight.languages import ENGLISH
from wight_api import language
from wight_engine.views.effects import retold
from wight_engine.views.hints import retold_hint
from wight_engine.wording import facts_of
from wight_schemas.common import timestamp
from wight_service.actions.creation import Created
from wight_service.model import undo
from wight_service.model.callers import HOST, HOST_ROLE, Role
from wight_service.model.credentials import Credentials
from wight_service.model.entries import Entry
from wight_service.model.hosted_game import HostedGame
from wight_service.model.people import Person
from wight_service.model.records import Record
from wight_service.model.seats import Seat

RELEASE = installed_version("wight-1860")
# What goes with an ETag: keep it to yourself, and ask before you use it again.
REVALIDATE = [("Cache-Control", "private, no-cache")]
# For an address that is the same for everyone, where the answer is not.
PERSONAL = [("Cache-Control", "no-store")]


class Wording(NamedTuple):
    """The words that a request wants with a game."""

    hints: bool = False
    display_names: bool = False

    @classmethod
    def of(cls, query: wire.Json) -> Self:
        return cls(query.get("hints", False), query["names"] == "display")


class JsonResponse(Response):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """The usual answer is complete as it stands, where werkzeug would copy its headers and wrap its body."""
        if self.status_code > 201 or environ["REQUEST_METHOD"] == "HEAD" or self.headers.getlist("Location"):
            return super().__call__(environ, start_response)
        start_response(self.status, self.headers.to_wsgi_list())
        return cast(list[bytes], self.response)


def answer(body: Any, status: int = 200, headers: list[tuple[str, str]] | None = None) -> Response:
    return JsonResponse(language.dumps(body), status, headers, content_type="application/json")


def located(body: Mapping[str, object], status: int, collection: str) -> Response:
    return answer(body, status, [("Location", f"{request.script_root}/v1/{collection}/{body['id']}")])


def created(made: Created, wording: Wording, notes: Sequence[str] = ()) -> Response:
    tokens: wire.Tokens = {"host": made.tokens.host, "seats": made.tokens.seats}
    body = cast(wire.NewGame, {**game_body(made.hosted, HOST_ROLE, wording), "tokens": tokens})
    if notes:
        body["notes"], body["note_facts"] = list(notes), list(map(facts_of, notes))
    return located(body, 201, "games")


def outcome_body(hosted: HostedGame, role: Role | None, events: list[wire.Event], wording: Wording) -> wire.Outcome:
    return cast(wire.Outcome, {**game_body(hosted, role, wording), "events": worded(hosted, events, wording)})


def worded(hosted: HostedGame, events: list[wire.Event], wording: Wording) -> list[wire.Event]:
    return _called(events, hosted.record.display_names if wording.display_names else None)


def _called(events: list[wire.Event], names: Mapping[str, str] | None) -> list[wire.Event]:
    """English under the players' own names is as it was stored."""
    is_as_stored = language.current.get() == ENGLISH and not (names and any(a != b for a, b in names.items()))
    return events if is_as_stored else [retold(event, names) for event in events]


def game_body(hosted: HostedGame, role: Role | None, wording: Wording) -> wire.HostedGame:
    position, game, used = hosted.position, hosted.position.game, hosted.time_used
    body: wire.HostedGame = {
        "id": hosted.id,
        "version": position.version,
        "stamp": position.stamp,
        "status": hosted.status,
        "name": hosted.record.name,
        "metadata": hosted.record.metadata,
        "players": list(game.players),
        "options": list(game.options),
        "revision": game.revision,
        "house_rules": game.house_rules,
        "created_at": timestamp(hosted.record.created_at),
        "forked_at": hosted.record.forked_at,
        "advice": hosted.record.advice,
        "control": hosted.record.control,
        "host": hosted.record.host_person,
        "arbiter": hosted.record.has_arbiter,
        "rated": hosted.record.is_rated,
        "proposal": _proposal(hosted),
        "deadline": hosted.record.clock.deadline if hosted.record.clock else None,
        "due_at": timestamp(due_at) if (due_at := hosted.due_at) else None,
        "reminded_at": timestamp(reminded_at) if (reminded_at := hosted.reminded_at) else None,
        "time_used": None if used is None else {player: used.get(player, 0) // 1000 for player in game.players},
        "seats": [seat_body(hosted.record, seat) for seat in hosted.record.seats],
        "state": game.view(),
        "legal": game.legal(),
    }
    if wording.hints:
        body["hints"] = hosted.hints()
        names = hosted.record.display_names if wording.display_names else None
        if names or language.current.get() != ENGLISH:
            body["hints"] = [retold_hint(hint, names) for hint in body["hints"]]
        body["explanations"] = [] if hosted.was_ended else (game.renamed(names) if names else game).explanations()
    if hosted.was_ended or game.is_over:
        body["state"]["result"], body["state"]["to_act"], body["legal"] = hosted.result, None, []
    if role:
        body["you"] = _you(hosted, role)
    return body


def _proposal(hosted: HostedGame) -> wire.Proposal | None:
    if not (proposal := hosted.proposal):
        return None
    agreed, awaited = list(proposal.agreed), hosted.record.awaited_by(proposal)
    return {"type": proposal.type, "to": proposal.to, "player": agreed[0], "agreed": agreed, "awaited": awaited}


def _you(hosted: HostedGame, role: Role) -> wire.You:
    position, game = hosted.position, hosted.position.game
    player = role.caller(game.player).player
    callers = role.callers()
    # A host who holds a seat is offered only the undoing of their own decisions.
    undos = (undo.undo_to(hosted, each) for each in callers if each != HOST or not role.players)
    redos = (undo.redo_to(hosted, each) for each in callers)
    you: wire.You = {
        "host": role.is_host,
        "seat": None if player is None else game.players.index(player),
        "player": player,
        "seats": [game.players.index(each) for each in role.players],
        "undo_to": next((version for version in undos if version is not None), None),
        "redo_to": next((version for version in redos if version is not None), None),
    }
    lapses: list[wire.Lapse] = [
        {"seat": number, "orders": list(lapse.orders), "version": lapse.version, "event": lapse.event}
        for number, seat in enumerate(hosted.record.seats)
        if seat.player in role.players and (lapse := seat.lapse) and lapse.version <= position.version
    ]
    if lapses:
        you["lapses"] = lapses
    return you


def seat_body(record: Record, seat: Seat) -> wire.Seat:
    body: wire.Seat = {
        "player": seat.player,
        "display_name": seat.display_name,
        "bot": seat.bot,
        "stand_in": seat.stand_in,
        "handed_over": seat.handed_over,
        "resigned": record.has_resigned(seat.player),
        "person": seat.person,
        "metadata": seat.metadata,
    }
    if record.rated:
        body["profile"] = record.rated[record.seats.index(seat)]
    return body


def person_body(person: Person) -> wire.Person:
    return {
        "id": person.id,
        "name": person.name,
        "bot": person.bot,
        "external_id": person.external_id,
        "has_recovery_code": person.recovery is not None,
        "created_at": timestamp(person.created_at),
        "devices": len(person.devices),
    }


def listed_body(summary: wire.Json) -> wire.Json:
    """A game in a listing, from its stored summary."""
    shown = {key: value for key, value in summary.items() if key not in ("people", "co_holders", "awaited")}
    usual = {"name": None, "control": "host", "rated": False, "proposal": None}
    return usual | shown | {key: timestamp(summary[key]) for key in ("created_at", "updated_at")}


def entry_body(entry: Entry, names: Mapping[str, str] | None) -> wire.LogEntry:
    body = entry.body
    return {
        "version": entry.version,
        "stamp": entry.stamp,
        "parent": entry.parent,
        "kind": body["kind"],
        "player": None if body["kind"] == "created" else body["player"],
        "by": None if body["kind"] == "created" else body["by"],
        "command": body["command"] if body["kind"] == "command" else None,
        "events": _called(body["events"], names),
        "at": timestamp(body["at"]),
    }


def etag(version: int, stamp: str, record_version: str, credentials: Credentials, wording: Wording) -> str:
    """Names all that a game's body depends on, and can be made without building it."""
    reader = f"{credentials.key_name} {credentials.person} {credentials.token}"
    variant = zlib.crc32(
        f"{RELEASE} {wording.hints} {wording.display_names} {language.current.get()} {reader}".encode()
    )
    return f'"{version}-{stamp}-{record_version}-{variant:08x}"'


def is_held(tag: str, if_none_match: str) -> bool:
    """Whether the client has this very answer. A proxy that compresses may have made the tag weak."""
    return tag in if_none_match or if_none_match == "*"
