"""The bots that a request may name: installed ones only, and never a file."""

from collections.abc import Iterable
from functools import cache

import wight
from wight_service.errors import Refusal


@cache
def installed() -> dict[str, str]:
    return wight.installed_bots()


def require_installed(names: Iterable[str]) -> None:
    for name in names:
        if name not in installed():
            raise Refusal("unknown_bot", f"There is no bot {name!r}. The bots are: {', '.join(installed())}.")
