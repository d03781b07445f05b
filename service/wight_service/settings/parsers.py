"""How the text of an environment variable becomes a setting.

Each parser raises ValueError with the rest of a sentence that starts with the variable's name.
"""

import ipaddress
import re
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from wight_service.settings.redis_address import RedisAddress

MIN_SECRET_LENGTH = 16
TRUTHS = {"1": True, "true": True, "yes": True, "on": True, "0": False, "false": False, "no": False, "off": False}


def whole_number(least: int, most: int = 10**12) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,13}", text) or not least <= int(text) <= most:
            raise ValueError(f"must be a whole number from {least:,} to {most:,}, not {text!r}")
        return int(text)

    return parse


def auto_or(parse_number: Callable[[str], int]) -> Callable[[str], int | Literal["auto"]]:
    def parse(text: str) -> int | Literal["auto"]:
        try:
            return "auto" if text.lower() == "auto" else parse_number(text)
        except ValueError as error:
            raise ValueError(str(error).replace("must be", "must be auto or", 1)) from None

    return parse


def one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"must be one of {', '.join(choices)}, not {text!r}")
        return text.lower()

    return parse


def switch(text: str) -> bool:
    if text.lower() not in TRUTHS:
        raise ValueError(f"must be true or false, not {text!r}")
    return TRUTHS[text.lower()]


def redis_url(text: str) -> str:
    for name, path in (RedisAddress.parse(text).tls or {}).items():
        if not Path(path).is_file():
            raise ValueError(f"gives {name} as {path!r}, which is not a file")
    return text


def api_keys(text: str) -> tuple[tuple[str, str], ...]:
    """`name:secret` pairs. A name may come twice, which is how its secret is rotated."""
    owners: dict[str, str] = {}
    for place, pair in enumerate(_items(text), 1):
        name, _, secret = pair.partition(":")
        if not re.fullmatch(r"[\w.-]{1,64}", name, re.ASCII) or not secret:
            raise ValueError(
                f"must be name:secret pairs, with names of letters, digits, . _ and -; pair {place} is not"
            )
        if not re.fullmatch(rf"[!-~]{{{MIN_SECRET_LENGTH},}}", secret):
            raise ValueError(f"needs secrets of {MIN_SECRET_LENGTH} or more visible ASCII characters; see pair {place}")
        if owners.setdefault(secret, name) != name:
            raise ValueError(f"gives {owners[secret]} and {name} the same secret")
    if not owners:
        raise ValueError("holds no name:secret pair")
    return tuple((name, secret) for secret, name in owners.items())


def origins(text: str) -> tuple[str, ...]:
    found = tuple(origin.rstrip("/") for origin in _items(text))
    for origin in found:
        if origin != "*" and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?", origin):
            raise ValueError(f"must be * or origins such as https://example.org, not {origin!r}")
    return found


def public_url(text: str) -> str:
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?(/[\w./~%-]*)?", text, re.ASCII):
        raise ValueError(f"must be an address such as https://example.org, not {text!r}")
    return text.rstrip("/")


def networks(text: str) -> tuple[str, ...]:
    try:
        return tuple(str(ipaddress.ip_network(item)) for item in _items(text))
    except ValueError as error:
        raise ValueError(f"must be networks such as 10.0.0.0/8 or 127.0.0.1/32, but {error}") from None


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()
