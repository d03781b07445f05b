"""A game as a file, a picture or a table of figures, and a file as a game."""

from functools import partial

from flask import Response

from wight import types as wire
from wight_api import caching, language
from wight_api.access import credentials, request_key
from wight_api.answers import Wording, answer, created
from wight_api.child_process import file_reader
from wight_api.context import pictures, service
from wight_api.openapi import ANYONE, FILE_NAME, KEY, TOKEN, Routes
from wight_api.requests import read_file
from wight_api.routes.games import CREATION
from wight_api.scheduling.semaphores import SenderSemaphore
from wight_engine.types import Json
from wight_schemas.files import SiteExportSchema, WightFileSchema
from wight_schemas.games import PastQuerySchema
from wight_schemas.moves import PreviewSchema
from wight_schemas.service import ExportQuerySchema
from wight_service.actions import boards, creation, history
from wight_service.store.log.file_history import file_history

routes = Routes("files", "Imports, exports, the board and statistics.")

# This bounds the memory of imports: a sender has three files in a process at most.
_uploads = SenderSemaphore(3)

GAME_FILE = {"oneOf": [WightFileSchema, SiteExportSchema]}
BYTES = {"type": "string", "format": "binary"}
PNG = {"schema": BYTES, "content_type": "image/png", "plain_type": "application/octet-stream"}
SVG = {"schema": {"type": "string"}, "content_type": "image/svg+xml", "plain_type": "text/plain"}
UPLOAD = {
    "required": True,
    "description": "A wight file, an export of 18xx.games or a recording, plain or packed with gzip or xz.",
    "content": {
        "application/json": {"schema": GAME_FILE},
        "application/octet-stream": {"schema": BYTES},
        "multipart/form-data": {"schema": {"type": "object", "properties": {"file": BYTES}, "required": ["file"]}},
    },
}


@routes.operation("POST", "/imports", requestBody=UPLOAD, **CREATION)
def import_game(query: Json) -> Response:
    """Import a game

    Every move is checked by playing it, and the game is stored whole or not at all. The file is the body, or the one
    file of a form. Version n is the position after n commands. A file that says `ended_early` gives an active game,
    which is exported as `ended_early` until it is played on.
    """
    upload = partial(read_file, service().settings.max_import_bytes)
    with _uploads.take(sender := credentials().sender):
        read = partial(file_reader.call, sender, file_history)
        made, notes = creation.import_file(service(), credentials(), upload, read, request_key())
    return created(made, Wording.of(query), notes)


@routes.operation(
    "GET",
    "/games/<id:game_id>/export",
    query=ExportQuerySchema,
    answers={200: {"schema": GAME_FILE, "headers": FILE_NAME}, 304: None},
    refusals=(409,),
    rate="jobs",
)
def export_game(game_id: str, query: Json) -> Response:
    """Export a game

    The file has the commands that lead to the position, without any that were undone.
    """

    def build(version: int) -> Response:
        data = history.export(service(), game_id, version, query["format"])
        saved_as = f'attachment; filename="1860-{game_id[:8]}.{query["format"]}.json"'
        return Response(data, headers={"Content-Disposition": saved_as}, content_type="application/json")

    return caching.of_version(game_id, query, build, shows_ending=True)


@routes.operation(
    "GET",
    "/games/<id:game_id>/stats",
    query=PastQuerySchema,
    answers={200: wire.Statistics, 304: None},
    refusals=(409,),
    rate="jobs",
)
def read_statistics(game_id: str, query: Json) -> Response:
    """Read values, prices and revenues by round"""
    return caching.of_version(
        game_id,
        query,
        lambda version: answer(history.statistics_of(service(), game_id, version, language.current.get())),
    )


@routes.operation(
    "GET",
    "/games/<id:game_id>/board.svg",
    query=PastQuerySchema,
    answers={200: SVG, 304: None},
    refusals=(409,),
)
def draw_board(game_id: str, query: Json) -> Response:
    """Draw the map

    If the version's command was a run, its routes are marked.
    """

    def build(version: int) -> Response:
        svg = _svg(game_id, version)
        return Response(svg, headers={"Content-Security-Policy": "default-src 'none'"}, mimetype="image/svg+xml")

    return caching.of_version(game_id, query, build)


@routes.operation(
    "GET",
    "/games/<id:game_id>/board.png",
    query=PastQuerySchema,
    answers={200: PNG, 304: None},
    refusals=(409,),
    rate="jobs",
)
def draw_board_as_png(game_id: str, query: Json) -> Response:
    """Draw the map as a PNG

    It is the picture of `board.svg`, 1,600 pixels wide.
    """

    return caching.of_version(game_id, query, lambda version: _png(_svg(game_id, version)))


@routes.operation(
    "POST",
    "/games/<id:game_id>/previews/board.png",
    body=PreviewSchema,
    answers={200: PNG},
    refusals=(409,),
    rate="jobs",
    security=TOKEN + KEY + ANYONE,
)
def draw_preview(game_id: str, body: Json) -> Response:
    """Draw the map as commands would leave it

    If the last of them is a run, its routes are marked.
    """
    return _png(boards.preview_svg(service(), credentials(), game_id, **body, language=language.current.get()))


def _svg(game_id: str, version: int) -> str:
    return boards.svg(service(), game_id, version, language.current.get())


def _png(svg: str) -> Response:
    return Response(pictures().png(svg, credentials().sender), mimetype="image/png")
