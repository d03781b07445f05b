"""What the workers of the queue `webhooks` do: telling a receiver how a game stands, when its notice is due."""

import logging
from functools import partial
from typing import NamedTuple

from wight.types import Delivery, WebhookEvent
from wight_schemas.common import timestamp
from wight_service import metrics
from wight_service.actions.webhooks import delete_if_orphaned
from wight_service.errors import Refusal
from wight_service.model.followers import Concern, concern, followers, lateness_concern, proposal_concern
from wight_service.model.hosted_game import HostedGame
from wight_service.model.stamps import now_ms
from wight_service.model.webhooks import Webhook, back_off_seconds
from wight_service.model.work import Work
from wight_service.outbox.notices.scripts import Claimed
from wight_service.service import Service
from wight_service.store.keys import digest
from wight_service.webhooks import messages

logger = logging.getLogger(__name__)


class Notice(NamedTuple):
    """What is to be sent, about a game or a lobby at a version."""

    event: WebhookEvent
    subject: str
    version: int
    body: bytes


def hand_over(service: Service, work: Work) -> None:
    """Returns at once, so that no process waits for a receiver."""
    webhook_id = work.name.split("/")[1]
    webhook = service.webhooks.find(webhook_id)
    is_failing, in_turn = bool(webhook and webhook.failing_since), bool(webhook and webhook.is_chat)
    service.couriers.accept(webhook_id, work.name, partial(deliver, service, work), is_failing, in_turn)


def deliver(service: Service, work: Work) -> None:
    if not (claimed := service.notices.claim(work)):
        return
    subject, webhook_id, kind = work.name.split("/")
    webhook, retry_seconds = service.webhooks.find(webhook_id), None
    if webhook and _may_send(service, webhook):
        if kind == "invitation":
            notice = _of_lobby(service, webhook, subject)
        else:
            notice = _of_game(service, webhook, subject, kind, claimed.token)
        if notice and service.notices.is_latest(work, claimed):
            if not service.notices.reserve(work, claimed, webhook):
                return
            retry_seconds = _attempt(service, webhook, notice, f"msg_{digest(work.name, claimed.token)}", claimed)
    service.notices.settle(work, claimed, retry_seconds)


def _may_send(service: Service, webhook: Webhook) -> bool:
    """The webhooks of a key that was withdrawn are kept, in case it comes back."""
    keys = dict(service.settings.api_keys)
    is_withdrawn = webhook.follower.kind == "key" and keys and webhook.follower.name not in keys
    return not (webhook.switched_off_at or is_withdrawn or delete_if_orphaned(service, webhook))


def _origin(service: Service, webhook: Webhook) -> str:
    return service.settings.public_url or webhook.origin


def _of_game(service: Service, webhook: Webhook, game_id: str, kind: str, token: str) -> Notice | None:
    try:
        hosted = service.hosted_games.read(game_id)
        news = _news(service, hosted, webhook, kind, token)
    except Refusal:  # it has been deleted
        return None
    if not news or not webhook.wants(news.event):
        return None
    body = messages.body(webhook, news, hosted, _origin(service, webhook))
    return Notice(news.event, game_id, hosted.position.version, body)


def _of_lobby(service: Service, webhook: Webhook, lobby_id: str) -> Notice | None:
    if not webhook.wants("invitation") or not (lobby := service.lobbies.find(lobby_id)):
        return None
    if not (people := [each for each in lobby.invited if webhook.follower in followers(lobby.owner, [each])]):
        return None
    body = messages.invitation(webhook, lobby, people, _origin(service, webhook))
    return Notice("invitation", lobby_id, lobby.version, body)


def _news(service: Service, hosted: HostedGame, webhook: Webhook, kind: str, token: str) -> Concern | None:
    """What there is to say by now. A reminder's token is the stamp of the position that it is about."""
    if kind.startswith("stand_in."):
        return lateness_concern(hosted, webhook.follower, int(kind.partition(".")[2]))
    if kind == "proposal":
        return proposal_concern(hosted, webhook.follower, token)
    if kind == "message":
        return _said(service, hosted, webhook, int(token.partition(".")[0])) if webhook.wants("message") else None
    now = concern(hosted, webhook.follower)
    if now and kind == "reminder":
        return Concern("reminder", now.player) if hosted.reminded_at and hosted.position.stamp == token else None
    return now


def _said(service: Service, hosted: HostedGame, webhook: Webhook, message_id: int) -> Concern | None:
    """A person is told only of what they have yet to read."""
    person = webhook.follower.name if webhook.follower.kind == "person" else None
    if person and not (person in hosted.record.people and service.chat.unread(person, [hosted.id])):
        return None
    found = service.chat.after(hosted.id, message_id - 1).messages
    return Concern("message", found[0].player, found[0].id) if found else None


def _attempt(service: Service, webhook: Webhook, notice: Notice, notice_id: str, claimed: Claimed) -> int | None:
    """Gives the seconds until the next attempt, if there is to be one."""
    origin, at, body = _origin(service, webhook), now_ms(), notice.body
    reply = service.sender.post(webhook.url, messages.headers(webhook, origin, notice_id, at // 1000, body), body)
    service.notices.release(webhook, reply)
    metrics.DELIVERIES.labels("delivered" if reply.is_success else reply.error or "refused").inc()
    delivery: Delivery = {
        "id": notice_id,
        "event": notice.event,
        "game": notice.subject,
        "version": notice.version,
        "attempt": claimed.failures + 1,
        "at": timestamp(at),
        "delivered": reply.is_success,
        "status": reply.status,
        "error": reply.error,
    }
    if service.webhooks.note(webhook, delivery, reply):
        logger.info("A webhook was switched off.", extra={"webhook": webhook.id[:8]})
    elif not reply.is_success:
        return back_off_seconds(delivery["attempt"], reply, service.settings.webhook_give_up_seconds)
    return None
