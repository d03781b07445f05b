"""A webhook, its deliveries, and when a failed one is tried again."""

import re
import secrets
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from wight.languages import ENGLISH
from wight.types import DeliveryError, WebhookEvent, WebhookFormat
from wight_service.model.followers import Follower

SECRET_PREFIX = "whsec_"
FIRST_BACK_OFF_SECONDS, LONGEST_BACK_OFF_SECONDS = 1, 3600
# However long it has failed, a webhook stays on until it has failed this often in a row.
FEWEST_FAILURES = 3
LONGEST_PAUSE_SECONDS = 86_400
# Long enough for notices that were already on their way to find that their webhook is switched off.
PAUSE_WHEN_GONE_SECONDS = 10
DISCORD_HOST = re.compile(r"(.*\.)?discord(app)?\.com\.?")


@dataclass(frozen=True, slots=True, kw_only=True)
class Webhook:
    """`origin` is the address at which its maker reached the service. A URL may be a secret in itself.

    `device` is the hash of the token with which a person made it, if that is known.
    """

    id: str
    follower: Follower
    url: str = field(repr=False)
    secret: str = field(repr=False)
    events: Sequence[WebhookEvent]
    format: WebhookFormat
    origin: str
    created_at: int
    language: str = ENGLISH
    device: str | None = None
    failing_since: int | None = None
    switched_off_at: int | None = None

    def wants(self, event: WebhookEvent) -> bool:
        """Whoever asks for turns is also told of missing them, and of proposals that wait for an answer.

        An invitation has no game, so a program gets one only by asking. So does an API key's channel.
        """
        if event == "invitation" and self.is_chat and self.follower.kind == "person":
            return event in self.events or "turn" in self.events
        is_like_turn = event in ("reminder", "stand_in", "resigned", "proposal")
        return event in self.events or (is_like_turn and "turn" in self.events)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.lower()

    @property
    def is_discord(self) -> bool:
        """Discord also takes Slack's format."""
        return self.format == "discord" or bool(DISCORD_HOST.fullmatch(self.host))

    @property
    def is_chat(self) -> bool:
        """A chat service counts requests, so each waits for the answer to the one before."""
        return self.format != "json"

    @property
    def address(self) -> str:
        """What a receiver's limit applies to. At Discord, the threads of one channel share theirs."""
        return self.host + urlsplit(self.url).path if self.is_discord else self.url

    def is_ended_by(self, reply: "Reply") -> bool:
        """Discord bans an address that goes on using a webhook that is deleted, or whose token is wrong."""
        return reply.status == 410 or (self.is_discord and reply.status in (401, 404))

    def pause_after(self, reply: "Reply") -> int:
        """The seconds for which nothing may be sent to its address."""
        is_gone = self.is_chat and self.is_ended_by(reply)
        return PAUSE_WHEN_GONE_SECONDS if is_gone else min(reply.retry_after, LONGEST_PAUSE_SECONDS)


@dataclass(frozen=True, slots=True)
class Reply:
    """How one attempt ended: with the receiver's status, or with an error before that.

    `retry_after` is the pause that the receiver asks for, in seconds: for all of its host, if `is_global`.
    """

    status: int | None = None
    error: DeliveryError | None = None
    retry_after: int = 0
    is_global: bool = False

    @property
    def is_success(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


def new_secret() -> str:
    return SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def back_off_seconds(failures: int, reply: Reply, give_up_seconds: int) -> int | None:
    """The wait after a notice's latest failure. None once its waits add up to the time at which it is given up."""
    waits = [min(LONGEST_BACK_OFF_SECONDS, FIRST_BACK_OFF_SECONDS << min(each, 30)) for each in range(failures)]
    if failures >= FEWEST_FAILURES and sum(waits[:-1]) >= give_up_seconds:
        return None
    return max(waits[-1], min(reply.retry_after, LONGEST_BACK_OFF_SECONDS))
