"""What a request shows about who sent it."""

import ipaddress
from dataclasses import dataclass, field
from functools import lru_cache


def key_sender(key_name: str | None) -> str | None:
    """The sender of the requests that carry this API key."""
    return f"key {key_name}" if key_name else None


def _without_port(address: str) -> str:
    """Some proxies forward `192.0.2.1:4711` or `[2001:db8::1]:4711`."""
    if address.startswith("["):
        return address[1:].partition("]")[0]
    return address.partition(":")[0] if address.count(":") == 1 else address


@lru_cache(maxsize=4096)
def _address_sender(given: str) -> str:
    try:
        address = ipaddress.ip_address(_without_port(given))
    except ValueError:
        return "unknown address"
    if isinstance(address, ipaddress.IPv6Address):  # one subscriber has a whole /64
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


@dataclass(frozen=True, slots=True)
class Credentials:
    """`key_name` is that of a valid API key, and `person` the id of the person whose valid token `token` is.

    Any other token is unchecked, since only a game's record can check it.
    """

    token: str | None = field(default=None, repr=False)
    key_name: str | None = None
    address: str | None = None
    # A wrong key is refused only by the actions that ask for a key.
    has_unknown_key: bool = False
    person: str | None = None
    # A program or a trusted page on this machine, which calls a service on loopback directly.
    is_local: bool = False

    @property
    def sender(self) -> str:
        """Whose rate limits and idempotency keys apply: the API key's, or else the address's."""
        return key_sender(self.key_name) or _address_sender(self.address or "")
