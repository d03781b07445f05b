"""Making, reading and deleting the webhooks of an API key or a person, and telling them of lateness or a proposal."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict
from urllib.parse import urlsplit

from wight.languages import ENGLISH
from wight.types import Delivery, WebhookEvent, WebhookFormat
from wight_engine.wording import say
from wight_service.actions.access import RequestKey, require_still_signed_in
from wight_service.actions.feed import follower
from wight_service.errors import Refusal, no_such
from wight_service.model.credentials import Credentials
from wight_service.model.followers import Follower, followers
from wight_service.model.hosted_game import HostedGame
from wight_service.model.stamps import now_ms
from wight_service.model.tokens import hash_of
from wight_service.model.webhooks import Webhook, new_secret
from wight_service.service import Service
from wight_service.store.followers.announcements import follower_id
from wight_service.store.followers.webhooks import new_webhook_id
from wight_service.webhooks.addresses import is_plainly_forbidden

USUAL_EVENTS: tuple[WebhookEvent, ...] = ("turn", "finished")


class NewWebhook(TypedDict):
    url: str
    events: NotRequired[Sequence[WebhookEvent]]
    format: NotRequired[WebhookFormat]


def create(
    service: Service,
    credentials: Credentials,
    wanted: NewWebhook,
    origin: str,
    key: RequestKey | None = None,
    language: str = ENGLISH,
) -> Webhook:
    """`origin` is the address at which the caller reached the service. A repeat gives the same webhook."""
    whose = follower(service, credentials)
    if is_plainly_forbidden(urlsplit(wanted["url"]).hostname or "", service.settings.webhook_allow):
        message = say("url: The address is not public, and WIGHT_WEBHOOK_ALLOW does not allow it.")
        raise Refusal("forbidden_address", message)
    service.memory.require_room(follower_id(whose))
    webhook = Webhook(
        id=new_webhook_id(whose, key.key if key else None),
        follower=whose,
        url=wanted["url"],
        secret=new_secret(),
        events=list(dict.fromkeys(wanted.get("events") or USUAL_EVENTS)),
        format=wanted.get("format", "json"),
        origin=origin,
        language=language,
        created_at=now_ms(),
        device=hash_of(credentials.token) if credentials.token else None,
    )
    service.webhooks.add(webhook, service.settings.max_webhooks)
    if (stored := service.webhooks.find(webhook.id)) and delete_if_orphaned(service, stored):
        stored = None
    require_still_signed_in(service, credentials)
    if stored is None:
        raise no_such("webhook")
    if (stored.url, stored.events, stored.format) != (webhook.url, webhook.events, webhook.format):
        raise Refusal("idempotency_key_reused", say("That Idempotency-Key has made a different webhook."))
    return stored


def list_all(service: Service, credentials: Credentials) -> list[Webhook]:
    return service.webhooks.of(follower(service, credentials))


def read(service: Service, credentials: Credentials, webhook_id: str) -> Webhook:
    """To anyone but its maker, a webhook does not exist."""
    whose, webhook = follower(service, credentials), service.webhooks.find(webhook_id)
    if webhook is None or webhook.follower != whose:
        raise no_such("webhook")
    return webhook


def deliveries(service: Service, credentials: Credentials, webhook_id: str) -> list[Delivery]:
    return service.webhooks.deliveries(read(service, credentials, webhook_id).id)


def delete(service: Service, credentials: Credentials, webhook_id: str) -> None:
    service.webhooks.delete(read(service, credentials, webhook_id))


def delete_if_orphaned(service: Service, webhook: Webhook) -> bool:
    """Deletes it if its person is deleted or its device is signed out, and says whether it did."""
    if webhook.follower.kind != "person":
        return False
    person = service.people.find(webhook.follower.name)
    if is_orphaned := person is None or webhook.device not in (None, *person.hashes):
        service.webhooks.delete(webhook)
    return is_orphaned


def forget(service: Service, whose: Follower) -> None:
    """Deletes a follower's webhooks and feed."""
    for webhook in service.webhooks.of(whose):
        service.webhooks.delete(webhook)
    service.feeds.delete(whose)


def tell_of_proposal(service: Service, hosted: HostedGame, proposal_id: str, wait_seconds: int = 0) -> None:
    """Tells those who follow a seat that has yet to answer, if this proposal is the open one."""
    record, proposal = hosted.record, hosted.proposal
    if proposal and proposal.id == proposal_id and (awaited := record.awaited_by(proposal)):
        people = [person for seat in record.seats if seat.player in awaited for person in seat.holders]
        told = map(follower_id, followers(record.owner, people))
        service.notices.add(hosted.id, told, "proposal", proposal.id, wait_seconds)


def tell_of_lateness(service: Service, hosted: HostedGame, wait_seconds: int = 0) -> None:
    """Tells those who follow the seat to act of its resignation, stand-in or reminder, if it has one.

    Every call for one position gives a notice of the same id, which is dropped if it is untrue when it is due.
    """
    record, seat = hosted.record, hosted.record.seat_of(hosted.to_act)
    if seat and (seat.playing_bot or hosted.reminded_at):
        kind = f"stand_in.{record.seats.index(seat)}" if seat.playing_bot else "reminder"
        told = [follower_id(each) for each in followers(record.owner, seat.holders)]
        service.notices.add(hosted.id, told, kind, hosted.position.stamp, wait_seconds)
