"""A lobby as stored JSON."""

from dataclasses import asdict

import orjson

from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.model.lobbies import Invitation, Lobby, Member
from wight_service.store.upgrades import Upgrade, latest_format, upgraded


def _to_format_2(data: Json) -> Json:
    return data | {"control": "host"}


def _to_format_3(data: Json) -> Json:
    return data | {"rated": False, "invitations": [], "removed": [], "rematch_of": None}


# As for a game's record: adding a step raises the format that is written.
UPGRADES: list[Upgrade] = [_to_format_2, _to_format_3]


def encode_lobby(lobby: Lobby) -> bytes:
    return orjson.dumps({**asdict(lobby), "format": latest_format(UPGRADES)})


def decode_lobby(stored: bytes) -> Lobby:
    """Raises Unavailable if a later release wrote it."""
    data = upgraded(stored, UPGRADES, say("a lobby"))
    return Lobby(
        id=data["id"],
        version=data["version"],
        name=data["name"],
        metadata=data["metadata"],
        size=data["size"],
        options=data["options"],
        house_rules=data["house_rules"],
        deadline=data["deadline"],
        advice=data["advice"],
        control=data["control"],
        rated=data["rated"],
        public=data["public"],
        owner=data["owner"],
        host_person=data["host_person"],
        host_hashes=data["host_hashes"],
        members=[Member(member["person"], member["name"]) for member in data["members"]],
        invitations=[Invitation(**each) for each in data["invitations"]],
        removed=data["removed"],
        rematch_of=data["rematch_of"],
        bots=data["bots"],
        created_at=data["created_at"],
        expires_at=data["expires_at"],
        game=data["game"],
    )
