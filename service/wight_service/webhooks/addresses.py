"""Where a webhook may go: to public addresses, and to the networks that the operator allows."""

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], Sequence[str]]

# Python's `is_global` differs between its releases, so what matters most is also listed here.
NOT_PUBLIC = tuple(
    map(
        ip_network,
        (
            "192.0.0.0/24",  # protocol assignments
            "192.88.99.0/24",  # relays of 6to4
            "168.63.129.16/32",  # a cloud's own service, at an address that looks public
            "2001::/23",  # protocol assignments, and Teredo, which holds IPv4 addresses
            "2002::/16",  # 6to4, likewise
            "3fff::/20",  # documentation
        ),
    )
)
GLOBAL_UNICAST, NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
ISATAP = (b"\x00\x00\x5e\xfe", b"\x02\x00\x5e\xfe")


def is_permitted(address: Address, allowed: Sequence[str]) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return _is_public(address) or any(address in ip_network(network) for network in allowed)


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        embedded = IPv4Address(address.packed[12:])
        if address in NAT64:  # how a network without IPv4 reaches it
            return _is_public(embedded)
        if address not in GLOBAL_UNICAST or (address.packed[8:12] in ISATAP and not _is_public(embedded)):
            return False
    return address.is_global and not address.is_multicast and not any(address in each for each in NOT_PUBLIC)


def is_plainly_forbidden(host: str, allowed: Sequence[str]) -> bool:
    """What can be said without a resolver, which might keep a request waiting. Each delivery checks in full."""
    spelt_out: list[Address] = []
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        spelt_out = [ip_address("127.0.0.1"), ip_address("::1")]
    with suppress(ValueError, OSError):  # inet_aton also knows 127.1 and 0x7f000001
        spelt_out = [ip_address(host if ":" in host else socket.inet_aton(host.rstrip(".")))]
    return bool(spelt_out) and not any(is_permitted(each, allowed) for each in spelt_out)


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def permitted_addresses(host: str, allowed: Sequence[str], resolver: Resolver) -> list[str]:
    """Connect to one of these and never to the name, which may resolve anew. Raises OSError."""
    return [each for each in dict.fromkeys(resolver(host)) if is_permitted(ip_address(each), allowed)]
