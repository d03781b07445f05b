"""The map of a game, or of a preview, as a picture. If the last command was a run, its routes are marked."""

from collections.abc import Sequence

from wight.board import board_svg
from wight.languages import ENGLISH
from wight_engine import Game
from wight_engine.types import Command, Event
from wight_service.actions import previews
from wight_service.model.credentials import Credentials
from wight_service.service import Service


def svg(service: Service, game_id: str, version: int | None, language: str = ENGLISH) -> str:
    position = service.hosted_games.read(game_id, version).position
    body = service.log.entry(game_id, position.version).body()
    return _drawn(position.game, body["command"] if body["kind"] == "command" else None, body["events"], language)


def preview_svg(
    service: Service,
    credentials: Credentials,
    game_id: str,
    version: int,
    commands: Sequence[Command],
    stamp: str | None = None,
    language: str = ENGLISH,
) -> str:
    would_be, events = previews.preview(service, credentials, game_id, version, commands, stamp)
    return _drawn(would_be.hosted.position.game, commands[-1] if commands else None, events, language)


def _drawn(game: Game, last: Command | None, events: Sequence[Event], language: str) -> str:
    """The routes are the event's, since a receiver's best run takes the place of the one in the command."""
    runs = [event["routes"] for event in events if event["type"] == "routes_run"]
    return board_svg(game, runs[-1] if last and last["type"] == "run_routes" else None, language)
