"""A person: a name, and a token for each of their devices. The games' records say which seats they hold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from wight_service.errors import Refusal
from wight_service.model.tokens import hash_of


@dataclass(frozen=True, slots=True)
class Person:
    """`owner` names the API key that made them.

    While they are `repeatable`, the request that made them gives another token if it comes again with its
    Idempotency-Key. Signing out ends that, or a device that kept the key could get back in.
    """

    id: str
    name: str
    owner: str | None
    created_at: int
    hashes: Sequence[str]
    repeatable: bool

    def has_token(self, token: str | None) -> bool:
        return token is not None and hash_of(token) in self.hashes

    def with_token(self, token: str, most: int) -> Self:
        """Raises Refusal at the limit, since dropping the oldest token would sign a device out unasked."""
        if self.has_token(token):
            return self
        if len(self.hashes) >= most:
            raise Refusal("too_many_tokens", f"A person may have {most} tokens. Sign the other devices out first.")
        return replace(self, hashes=[*self.hashes, hash_of(token)])

    def with_only_token(self, token: str) -> Self:
        return replace(self, hashes=[hash_of(token)], repeatable=False)


def signed_out() -> Refusal:
    return Refusal("unknown_token", "That token is no longer a person's. It was signed out, or they were deleted.")
