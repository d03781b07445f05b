"""The scripts of lobbies. Each Lua file says what its script does."""

from dataclasses import dataclass

from wight_service.store.scripts.base import Predicate, Statement
from wight_service.store.scripts.games import Idempotent, LobbyWrite
from wight_service.store.scripts.people import OnPerson


@dataclass(kw_only=True)
class SaveLobby(LobbyWrite, Idempotent, Predicate):
    waits_for_replicas = True

    maker: int | None

    @property
    def home(self) -> str:
        return self.lobby_id


@dataclass(kw_only=True)
class NoteLobby(OnPerson, Statement):
    waits_for_replicas = True

    lobby_id: str
    expires_at: int
