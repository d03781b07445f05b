"""Why the service refuses a request. Each `code` is one of `wight_schemas.problems.PROBLEMS`."""

import re
from typing import Any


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
        message = "The game is in the archive, which does not answer. Send the request again later."
        super().__init__("archive_unavailable", message, retry_after=5)
        self.cause = re.sub("([0-9a-f]{8})[0-9a-f]{24}", r"\1…", cause)


class Overtaken(Exception):
    """The game changed between reading it and writing to it. Nothing was written."""


def no_such(thing: str) -> Refusal:
    return Refusal("not_found", f"There is no such {thing}.")


def stale(version: int, stamp: str) -> Refusal:
    message = f"The game is at version {version}, stamp {stamp}. Read it again, and decide again."
    return Refusal("stale_version", message, version=version, stamp=stamp)


def busy(thing: str = "game") -> Unavailable:
    return Unavailable("game_busy", f"The {thing} keeps changing. Send the request again.")


def too_new(what: str) -> Unavailable:
    return Unavailable("newer_release_needed", f"This process is too old for {what}.")
