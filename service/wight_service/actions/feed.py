"""Following all the games of an API key or a person."""

import time
from collections.abc import Generator
from functools import partial

from wight_engine.wording import say
from wight_service.actions import access
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.followers import Follower
from wight_service.model.people import signed_out
from wight_service.model.waiters import IN_PROCESS, Waiter
from wight_service.service import Service
from wight_service.store.followers.announcements import follower_id
from wight_service.store.followers.feeds import Page

PAGE = 500
# A waiting request reads its feed at most once in this time, multiplied by the number that wait for the same feed. So
# however many they are, and however busy its games, they take a bounded share of the process.
SECONDS_FOR_EACH = 0.005
# A stream reads this often even if nothing wakes it, which gives its client a sign of life.
HEARTBEAT_SECONDS = 15
# A stream ends after this long, so that clients spread over new replicas.
STREAM_SECONDS = 300


def follower(service: Service, credentials: Credentials) -> Follower:
    """The person, if a token was sent, and otherwise the API key. Raises Refusal if there is neither."""
    if credentials.token is not None:
        return Follower("person", permissions.require_person(credentials))
    if name := access.key_owner(service, credentials):
        return Follower("key", name)
    raise Refusal("key_required", say("Send an API key as `X-API-Key`, or a person's token."))


def read(
    service: Service, credentials: Credentials, after: str | None, seconds: float = 0, waiter: Waiter = IN_PROCESS
) -> Page:
    """The changes after a cursor, for which it waits up to `seconds`. With no cursor: none, and the cursor of now."""
    whose = follower(service, credentials)
    if after is None:
        return Page([], _open(service, whose))
    if not seconds:
        return service.feeds.read(whose, after, PAGE)
    for page in _pages(service, credentials, after, min(seconds, service.settings.max_wait_seconds), waiter):
        if page.changes:
            break
    return page


def stream(
    service: Service, credentials: Credentials, after: str | None, seconds: float, waiter: Waiter
) -> Generator[Page, None, None]:
    """Pages, some of them empty, for `seconds` or as long as a stream may last. The first one comes at once."""
    whose = follower(service, credentials)
    seconds = min(seconds or STREAM_SECONDS, STREAM_SECONDS)
    yield from _pages(service, credentials, after or _open(service, whose), seconds, waiter, starts_at_once=True)


def _open(service: Service, whose: Follower) -> str:
    cursor = service.feeds.open(whose)
    if whose.kind == "person" and not service.people.find(whose.name):  # their deletion may have missed this feed
        service.feeds.delete(whose)
        raise signed_out()
    return cursor


def _pages(
    service: Service,
    credentials: Credentials,
    cursor: str,
    seconds: float,
    waiter: Waiter,
    starts_at_once: bool = False,
) -> Generator[Page, None, None]:
    """At least one page."""
    whose = follower(service, credentials)
    read_at, subject = time.monotonic(), follower_id(whose)
    deadline = read_at + seconds
    with service.changes.slot(waiter, subject) as slot:
        # One who was just answered need not read again before something changes.
        if not starts_at_once and service.changes.is_quiet_since(subject, service.feeds.ended_at(whose, cursor)):
            slot.sleep(min(HEARTBEAT_SECONDS, seconds))
        while True:
            if not starts_at_once:
                turn = min(deadline, read_at + SECONDS_FOR_EACH * service.changes.crowd(subject))
                slot.rest(turn - time.monotonic())
            page = access.read_signed_in(
                service, credentials, partial(service.feeds.read_shared, whose, cursor, PAGE, read_at)
            )
            read_at, cursor, starts_at_once = time.monotonic(), page.next, False
            yield page
            if read_at >= deadline or not slot.is_open:
                return
            if not page.may_have_more:
                slot.sleep(min(HEARTBEAT_SECONDS, deadline - read_at))
