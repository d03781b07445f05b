"""The pending work of the queue `webhooks`. It is due at a time, and a receiver's failure is not the worker's."""

from collections.abc import Iterable

from wight_service.model.webhooks import Reply, Webhook
from wight_service.model.work import Work
from wight_service.outbox.notices.scripts import (
    AddReminders,
    Claimed,
    ClaimNotice,
    ReleaseReceiver,
    ReserveReceiver,
    SettleNotice,
)
from wight_service.store.keys import Key, digest
from wight_service.store.script import KeyOf
from wight_service.store.server.database import Database

# Beyond the receiver's time, for reading the game and resolving the host.
SPARE_LOCK_SECONDS = 5


class Notices:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock_ms = (database.settings.webhook_timeout_seconds + SPARE_LOCK_SECONDS) * 1000

    def claim(self, work: Work) -> Claimed | None:
        """None unless the notice is due. If it is not settled in time, it is due again."""
        return self._database.run(ClaimNotice(name=work.name, lock_ms=self._lock_ms))

    def is_latest(self, work: Work, claimed: Claimed) -> bool:
        """False once another notice has replaced the claimed one."""
        stored = self._database.client.hget(self._database.partition(work.name).name(Key.notices), work.name)
        return bool(stored and stored.startswith(f"{claimed.token} ".encode()))

    def settle(self, work: Work, claimed: Claimed, retry_seconds: int | None = None) -> None:
        """Removes the notice, unless it is to be tried again."""
        retry_ms = None if retry_seconds is None else retry_seconds * 1000
        settle = SettleNotice(name=work.name, token=claimed.token, failures=claimed.failures + 1, retry_ms=retry_ms)
        self._database.run(settle)

    def reserve(self, work: Work, claimed: Claimed, webhook: Webhook) -> bool:
        """Whether the webhook's address takes a request now. If not, the notice is put off, which is no failure."""
        reserve = ReserveReceiver(**_receiver(webhook), reserve_ms=self._lock_ms if webhook.is_chat else None)
        if wait_ms := self._database.run(reserve):
            put_off = SettleNotice(name=work.name, token=claimed.token, failures=claimed.failures, retry_ms=wait_ms)
            self._database.run(put_off)
        return not wait_ms

    def release(self, webhook: Webhook, reply: Reply) -> None:
        """Any pause that the reply asks for holds for every webhook of that address, in every worker."""
        if (seconds := webhook.pause_after(reply)) or webhook.is_chat:
            is_for_host = webhook.is_discord and reply.is_global
            self._database.run(ReleaseReceiver(**_receiver(webhook), pause_ms=seconds * 1000, is_for_host=is_for_host))

    def add(self, game_id: str, follower_ids: Iterable[str], kind: str, token: str, wait_seconds: int) -> None:
        """For each webhook of these followers, in place of any notice of that kind about the game."""
        rows = [(KeyOf(Key.hooked, each),) for each in follower_ids]
        self._database.run(
            AddReminders(game_id=game_id, followers=rows, kind=kind, token=token, wait_ms=wait_seconds * 1000)
        )


def _receiver(webhook: Webhook) -> dict[str, str]:
    """Where strangers share a host, one of them can pause only the webhooks that claim to be Discord's."""
    return {"address_digest": digest(webhook.address), "host_digest": digest(webhook.host, webhook.is_discord)}
