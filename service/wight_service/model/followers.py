"""Who follows a game, through a feed or webhooks, and what each of them is told."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record


@dataclass(frozen=True, slots=True)
class Follower:
    """An API key by its name, which follows the games that it made, or a person by their id, who follows their own."""

    kind: Literal["key", "person"]
    name: str


class Concern(NamedTuple):
    """What a webhook has to say about a game. It says it once, for as long as it stays the same."""

    event: Literal["turn", "finished"]
    player: str | None


def followers(owner: str | None, people: Iterable[str]) -> set[Follower]:
    found = {Follower("person", person) for person in people}
    return found | {Follower("key", owner)} if owner else found


def followers_of(record: Record) -> set[Follower]:
    return followers(record.owner, record.people)


def concern(hosted: HostedGame, follower: Follower) -> Concern | None:
    """A key is told of the turns of all but bots, and a person of their own."""
    record = hosted.record
    if follower.name != record.owner if follower.kind == "key" else follower.name not in record.people:
        return None
    if hosted.status != "active":
        return Concern("finished", None)
    seat = record.seat_of(hosted.to_act)
    if seat is None or seat.playing_bot or (follower.kind == "person" and seat.person != follower.name):
        return None
    return Concern("turn", seat.player)
