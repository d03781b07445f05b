"""Why the service refuses a request. Each `code` is one of `wight_schemas.problems.PROBLEMS`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from wight_engine.wording import joined, say

_Missing = Literal[
    "batch", "device", "game", "job", "lobby", "person", "rated result", "seat", "version of this game", "webhook"
]
_Changing = Literal["game", "ladder", "lobby", "person"]

_NO_SUCH: dict[_Missing, str] = {
    "batch": say("There is no such batch."),
    "device": say("There is no such device."),
    "game": say("There is no such game."),
    "job": say("There is no such job."),
    "lobby": say("There is no such lobby."),
    "person": say("There is no such person."),
    "rated result": say("There is no such rated result."),
    "seat": say("There is no such seat."),
    "version of this game": say("There is no such version of this game."),
    "webhook": say("There is no such webhook."),
}
_BUSY: dict[_Changing, str] = {
    "game": say("The game keeps changing. Send the request again."),
    "ladder": say("The ladder keeps changing. Send the request again."),
    "lobby": say("The lobby keeps changing. Send the request again."),
    "person": say("The person keeps changing. Send the request again."),
}


class Problem(Exception):
    """A `code` for programs, a `message` for people, and any `details` that help a client on."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code, self.message, self.details = code, message, details

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come from another process, whatever a subclass takes as its arguments."""
        return Exception.__new__, (type(self), *self.args), self.__dict__


class Refusal(Problem):
    """The request is at fault, and nothing changed."""


class Unavailable(Problem):
    """The service is at fault, and the same request may succeed later."""


class ArchiveAway(Unavailable):
    """`cause` is for the operator alone. Whoever knows a whole id can read the game, so ids are cut short."""

    def __init__(self, cause: str) -> None:
        message = say("The game is in the archive, which does not answer. Send the request again later.")
        super().__init__("archive_unavailable", message, retry_after=5)
        self.cause = re.sub("([0-9a-f]{8})[0-9a-f]{24}", r"\1…", cause)


class Overtaken(Exception):
    """The game changed between reading it and writing to it. Nothing was written."""


@contextmanager
def unless_damaged() -> Iterator[None]:
    """Skips the rest of its block if the game in it turns out to be damaged."""
    try:
        yield
    except Unavailable as error:
        if error.code != "damaged_game":
            raise


def no_such(thing: _Missing) -> Refusal:
    return Refusal("not_found", _NO_SUCH[thing])


def invalid_field(field: str, fault: str) -> Refusal:
    return Refusal("invalid_request", joined([field, fault], ": "), errors={field: [fault]})


def stale(version: int, stamp: str) -> Refusal:
    message = say(
        "The game is at version {version}, stamp {stamp}. Read it again, and decide again.",
        version=version,
        stamp=stamp,
    )
    return Refusal("stale_version", message, version=version, stamp=stamp)


def busy(thing: _Changing = "game") -> Unavailable:
    return Unavailable("game_busy", _BUSY[thing])


def too_new(what: str) -> Unavailable:
    # Translators: {what} is such as "rules revision 3" or "a game of storage format 5".
    return Unavailable("newer_release_needed", say("This process is too old for {what}.", what=what))
