"""Each person's list of invitations. Only a lobby says who is invited to it, and the list points at the lobbies.

A lobby joins the list before it has the invitation, so the list never lacks one. It is apart from the person's list of
lobbies, so that others cannot use up their room for those.
"""

from wight_service.model.lobbies import Lobby
from wight_service.model.stamps import now_ms
from wight_service.pauses import paced
from wight_service.store.keys import Key, digest
from wight_service.store.lobbies.lobbies import Lobbies
from wight_service.store.lobbies.scripts import NoteInvitation
from wight_service.store.server.database import Database

# One that was not accepted counts against its sender for this long, or closing a lobby would make room for the next.
COUNTED_MS = 86_400_000


class Invitations:
    def __init__(self, database: Database, lobbies: Lobbies) -> None:
        self._database, self._lobbies = database, lobbies

    def note(self, person_id: str, lobby_id: str, sender: str | None = None, most_of_sender: int | None = None) -> bool:
        """False if the sender already has their most on the list."""
        settings = self._database.settings
        note = NoteInvitation(
            person_id=person_id,
            lobby_id=lobby_id,
            sender=digest(person_id, sender or lobby_id)[:12],
            most=settings.max_invitations,
            most_of_sender=most_of_sender,
            lifetime_ms=max(COUNTED_MS, settings.lobby_ttl_seconds * 1000),
        )
        if self._database.run(note):
            return True
        self.of(person_id)  # drops those that no longer count
        return self._database.run(note)

    def has(self, person_id: str, lobby_id: str) -> bool:
        return bool(self._database.client.hexists(self._key(person_id), lobby_id))

    def of(self, person_id: str) -> list[Lobby]:
        """The lobbies in which the person's invitation is open, newest first."""
        stored = self._database.client.hgetall(self._key(person_id))
        noted, found = sorted(((int(value.split()[0]), key.decode()) for key, value in stored.items())), []
        for time, lobby_id in paced(reversed(noted)):
            if (lobby := self._lobbies.find(lobby_id)) and person_id in lobby.invited:
                found.append(lobby)
            elif time < now_ms() - COUNTED_MS:
                self.forget(person_id, lobby_id)
        return found

    def forget(self, person_id: str, lobby_id: str) -> None:
        self._database.client.hdel(self._key(person_id), lobby_id)

    def forget_all(self, person_id: str) -> None:
        self._database.client.delete(self._key(person_id))

    def _key(self, person_id: str) -> str:
        return self._database.partition(person_id).name(Key.invitations, person_id)
