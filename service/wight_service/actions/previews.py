"""Trying commands and routes out, without changing the game."""

from collections.abc import Sequence
from dataclasses import replace

from wight_engine import Game, IllegalCommand
from wight_engine.types import Command, Event, Quote, Route
from wight_service.actions import games
from wight_service.errors import Refusal
from wight_service.model.credentials import Credentials
from wight_service.pauses import pacer
from wight_service.service import Service


def preview(
    service: Service,
    credentials: Credentials,
    game_id: str,
    version: int,
    commands: Sequence[Command],
    stamp: str | None = None,
    display_names: bool = False,
) -> tuple[games.Reading, list[Event]]:
    """The game as the commands would leave it, still under `version`, and their events."""
    hosted, role = games.read(service, credentials, game_id, version, stamp)
    game, events, pace = hosted.position.game.copy(), [], pacer()
    for number, command in enumerate(commands):
        try:
            events += game.apply(command)
        except IllegalCommand as error:
            told = _refusal_of(game.renamed(hosted.record.display_names), command) if display_names else None
            raise Refusal(error.code, (told or error).message, command=number) from error
        pace()
    would_be = replace(hosted, position=replace(hosted.position, game=game))
    return games.Reading(would_be, role), hosted.with_true_winners(events)


def effects(service: Service, game_id: str, version: int, command: Command) -> tuple[list[Event], bool]:
    """What a command that `preview` has accepted sets off, and whether that is serious."""
    hosted = service.hosted_games.read(game_id, version)
    events, is_serious = hosted.position.game.effects(command)
    return hosted.with_true_winners(events), is_serious


def quote(service: Service, game_id: str, version: int, routes: Sequence[Route], stamp: str | None = None) -> Quote:
    return service.hosted_games.read(game_id, version, stamp).position.game.quote(routes)


def _refusal_of(game: Game, command: Command) -> IllegalCommand | None:
    try:
        game.play(command)
    except IllegalCommand as refusal:
        return refusal
    return None
