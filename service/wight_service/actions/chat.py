"""A game's chat, which only its seats and its host write and read."""

from functools import partial

from wight_engine.wording import say
from wight_service.actions.access import RequestKey, require_still_signed_in
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.messages import Message, Messages
from wight_service.model.waiters import IN_PROCESS, Waiter
from wight_service.service import Service
from wight_service.store.keys import digest, new_id


def post(service: Service, credentials: Credentials, game_id: str, text: str, key: RequestKey | None = None) -> Message:
    """Whoever holds several seats speaks as the one to act, or else as the first."""
    hosted = service.hosted_games.read(game_id)
    player = permissions.identify(hosted.record, credentials).caller(hosted.to_act).player
    service.memory.require_room(game_id)  # what is left is for moves
    if seat := hosted.record.seat_of(player):
        writers = seat.holders
    else:
        writers = list(hosted.record.hosts) if credentials.token else []
    message = service.chat.add(hosted, player, writers, text, digest(credentials.token, key.key) if key else new_id())
    if message.text != text:
        raise Refusal("idempotency_key_reused", say("That Idempotency-Key was used for another message."))
    return message


def read(
    service: Service, credentials: Credentials, game_id: str, after: int, wait: float, waiter: Waiter = IN_PROCESS
) -> Messages:
    """The messages after an id, once there are any or the time is up.

    An id that a restore or a failover has lost is answered at once, with the one to go on from.
    """
    permissions.identify(service.hosted_games.record(game_id), credentials)
    unread = partial(service.chat.after, game_id, after)
    found = service.changes.wait(game_id, wait, unread(), unread, lambda page: page.next != after, waiter)
    if wait:  # the token may have been replaced meanwhile
        require_still_signed_in(service, credentials)
        permissions.identify(service.hosted_games.record(game_id), credentials)
    return found


def mark_read(service: Service, credentials: Credentials, game_id: str, message_id: int) -> None:
    """For one of the game's people. It leaves an archived game where it is."""
    person = permissions.require_person(credentials)
    permissions.identify(service.hosted_games.record(game_id), credentials)
    service.chat.mark_read(game_id, person, message_id)
