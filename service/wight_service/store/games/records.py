"""A game's record as stored JSON. docs/contributing.md says how to add a field."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TypedDict

import orjson

from wight.types import Control, Deadline, ProposalType
from wight_engine.types import Goal, Json
from wight_engine.wording import say
from wight_service.model.deadlines import Clock
from wight_service.model.proposals import Proposal
from wight_service.model.records import Record
from wight_service.model.seats import Lapse, Orders, Resignation, Seat
from wight_service.store.upgrades import Upgrade, latest_format, upgraded


def _to_format_2(data: Json) -> Json:
    seats = [seat | {"person": None, "metadata": {}, "stand_in": None, "lapse": None} for seat in data["seats"]]
    return data | {
        "seats": seats,
        "ended_early_version": None,
        "ended": False,
        "host_person": None,
        "name": None,
        "metadata": {},
        "changed_at": data["created_at"],
        "clock": None,
        "forked_at": None,
        "advice": True,
        "advice_awaits": None,
    }


def _to_format_3(data: Json) -> Json:
    return data | {
        "seats": [
            seat | {"opened": True, "handed_over": False, "proposals": 0, "co_holders": []} for seat in data["seats"]
        ],
        "clock": data["clock"] and data["clock"] | {"postponed_to": 0},
        "advice_awaits": [data["advice_awaits"]] if data["advice_awaits"] else [],
        "control": "host",
        "proposal": None,
        "resignations": [],
        "timed": False,
        "co_hosts": [],
    }


def _to_format_4(data: Json) -> Json:
    return data | {"rated": [], "unmoved": []}


# Adding a step raises the format that is written. A released step never changes.
UPGRADES: list[Upgrade] = [_to_format_2, _to_format_3, _to_format_4]


class _StoredOrders(TypedDict):
    pass_when_forced: bool
    run: Goal | None
    pass_stock_round: bool
    buy_until_floated: str | None


class _StoredLapse(TypedDict):
    orders: Sequence[str]
    version: int
    event: int | None


class _StoredSeat(TypedDict):
    player: str
    display_name: str | None
    bot: str | None
    orders: _StoredOrders
    hashes: Sequence[str]
    person: str | None
    co_holders: Sequence[str]
    metadata: Json
    stand_in: str | None
    lapse: _StoredLapse | None
    opened: bool
    handed_over: bool
    proposals: int


class _StoredProposal(TypedDict):
    id: str
    type: ProposalType
    to: int | None
    stamp: str
    agreed: Sequence[str]


class _StoredResignation(TypedDict):
    player: str
    version: int


class _StoredClock(TypedDict):
    deadline: Deadline
    started_at: int
    postponed_to: int
    reminded_of: str | None
    reminded_at: int | None


class _StoredRecord(TypedDict):
    owner: str | None
    created_at: int
    seats: Sequence[_StoredSeat]
    host_hashes: Sequence[str]
    abandoned: bool
    idempotency: str | None
    ended_early_version: int | None
    ended: bool
    host_person: str | None
    co_hosts: Sequence[str]
    name: str | None
    metadata: Json
    changed_at: int
    clock: _StoredClock | None
    forked_at: int | None
    advice: bool
    advice_awaits: Sequence[str]
    control: Control
    proposal: _StoredProposal | None
    resignations: Sequence[_StoredResignation]
    timed: bool
    rated: Sequence[str]
    unmoved: Sequence[str]


def encode_record(record: Record) -> bytes:
    """Every field of the dataclasses is written, so none can be left out by mistake."""
    return orjson.dumps({**asdict(record), "format": latest_format(UPGRADES)})


def decode_record(stored: bytes) -> Record:
    """Raises Unavailable if a later release wrote it."""
    data: _StoredRecord = upgraded(stored, UPGRADES, say("a game"))
    return Record(
        owner=data["owner"],
        created_at=data["created_at"],
        seats=[_seat(seat) for seat in data["seats"]],
        host_hashes=data["host_hashes"],
        abandoned=data["abandoned"],
        idempotency=data["idempotency"],
        ended_early_version=data["ended_early_version"],
        ended=data["ended"],
        host_person=data["host_person"],
        co_hosts=data["co_hosts"],
        name=data["name"],
        metadata=data["metadata"],
        changed_at=data["changed_at"],
        clock=Clock(**data["clock"]) if data["clock"] else None,
        forked_at=data["forked_at"],
        advice=data["advice"],
        advice_awaits=data["advice_awaits"],
        control=data["control"],
        proposal=Proposal(**data["proposal"]) if data["proposal"] else None,
        resignations=[Resignation(**each) for each in data["resignations"]],
        timed=data["timed"],
        rated=data["rated"],
        unmoved=data["unmoved"],
    )


def _seat(data: _StoredSeat) -> Seat:
    return Seat(
        player=data["player"],
        display_name=data["display_name"],
        bot=data["bot"],
        orders=_orders(data["orders"]),
        hashes=data["hashes"],
        person=data["person"],
        co_holders=data["co_holders"],
        stand_in=data["stand_in"],
        lapse=Lapse(**data["lapse"]) if data["lapse"] else None,
        metadata=data["metadata"],
        opened=data["opened"],
        handed_over=data["handed_over"],
        proposals=data["proposals"],
    )


def _orders(data: _StoredOrders) -> Orders:
    return Orders(
        pass_when_forced=data["pass_when_forced"],
        run=data["run"],
        pass_stock_round=data["pass_stock_round"],
        buy_until_floated=data["buy_until_floated"],
    )
