"""A game's past: its log, its file and its statistics. Whoever knows its id may read them."""

from dataclasses import replace
from typing import NamedTuple

from wight.files import GameFile, write_game
from wight.reviews.rounds import statistics
from wight.types import Command, FileFormat, GameStatus, Statistics
from wight_engine import Game
from wight_service.errors import stale
from wight_service.model.entries import Entry
from wight_service.pauses import paced, pacer
from wight_service.service import Service


class Past(NamedTuple):
    """`versions` has one for the opening position, and one after each command of the file."""

    file: GameFile
    versions: list[int]


class LogRange(NamedTuple):
    """The versions on one page of a log. `state` changes whenever the page does."""

    versions: range
    has_more: bool
    state: str


def identify(service: Service, game_id: str, version: int | None = None, stamp: str | None = None) -> tuple[int, str]:
    """The version and stamp of an entry, by default the latest. No past position is worked out. Raises Refusal."""
    head = service.hosted_games.read(game_id).position
    found = head if version is None or version == head.version else service.log.entry(game_id, version)
    if stamp not in (None, found.stamp):
        raise stale(head.version, head.stamp)
    return found.version, found.stamp


def status_if_latest(service: Service, game_id: str, version: int) -> GameStatus | None:
    hosted = service.hosted_games.read(game_id)
    return hosted.status if hosted.position.version == version else None


def log_page(
    service: Service, game_id: str, after: int, before: int | None, limit: int, newest_first: bool = False
) -> LogRange:
    """Some of the entries between two versions, those that were undone too. Raises Refusal."""
    head, stamp = identify(service, game_id)
    versions = range(after + 1, head + 1 if before is None else min(head + 1, before))[:: -1 if newest_first else 1]
    # A page depends on nothing past its latest entry, or the one that follows it.
    latest = max(versions[: limit + 1], default=head)
    state = stamp if latest == head else service.log.entry(game_id, latest).stamp
    return LogRange(versions[:limit], len(versions) > limit, state)


def log_entries(service: Service, game_id: str, versions: range) -> list[Entry]:
    stored = service.log.entries(game_id, min(versions), len(versions)) if versions else []
    return [entry.unpacked() for entry in paced(stored[:: versions.step])]


def display_names(service: Service, game_id: str) -> dict[str, str]:
    return service.hosted_games.record(game_id).display_names


def export(service: Service, game_id: str, version: int | None, file_format: FileFormat) -> bytes:
    return write_game(past(service, game_id, version).file, file_format, on_command=pacer())


def statistics_of(service: Service, game_id: str, version: int | None, language: str) -> Statistics:
    return statistics(past(service, game_id, version).file, on_command=pacer(), language=language)


def game_of(service: Service, game_id: str) -> Game:
    return service.hosted_games.read(game_id).position.game


def past(service: Service, game_id: str, version: int | None) -> Past:
    """The commands that lead to a position, without any that were undone."""
    hosted = service.hosted_games.read(game_id, version)
    commands: list[Command] = []
    versions: list[int] = []
    game, ended_early = hosted.position.game, hosted.was_ended and not hosted.position.game.is_over
    for entry in service.log.ancestry(game_id, hosted.position.version):
        # A game that was played on from where its players stopped has not ended there.
        ended_early |= not commands and entry.version == hosted.record.ended_early_version
        if entry.body["kind"] == "command":
            commands.append(entry.body["command"])
            versions.append(entry.version)
    file = GameFile(game.players, game.options, game.revision, commands[::-1], ended_early, game.house_rules)
    return Past(replace(file, resigned=hosted.resigned_players), [0, *versions[::-1]])
