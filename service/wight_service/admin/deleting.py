"""Deleting a game or a person for the operator, who needs nobody's token."""

from typing import Literal

from wight_service.actions import people
from wight_service.service import Service
from wight_service.store.keys import ID_LENGTH, Key


def kind_of(service: Service, any_id: str) -> Literal["game", "person"] | None:
    """It reads no record and no object, so it also finds what is damaged."""
    partition, client = service.database.partition(any_id), service.database.client
    if client.exists(*partition.game(any_id)) or client.hexists(partition.name(Key.summaries), any_id):
        return "game"
    return "person" if client.exists(partition.name(Key.person, any_id)) else None


def delete_game(service: Service, game_id: str) -> None:
    """Raises ArchiveAway if the game is deleted, but its object is left to the workers."""
    service.games.delete(game_id)
    service.archiver.remove_objects_of(game_id)


def delete_person(service: Service, person_id: str) -> list[str]:
    """Gives the ids of their games, which stay."""
    games = [place[-ID_LENGTH:] for place in service.personal_games.places(person_id)]
    people.delete(service, person_id)
    return [game_id for game_id in games if kind_of(service, game_id)]
