"""Lobbies as they are stored. A lobby's game lies in its partition, so one script takes the last seat and starts it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import orjson

from wight.types import Invited
from wight_service.errors import busy, no_such
from wight_service.model.followers import followers
from wight_service.model.hosted_game import HostedGame
from wight_service.model.lobbies import Lobby
from wight_service.model.stamps import new_stamp, now_ms
from wight_service.pauses import paced
from wight_service.store.followers.announcements import audience
from wight_service.store.games.games import ATTEMPTS, Games
from wight_service.store.idempotency import KEPT_SECONDS, NO_KEY, Idempotency
from wight_service.store.keys import ID_LENGTH, Key
from wight_service.store.listing import listing
from wight_service.store.lobbies.records import decode_lobby, encode_lobby
from wight_service.store.lobbies.scripts import LobbyWrite, NoteLobby, SaveLobby
from wight_service.store.log.entries import StoredEntry
from wight_service.store.server.database import Database

# Makes the game of a full lobby, and its log. The game's id must be in the lobby's partition.
Start = Callable[[Lobby], tuple[HostedGame, list[StoredEntry]]]


class Lobbies:
    def __init__(self, database: Database, games: Games) -> None:
        self._database, self._games = database, games

    def find(self, lobby_id: str) -> Lobby | None:
        return self._read(lobby_id)[0]

    def insert(
        self, lobby: Lobby, idempotency: Idempotency | None = None, maker: int | None = None, is_news: bool = True
    ) -> bool:
        """Stores a new lobby, unless the idempotency key is taken or it is a second rematch. Says whether it did.

        A rematch must lie in the partition of its game. Those who are invited are told, if it `is_news`.
        """
        save = self._script(_write(lobby, "", lobby), lobby.invited if is_news else (), lobby.owner, idempotency)
        last_rematch = self._rematch_id(lobby.rematch_of) if lobby.rematch_of else ""
        if last_rematch and self.find(last_rematch):
            return False
        return self._database.run(
            replace(save, maker=maker, rematch_of=lobby.rematch_of or "", last_rematch=last_rematch)
        )

    def rematch_of(self, game_id: str) -> Lobby | None:
        return self.find(lobby_id) if (lobby_id := self._rematch_id(game_id)) else None

    def maker(self, lobby_id: str) -> int | None:
        """What its game will be counted under, if it has no owner: see `game_counts`."""
        stored = self._database.client.hget(self._database.partition(lobby_id).name(Key.lobby, lobby_id), "maker")
        return int(stored) if stored else None

    def change(self, lobby_id: str, edit: Callable[[Lobby], Lobby], start: Start | None = None) -> Lobby:
        """Replaces a lobby with what `edit` makes of it, and has `start` make its game if it is then full.

        `edit` may refuse, and both functions may be called again. Only one game is ever stored.
        """
        for _ in range(ATTEMPTS):
            before, record_version = self._read(lobby_id)
            if before is None:
                raise no_such("lobby")
            after = replace(edited := edit(before), version=before.version + 1)
            asked = {each.person for each in before.invitations}
            invited = [each for each in after.invited if each not in asked]
            if start and not after.free_seats and not after.game:
                hosted, entries = start(after)
                # Its link leads to the game for a whole lifetime more.
                expires_at = now_ms() + self._database.settings.lobby_ttl_seconds * 1000
                after = replace(after, game=hosted.id, expires_at=expires_at)
                if self._games.insert(
                    hosted, entries, None, _write(before, record_version, after), self.maker(lobby_id)
                ):
                    return after
            elif edited == before:
                self._database.confirm("lobby", lobby_id)  # an earlier try may have reached too few replicas
                return before
            elif self._database.run(self._script(_write(before, record_version, after), invited, after.owner)):
                return after
        raise busy("lobby")

    def delete(self, lobby_id: str, check: Callable[[Lobby], None]) -> None:
        """`check` may refuse."""
        for _ in range(ATTEMPTS):
            lobby, record_version = self._read(lobby_id)
            if lobby is None:
                raise no_such("lobby")
            check(lobby)
            removal = LobbyWrite(lobby_id=lobby_id, lobby_version=record_version, lobby_place=_place(lobby))
            if self._database.run(self._script(removal)):
                return
        raise busy("lobby")

    def public_page(self, limit: int, cursor: str | None = None) -> tuple[list[Lobby], str | None]:
        """The open public lobbies, newest first, and the cursor of the next page if there is one."""
        client, span = self._database.client, (f"({cursor or '~'}", f"[{now_ms()}", 0, limit + 1)
        keys = [partition.name(Key.public_lobbies) for partition in self._database.partitions]
        places = sorted((place.decode() for key in keys for place in client.zrevrangebylex(key, *span)), reverse=True)
        found = (self.find(place[-ID_LENGTH:]) for place in paced(places[:limit]))
        return [lobby for lobby in found if lobby and not lobby.game], places[limit - 1] if places[limit:] else None

    def note(self, party: str, lobby: Lobby) -> None:
        """Adds a lobby to the list of a `party`: a person's id, or the digest of another opener."""
        self._database.run(NoteLobby(person_id=party, lobby_id=lobby.id, expires_at=lobby.expires_at))

    def forget(self, party: str, lobby_id: str) -> None:
        self._database.client.zrem(self._list_of(party), lobby_id)

    def forget_all(self, party: str) -> None:
        self._database.client.delete(self._list_of(party))

    def noted_for(self, party: str) -> list[Lobby]:
        """The open lobbies on a party's list, newest first. It may have one that they then failed to join."""
        found = []
        for lobby_id in paced(self._database.client.zrange(self._list_of(party), 0, -1)[::-1]):
            if (lobby := self.find(lobby_id.decode())) and not lobby.game:
                found.append(lobby)
            else:
                self.forget(party, lobby_id.decode())
        return found

    def _list_of(self, party: str) -> str:
        return self._database.partition(party).name(Key.lobbies_of_person, party)

    def _read(self, lobby_id: str) -> tuple[Lobby | None, str]:
        partition, client = self._database.partition(lobby_id), self._database.client
        record, record_version = client.hmget(partition.name(Key.lobby, lobby_id), "record", "mark")
        lobby = decode_lobby(record) if record else None
        # Deleting a game deletes its lobby, but a backup or an earlier release may have kept one.
        if lobby is None or (lobby.game and not client.exists(partition.name(Key.game, lobby.game))):
            return None, ""
        return lobby, record_version.decode()

    def _rematch_id(self, game_id: str) -> str:
        stored = self._database.client.get(self._database.partition(game_id).name(Key.rematch, game_id))
        return str(stored.decode()) if stored else ""

    def _script(
        self, write: LobbyWrite, invited: Sequence[str] = (), owner: str | None = None, key: Idempotency | None = None
    ) -> SaveLobby:
        """Those who are newly `invited` are told, and so is the lobby's `owner`."""
        settings, told = self._database.settings, followers(owner, invited) if invited else set()
        return SaveLobby(
            **vars(write),
            idempotency_id=(key or NO_KEY).id,
            request=(key or NO_KEY).request,
            kept_seconds=KEPT_SECONDS,
            maker=None,
            invited=orjson.dumps(Invited(lobby=write.lobby_id, people=list(invited))),
            rematch_of="",
            last_rematch="",
            rematch_kept_ms=2 * settings.lobby_ttl_seconds * 1000,  # while it is open, and then names its game
            **audience(settings, told, told),
        )


def _place(lobby: Lobby) -> str:
    return listing.place(lobby.expires_at, lobby.id)


def _write(before: Lobby, record_version: str, after: Lobby) -> LobbyWrite:
    return LobbyWrite(
        lobby_id=after.id,
        lobby_version=record_version,
        new_lobby_version=new_stamp(),
        lobby_record=encode_lobby(after),
        lobby_expires_at=after.expires_at,
        lobby_place=_place(before),
        lobby_is_listed=after.public and after.free_seats > 0,
        lobby_game=after.game or "",
    )
