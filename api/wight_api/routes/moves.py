"""Commands and rewinds, trying them out, and the log."""

from flask import Response

from wight import types as wire
from wight_api import caching
from wight_api.access import credentials
from wight_api.answers import Wording, answer, entry_body, outcome_body, worded
from wight_api.context import service
from wight_api.openapi import ANYONE, KEY, TOKEN, Routes
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas import moves as schemas
from wight_schemas.games import HintsQuerySchema
from wight_service.actions import history, moves, previews
from wight_service.actions.moves import Outcome
from wight_service.pauses import paced
from wight_service.store.keys import digest

routes = Routes("moves", "Commands and rewinds, trying them out, and the log.")

DECISION: Json = {
    "query": HintsQuerySchema,
    "answers": {201: wire.Outcome, 200: {"schema": wire.Outcome, "description": "A retry: the first answer"}},
    "refusals": (409,),
    "security": TOKEN + KEY,
}


@routes.operation("POST", "/games/<id:game_id>/commands", body=schemas.SubmissionSchema, **DECISION)
def submit_command(game_id: str, body: Json, query: Json) -> Response:
    """Make a move

    The checks come in the order shape, token, retry, version, turn, rules. It is a retry, and gets the first answer
    again, if the entry after its `version` is the same request from the same caller. After a 503, send the same request
    again.
    """
    wording = Wording.of(query)
    outcome = moves.submit(service(), credentials(), game_id, **body, display_names=wording.display_names)
    return _decided(outcome, wording)


@routes.operation("POST", "/games/<id:game_id>/rewinds", body=schemas.RewindSchema, **DECISION)
def rewind_game(game_id: str, body: Json, query: Json) -> Response:
    """Undo or redo

    Adds an entry with the position of version `to`. A seat may rewind over its own commands and those of bots and
    standing orders, and redo its own rewind. All else takes the host or a proposal, and what a fork has copied is the
    host's. Where the players are in control and another person still plays, it also takes a proposal to rewind over
    any move of their seat, to reopen the game, to go back to a decision whose deadline has passed, or to rewind at all
    once the log is half full.

    A rewind ends the seat's own standing orders (for the host, those of the seat that is then to act), and everyone's
    orders for the stock round. A game without advice takes no rewind once it is over.
    """
    return _decided(moves.rewind(service(), credentials(), game_id, **body), Wording.of(query))


def _decided(outcome: Outcome, wording: Wording) -> Response:
    body = outcome_body(outcome.hosted, outcome.role, outcome.events, wording)
    return answer(body, 200 if outcome.is_retry else 201)


@routes.operation(
    "POST",
    "/games/<id:game_id>/previews",
    body=schemas.PreviewSchema,
    query=HintsQuerySchema,
    answers={200: wire.Outcome},
    refusals=(409,),
    security=TOKEN + KEY + ANYONE,
)
def preview_commands(game_id: str, body: Json, query: Json) -> Response:
    """Try commands without making them

    The answer keeps the `version`, `stamp` and `you` that it started from. Like a quote or a job, a preview may name
    any version in the log. With `?hints=true`, a preview of one command has its `effects` and `serious`.
    """
    wording = Wording.of(query)
    would_be, events = previews.preview(service(), credentials(), game_id, **body, display_names=wording.display_names)
    outcome = outcome_body(*would_be, events, wording)
    if wording.hints and len(body["commands"]) == 1:
        effects, outcome["serious"] = previews.effects(service(), game_id, body["version"], *body["commands"])
        outcome["effects"] = worded(would_be.hosted, effects, wording)
    return answer(outcome)


@routes.operation(
    "POST",
    "/games/<id:game_id>/quotes",
    body=schemas.DrawnRoutesSchema,
    answers={200: wire.Quote},
    refusals=(409,),
)
def quote_routes(game_id: str, body: Json) -> Response:
    """Price routes that are still being drawn"""
    return answer(previews.quote(service(), game_id, **body))


@routes.operation(
    "GET", "/games/<id:game_id>/log", query=schemas.LogQuerySchema, answers={200: envelopes.Log, 304: None}
)
def read_log(game_id: str, query: Json) -> Response:
    """Read the log

    It has every entry, those that were undone too. Follow `parent` back from the last for the game as it stands.
    For the latest moves, ask for `order=newest`.
    """
    limit, newest_first = min(query["limit"], schemas.MAX_LOG_PAGE), query["order"] == "newest"
    versions, has_more, state = history.log_page(
        service(), game_id, query["after"], query.get("before"), limit, newest_first
    )
    names = history.display_names(service(), game_id) if Wording.of(query).display_names else None

    def page() -> Response:
        entries = history.log_entries(service(), game_id, versions)
        bodies = [entry_body(entry, names) for entry in paced(entries)]
        return answer({"entries": bodies, "next": versions[-1] if has_more else None})

    return caching.conditional(f"{state}-{digest(names)}" if names else state, page)
