"""The scripts that store lobbies."""

from dataclasses import dataclass

from wight_service.store.followers.scripts import Announced
from wight_service.store.keys import channel
from wight_service.store.people.scripts import OnPerson
from wight_service.store.script import Idempotent, Predicate, Statement


@dataclass(kw_only=True)
class LobbyWrite:
    """A change to a lobby, as _lobby.lua makes it. The defaults are for a game that has no lobby."""

    lobby_id: str = ""
    lobby_version: str = ""
    new_lobby_version: str = ""
    lobby_record: bytes = b""
    lobby_expires_at: int = 0
    lobby_place: str = ""
    lobby_is_listed: bool = False
    lobby_game: str = ""

    @property
    def lobby_channel(self) -> str:
        return channel(self.lobby_id)


@dataclass(kw_only=True)
class SaveLobby(LobbyWrite, Announced, Idempotent, Predicate):
    waits_for_replicas = True

    maker: int | None
    invited: bytes
    rematch_of: str
    last_rematch: str
    rematch_kept_ms: int

    @property
    def home(self) -> str:
        return self.lobby_id

    @property
    def game_id(self) -> str:
        """What its notices are named after."""
        return self.lobby_id


@dataclass(kw_only=True)
class NoteLobby(OnPerson, Statement):
    waits_for_replicas = True

    lobby_id: str
    expires_at: int


@dataclass(kw_only=True)
class NoteInvitation(OnPerson, Predicate):
    waits_for_replicas = True

    lobby_id: str
    sender: str
    most: int
    most_of_sender: int | None
    lifetime_ms: int
