"""Webhooks and their recent deliveries, in their follower's partition.

Every partition also lists a follower's webhooks in `hooked`, so that the script that changes a game finds them. A
webhook is listed before it is stored and unlisted after it is gone. So a crash leaves at most a useless name.
"""

from collections.abc import Mapping
from dataclasses import asdict

import orjson

from wight.types import Delivery
from wight_engine.wording import say
from wight_service.errors import Refusal, too_new
from wight_service.model.followers import Follower
from wight_service.model.webhooks import FEWEST_FAILURES, Reply, Webhook
from wight_service.store.followers.announcements import follower_id
from wight_service.store.followers.scripts import AddWebhook, DeleteWebhook, ListWebhook, NoteDelivery
from wight_service.store.keys import Key, digest, in_partition_of, new_id
from wight_service.store.server.database import Database

FORMAT = 1
DELIVERIES_KEPT = 50
TIMES = ("failing_since", "switched_off_at")
# In fields of their own, which an earlier release passes over.
ADDED = ("device", "language")


def new_webhook_id(follower: Follower, idempotency_key: str | None) -> str:
    whose = follower_id(follower)
    return in_partition_of(whose, digest(whose, idempotency_key) if idempotency_key else new_id())


def encode_webhook(webhook: Webhook) -> dict[str, str]:
    fixed = asdict(webhook)
    others = {name: str(value) for name in (*TIMES, *ADDED) if (value := fixed.pop(name))}
    return {"fixed": orjson.dumps({"format": FORMAT, "webhook": fixed}).decode(), **others}


def decode_webhook(fields: Mapping[str, str]) -> Webhook:
    """Raises Unavailable if a later release wrote it."""
    stored = orjson.loads(fields["fixed"])
    if stored["format"] > FORMAT:
        raise too_new(say("a webhook of format {format}", format=stored["format"]))
    fixed = stored["webhook"] | {name: int(fields[name]) for name in TIMES if name in fields}
    fixed |= {name: fields[name] for name in ADDED if name in fields}
    return Webhook(**fixed | {"follower": Follower(**fixed["follower"])})


class Webhooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, webhook: Webhook, most: int) -> None:
        """Leaves one of the same id as it is. Raises Refusal if its follower has `most` others."""
        whose = follower_id(webhook.follower)
        if not webhook.switched_off_at:
            listing = ListWebhook(webhook_id=webhook.id, follower_id=whose, created_at=webhook.created_at)
            for partition in self._database.partitions:
                self._database.run(listing, partition)
        fields = list(encode_webhook(webhook).items())
        add = AddWebhook(
            webhook_id=webhook.id, follower_id=whose, created_at=webhook.created_at, fields=fields, most=most
        )
        if not self._database.run(add):
            self._unlist(webhook)
            raise Refusal("too_many_webhooks", say("You may have {most} webhooks. Delete one first.", most=most))
        self._database.confirm("webhook", webhook.id)

    def find(self, webhook_id: str) -> Webhook | None:
        fields = self._database.client.hgetall(self._key(Key.webhook, webhook_id))
        return decode_webhook({name.decode(): value.decode() for name, value in fields.items()}) if fields else None

    def of(self, follower: Follower) -> list[Webhook]:
        """Oldest first."""
        ids = self._database.client.zrange(self._key(Key.webhooks, follower_id(follower)), 0, -1)
        return [webhook for each in ids if (webhook := self.find(each.decode()))]

    def delete(self, webhook: Webhook) -> None:
        self._database.run(DeleteWebhook(webhook_id=webhook.id, follower_id=follower_id(webhook.follower)))
        self._unlist(webhook)
        self._database.confirm("webhook", webhook.id, exists=False)

    def deliveries(self, webhook_id: str) -> list[Delivery]:
        """Newest first."""
        return list(map(orjson.loads, self._database.client.lrange(self._key(Key.deliveries, webhook_id), 0, -1)))

    def note(self, webhook: Webhook, delivery: Delivery, reply: Reply) -> bool:
        """Keeps an attempt, and says whether the webhook is now switched off."""
        note = NoteDelivery(
            webhook_id=webhook.id,
            delivery=orjson.dumps(delivery),
            kept=DELIVERIES_KEPT,
            is_success=reply.is_success,
            is_gone=webhook.is_ended_by(reply),
            fewest_failures=FEWEST_FAILURES,
            give_up_ms=self._database.settings.webhook_give_up_seconds * 1000,
        )
        if is_off := self._database.run(note):
            self._unlist(webhook)
        return is_off

    def _unlist(self, webhook: Webhook) -> None:
        for partition in self._database.partitions:
            self._database.client.zrem(partition.name(Key.hooked, follower_id(webhook.follower)), webhook.id)

    def _key(self, key: Key, any_id: str) -> str:
        return self._database.partition(any_id).name(key, any_id)
