"""The lines of a backup for webhooks. They hold the secrets, without which no receiver would trust a notice."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from wight_engine.types import Json
from wight_service.admin.scan import stored_ids
from wight_service.model.webhooks import Webhook
from wight_service.service import Service
from wight_service.store.followers.webhooks import decode_webhook, encode_webhook


@dataclass(frozen=True)
class WebhookLine:
    kind: ClassVar[str] = "webhook"
    webhook: Webhook

    @classmethod
    def parse(cls, line: Json) -> Self:
        return cls(decode_webhook(line["fields"]))

    def write(self, service: Service) -> None:
        service.webhooks.add(self.webhook, most=sys.maxsize)


def webhook_lines(service: Service) -> Iterator[Json]:
    for webhook_id in stored_ids(service.database, "webhook"):
        if webhook := service.webhooks.find(webhook_id):
            yield {"kind": "webhook", "id": webhook_id, "fields": encode_webhook(webhook)}
