"""The listing of games. The folds keep it, so it may lag, and it can be rebuilt."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import get_args

import orjson

from wight.types import GameStatus
from wight_engine.types import Json
from wight_service.model.hosted_game import HostedGame
from wight_service.pauses import paced
from wight_service.store.keys import Key, Partition, digest
from wight_service.store.listing.scripts import Listed, ListGames
from wight_service.store.listing.summaries import decode_summary, encode_summary
from wight_service.store.server.database import Database

EVERYONE = "*"
# A page ends after it has looked at this many games, however few of them were wanted.
MOST_SEARCHED = 5_000
_LATER = ("stand_ins", "display_names", "bots")

# Some summaries, and the cursor of the next page if there may be one.
Page = tuple[list[Json], str | None]


def summary(hosted: HostedGame) -> Json:
    """It stays in Redis when the game is archived, so it has no metadata, and some keys only if need be."""
    record, game = hosted.record, hosted.position.game
    found: Json = {
        "id": hosted.id,
        "version": hosted.position.version,
        "status": hosted.status,
        "players": game.players,
        "options": game.options,
        "to_act": hosted.to_act,
        "round": game.round,
        "result": hosted.result,
        "created_at": record.created_at,
        "updated_at": max(record.changed_at, hosted.position.at),
    }
    if record.name:
        found["name"] = record.name
    if late := hosted.late_players:
        found["stand_ins"] = late
    if any(seat.display_name for seat in record.seats):
        found["display_names"] = record.display_names
    if bots := [seat.player for seat in record.seats if seat.bot]:
        found["bots"] = bots
    if record.control != "host":
        found["control"] = record.control
    if record.is_rated:
        found["rated"] = True
    if proposal := hosted.proposal:
        found["proposal"] = proposal.type
        found["awaited"] = [game.players.index(player) for player in record.awaited_by(proposal)]
    if record.people:
        seat = record.seat_of(hosted.to_act)
        found["people"] = {
            "host": record.host_person,
            "seats": [each.person for each in record.seats],
            "to_act": seat.person if seat and not seat.playing_bot else None,
        }
    others = [(person, number) for number, seat in enumerate(record.seats) for person in seat.co_holders]
    if co_holders := [*others, *((person, None) for person in record.co_hosts)]:
        found["co_holders"] = [list(each) for each in co_holders]
    return found


def seats_of(summary: Json, person_id: str | None) -> list[int]:
    others = summary.get("co_holders", ())
    holders = enumerate(summary["people"]["seats"])
    return [number for number, holder in holders if holder == person_id or [person_id, number] in others]


def is_hosted_by(summary: Json, person_id: str | None) -> bool:
    return summary["people"]["host"] == person_id or [person_id, None] in summary.get("co_holders", ())


def is_turn_of(summary: Json, person_id: str | None) -> bool:
    seats = seats_of(summary, person_id) if summary["people"]["to_act"] else ()
    return any(summary["players"][number] == summary["to_act"] for number in seats)


def awaits_answer_of(summary: Json, person_id: str | None) -> bool:
    return any(number in summary.get("awaited", ()) for number in seats_of(summary, person_id))


def is_of_person(summary: Json, person_id: str) -> bool:
    return person_id in people_in(summary)


def stored_summary(database: Database, game_id: str) -> Json:
    """As of the last fold, and empty if there is none. It needs neither the log nor the archive."""
    stored = database.client.hget(database.partition(game_id).name(Key.summaries), game_id)
    return decode_summary(stored) if stored else {}


def people_in(summary: Json) -> list[str]:
    people = summary.get("people")
    others = (person for person, _ in summary.get("co_holders", ()))
    return list(filter(None, [people["host"], *people["seats"], *others])) if people else []


def row(hosted: HostedGame) -> Listed:
    """A game's summary, its members of the index, and when it was last touched."""
    record, to_act = hosted.record, hosted.to_act
    facets = [hosted.status, *([_player_facet(to_act)] if to_act else [])]
    members = [f"{record.owner or EVERYONE}|{facet}|{place(record.created_at, hosted.id)}" for facet in facets]
    touched = max(record.created_at, hosted.position.at)
    return Listed(summary=encode_summary(summary(hosted)), members=" ".join(members), touched_at=touched)


def is_summary_of(stored: bytes, hosted: HostedGame) -> bool:
    """One that was written before summaries had the keys of `_LATER` is right too."""
    try:
        known = dict(orjson.loads(stored))
    except (ValueError, TypeError):  # it is missing or damaged
        return False
    found = {key: value for key, value in summary(hosted).items() if key in known or key not in _LATER}
    return stored == encode_summary(found)


def place(time: int, any_id: str) -> str:
    """Where something stands in a list that is in order of time. It also serves as the cursor."""
    return f"{time:013}{any_id}"


def page_of(summaries: Iterable[Json], limit: int, is_wanted: Callable[[Json], bool]) -> Page:
    found: list[Json] = []
    for searched, each in enumerate(summaries, 1):
        if is_wanted(each):
            if len(found) == limit:
                return found, _place_of(found[-1])
            found.append(each)
        if searched == MOST_SEARCHED:
            return found, _place_of(each)
    return found, None


def _player_facet(to_act: str) -> str:
    return digest(to_act)[:16]


def _place_of(summary: Json) -> str:
    return place(summary["created_at"], summary["id"])


class Listing:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self,
        owner: str,
        limit: int,
        status: str | None = None,
        to_act: str | None = None,
        cursor: str | None = None,
        player: str | None = None,
        updated_since: int = 0,
    ) -> Page:
        """An owner's games, or EVERYONE's, newest first.

        The index answers `status` and `to_act`. The other filters search it, so they cost no memory for each game.
        """
        if to_act and status not in (None, "active"):
            return [], None
        facets = [_player_facet(to_act)] if to_act else [status] if status else get_args(GameStatus)
        at_once = 200 if player or updated_since else limit + 1
        first = ListGames(scope=owner, facets=[(each,) for each in facets], before=cursor or "~", limit=at_once)
        spans = [self._span(partition, first) for partition in self._database.partitions]

        def is_wanted(game: Json) -> bool:
            return game["updated_at"] >= updated_since and (player is None or player in game["players"])

        return page_of(heapq.merge(*spans, key=_place_of, reverse=True), limit, is_wanted)

    def host_of(self, game_id: str) -> str | None:
        """The id of the person who is a game's host, as of the last fold."""
        host: str | None = stored_summary(self._database, game_id).get("people", {}).get("host")
        return host

    def _span(self, partition: Partition, span: ListGames) -> Iterator[Json]:
        while True:
            stored = self._database.run(span, partition)
            for each in paced(stored):
                yield (last := decode_summary(each))
            if len(stored) < span.limit:
                return
            span = replace(span, before=_place_of(last))
