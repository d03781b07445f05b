"""A person: a name, their devices, and the codes that sign another in. Games' records say which seats they hold."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

from wight.types import DeviceKind
from wight_engine.wording import say
from wight_service.errors import Refusal
from wight_service.model.stamps import now_ms
from wight_service.model.tokens import hash_of

LINK_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Device:
    """Whatever has one of a person's tokens. Format 1 kept no times, so those of its tokens are unknown."""

    hash: str
    kind: DeviceKind
    name: str | None
    created_at: int | None
    visited_at: int | None

    @classmethod
    def new(cls, token: str, kind: DeviceKind = "program", name: str | None = None) -> Self:
        return cls(hash_of(token), kind, name, now_ms(), now_ms() if kind == "browser" else None)

    @property
    def id(self) -> str:
        return self.hash[:32]


@dataclass(frozen=True, slots=True)
class Code:
    """The hash of a code that signs a device in, and that of the token with which it was made."""

    hash: str
    device: str
    created_at: int


@dataclass(frozen=True, slots=True)
class Person:
    """`owner` names the API key that made them, and `external_id` is what it calls them. `name` is empty until
    they choose one.

    While they are `repeatable`, the request that made them gives another token if it comes again with its
    Idempotency-Key. Signing out ends that, or a device that kept the key could get back in. `unrevoked` has the games
    in which a sign-out has still to end the tokens.
    """

    id: str
    name: str
    owner: str | None
    created_at: int
    devices: Sequence[Device]
    repeatable: bool = True
    bot: bool = False
    external_id: str | None = None
    link: Code | None = None
    recovery: Code | None = None
    unrevoked: Sequence[str] = ()

    @property
    def hashes(self) -> list[str]:
        return [device.hash for device in self.devices]

    @property
    def has_browser(self) -> bool:
        return any(device.kind == "browser" for device in self.devices)

    def require_name(self) -> str:
        if not self.name:
            raise Refusal("name_required", say("Choose a name first."))
        return self.name

    def device(self, token: str | None) -> Device | None:
        hashed = token and hash_of(token)
        return next((device for device in self.devices if device.hash == hashed), None)

    def has_token(self, token: str | None) -> bool:
        return self.device(token) is not None

    def with_device(self, new: Device, most: int, spare: Sequence[Device] = ()) -> Self:
        """At the limit the first of `spare` goes. With none it raises Refusal, and signs no device out unasked."""
        if new.hash in self.hashes:
            return replace(self, devices=[new if device.hash == new.hash else device for device in self.devices])
        dropped = spare[: max(0, len(self.devices) + 1 - most)]
        kept = [device for device in self.devices if device not in dropped]
        if len(kept) >= most:
            raise Refusal(
                "too_many_tokens", say("A person may have {most} tokens. Sign another device out first.", most=most)
            )
        return replace(self, devices=[*kept, new])

    def without_devices(self, hashes: Collection[str]) -> Self:
        """A link that one of them made goes too."""
        devices = [device for device in self.devices if device.hash not in hashes]
        link = None if self.link and self.link.device in hashes else self.link
        return replace(self, devices=devices, link=link, repeatable=False)

    def without_lost_devices(self, hashes: Collection[str]) -> Self:
        """Whoever has such a device may also have made the recovery code with it."""
        recovery = None if self.recovery and self.recovery.device in hashes else self.recovery
        return replace(self.without_devices(hashes), recovery=recovery)

    def with_only_token(self, token: str) -> Self:
        makers = [code.device for code in (self.link, self.recovery) if code]
        return self.without_lost_devices({*self.hashes, *makers} - {hash_of(token)})

    def is_recovered_by(self, code: str) -> bool:
        return self.recovery is not None and self.recovery.hash == hash_of(code)

    def after_use_of(self, code: str) -> Self:
        """A link works once, and a recovery code until it is replaced. Raises Refusal for any other code."""
        if self.is_recovered_by(code):
            return self
        if self.link and self.link.hash == hash_of(code) and now_ms() < self.link.created_at + LINK_SECONDS * 1000:
            return replace(self, link=None)
        raise unknown_code()


def signed_out() -> Refusal:
    return Refusal("unknown_token", say("That token is no longer a person's. It was signed out, or they were deleted."))


def unknown_code() -> Refusal:
    return Refusal("unknown_code", say("That code signs nobody in. It is mistyped, used up, too old or replaced."))
