"""Several people for one seat, or as host: a player who opens their link in two browsers is a person in each."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from wight_service.model.records import Record

# The first stays, and the oldest of the others gives way to a new one.
MAX_OTHERS = 4


def joined(record: Record, number: int, person: str) -> Record:
    """The seat stays as it is, with its orders and whoever holds it."""
    return _with_holders(record, number, [*record.seat(number).holders, person]).with_seat(number, opened=True)


def joined_as_host(record: Record, person: str) -> Record:
    return record if person in record.hosts else replace(record, co_hosts=[*record.co_hosts, person][-MAX_OTHERS:])


def shared(record: Record, old: str, new: str) -> Record:
    """`new` holds all that `old` does."""
    for number, seat in enumerate(record.seats):
        if old in seat.holders:
            record = _with_holders(record, number, [*seat.holders, new])
    return joined_as_host(record, new) if old in record.hosts else record


def handed_on(record: Record, old: str, new: str) -> Record:
    """`new` takes the place of `old`, who is the same player."""
    for number, seat in enumerate(record.seats):
        record = _with_holders(record, number, [new if each == old else each for each in seat.holders])
    host = new if record.host_person == old else record.host_person
    others = dict.fromkeys(new if each == old else each for each in record.co_hosts)
    return replace(record, host_person=host, co_hosts=[each for each in others if each != host])


def without(record: Record, deleted: Collection[str]) -> Record:
    """Without these people, wherever another is left to hold the seat."""
    for number, seat in enumerate(record.seats):
        record = _with_holders(
            record, number, [each for each in seat.holders if each not in deleted] or seat.holders[:1]
        )
    return replace(record, co_hosts=[each for each in record.co_hosts if each not in deleted])


def revoked(record: Record, person: str, alone: bool) -> Record:
    """Without any token that a device of this person may have seen: a host sees those of every seat.

    If they are to be `alone`, the others who hold their seats, or were made hosts by a token, go too.
    """
    is_host = person in record.hosts
    for number, seat in enumerate(record.seats):
        if seat.hashes and (person in seat.holders or (is_host and record.control == "host")):
            # No deadline runs for a player who needs a new link.
            record = record.with_seat(number, hashes=[], opened=seat.opened and bool(seat.person))
        if alone and person in seat.holders:
            record = _with_holders(record, number, [person])
    if not is_host:
        return record
    return replace(record, host_hashes=[], co_hosts=[each for each in record.co_hosts if each == person or not alone])


def revoked_own(record: Record, person: str) -> Record:
    """Without the tokens of their seats and of their place as host. The other players keep theirs."""
    seats = [replace(seat, hashes=[]) if person in seat.holders else seat for seat in record.seats]
    return replace(record, seats=seats, host_hashes=[] if person in record.hosts else record.host_hashes)


def _with_holders(record: Record, number: int, people: Sequence[str]) -> Record:
    first, *others = list(dict.fromkeys(people)) or [""]
    return record.with_seat(number, person=first or None, co_holders=others[-MAX_OTHERS:])
