"""The bots that a request may name: installed ones only, never a file, and with parameters within their bounds."""

from collections.abc import Iterable
from functools import cache

import wight
from wight.bots.parameters import check_bounds, split_name
from wight.bots.registry import bounds_of, descriptions
from wight.types import Deadline
from wight_engine.errors import message_of
from wight_engine.wording import joined, say
from wight_service.errors import Refusal


@cache
def installed() -> dict[str, str]:
    return descriptions()


def require_installed(names: Iterable[str]) -> None:
    for name in names:
        try:
            bot, parameters = split_name(name)
            if bot not in installed():
                raise ValueError(
                    say("There is no bot {bot}. The bots are: {bots}.", bot=repr(bot), bots=joined(installed(), ", "))
                )
            check_bounds(bot, parameters, bounds_of(bot))
            wight.load_bot(name)
        except (ValueError, wight.UnknownBot) as error:
            raise Refusal("unknown_bot", message_of(error)) from None


def require_stand_in(deadline: Deadline | None) -> None:
    if deadline and "bot" in deadline:
        require_installed([deadline["bot"]])
