"""Leaving a game: by resigning, or by being deleted."""

from collections.abc import Collection
from contextlib import suppress

from wight_service.actions.games import Reading
from wight_service.errors import Refusal, Unavailable
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.service import Service

# Such a game must not keep a person from being deleted. Its next fold or proposal finds that they are gone.
UNCHANGEABLE = ("archive_unavailable", "damaged_game", "game_busy")


def resign(service: Service, credentials: Credentials, game_id: str, number: int) -> Reading:
    """For the seat itself. A repeat changes nothing."""

    def edit(hosted: HostedGame) -> Record:
        return hosted.resigned(permissions.require_own_seat(hosted.record, credentials, number).player)

    hosted = service.games.change(game_id, edit, at_head=True)
    return Reading(hosted, permissions.reader(hosted.record, credentials))


def leave_all(service: Service, person_id: str) -> None:
    """For a person who is about to be deleted."""
    for summary in service.personal_games.summaries(person_id):
        if summary["status"] == "active" or summary["people"]["host"] == person_id:
            try:
                with suppress(Refusal):  # the game has just been deleted
                    drop_deleted(service, service.hosted_games.read(summary["id"]), person_id)
            except Unavailable as error:
                if error.code not in UNCHANGEABLE:
                    raise


def drop_deleted(service: Service, hosted: HostedGame, about_to_be: str | None = None) -> None:
    people = hosted.record.people
    drop(service, hosted, [each for each in people if each == about_to_be or not service.people.find(each)])


def drop(service: Service, hosted: HostedGame, deleted: Collection[str]) -> None:
    if hosted.without(deleted) != hosted.record:
        service.games.change(hosted.id, lambda latest: latest.without(deleted), at_head=True)
