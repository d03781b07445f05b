"""Following all the games of an API key or a person: the feed, and webhooks."""

from collections.abc import Iterator, Sequence
from typing import cast

from wight.client.transport import Transport, at, given, polls
from wight.types import Change, Changes, Delivery, NewWebhook, Webhook, WebhookEvent, WebhookFormat


class Following(Transport):
    def changes(self, after: str | None = None, wait: float = 0) -> Changes:
        """The changes after a cursor, and the next cursor. Without one: no changes, and the cursor of now."""
        return cast(Changes, self._json("GET", at("changes"), query={"after": after, "wait": wait}))

    def follow(self, after: str | None = None, timeout: float | None = None) -> Iterator[Change]:
        """Every change after a cursor, or from this call on. Raises `TimeoutError` if none comes for `timeout`.

        It leaves out invitations, which `changes` gives.
        """
        return self._follow(after or self.changes()["next"], timeout)

    def create_webhook(
        self,
        url: str,
        events: Sequence[WebhookEvent] | None = None,
        format: WebhookFormat = "json",
        *,
        idempotency_key: str | None = None,
    ) -> NewWebhook:
        """The answer has the secret that signs its notices, which is not shown again."""
        body = given(url=url, events=None if events is None else list(events), format=format)
        return cast(NewWebhook, self._create(at("webhooks"), idempotency_key, json=body))

    def webhooks(self) -> list[Webhook]:
        return cast(list[Webhook], self._json("GET", at("webhooks"))["webhooks"])

    def webhook(self, webhook_id: str) -> Webhook:
        return cast(Webhook, self._json("GET", at("webhooks", webhook_id)))

    def deliveries(self, webhook_id: str) -> list[Delivery]:
        """A webhook's latest attempts, newest first."""
        return cast(list[Delivery], self._json("GET", at("webhooks", webhook_id, "deliveries"))["deliveries"])

    def delete_webhook(self, webhook_id: str) -> None:
        self._request("DELETE", at("webhooks", webhook_id))

    def _follow(self, cursor: str, timeout: float | None) -> Iterator[Change]:
        while True:
            for wait in polls(timeout, "a change"):
                page = self.changes(cursor, wait)
                cursor = page["next"]
                if page["changes"]:
                    break
            yield from page["changes"]
