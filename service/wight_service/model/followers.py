"""Who follows a game, through a feed or webhooks, and what each of them is told."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wight.types import WebhookEvent
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.model.seats import Seat


@dataclass(frozen=True, slots=True)
class Follower:
    """An API key by its name, which follows the games that it made, or a person by their id, who follows their own."""

    kind: Literal["key", "person"]
    name: str


class Concern(NamedTuple):
    """What a webhook has to say about a game. It says it once, for as long as it stays the same."""

    event: WebhookEvent
    player: str | None
    message: int | None = None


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
    return Concern("turn", seat.player) if seat and not seat.playing_bot and _follows(follower, seat) else None


def lateness_concern(hosted: HostedGame, follower: Follower, number: int) -> Concern | None:
    """That a deadline has given a seat to a bot: for now, or for good."""
    seat = hosted.record.seat(number)
    if hosted.status != "active" or not _follows(follower, seat):
        return None
    if hosted.record.has_resigned(seat.player):
        return Concern("resigned", seat.player)
    return Concern("stand_in", seat.player) if seat.stand_in else None


def proposal_concern(hosted: HostedGame, follower: Follower, proposal_id: str) -> Concern | None:
    record, proposal = hosted.record, hosted.proposal
    if not proposal or proposal.id != proposal_id:
        return None
    is_awaited = any(seat.player in record.awaited_by(proposal) and _follows(follower, seat) for seat in record.seats)
    return Concern("proposal", proposal.agreed[0]) if is_awaited else None


def _follows(follower: Follower, seat: Seat) -> bool:
    return follower.kind == "key" or follower.name in seat.holders
