"""How the client reports a refusal, or a server that does not answer."""

from wight.types import Problem


class ApiError(Exception):
    """The server refused a request.

    `code` is stable, for programs, and `message` is for people. `status` is the HTTP status, and `problem` the whole
    answer, which may say more: the current `version` for `stale_version`, the `errors` for `invalid_request`.
    """

    def __init__(self, code: str, message: str, status: int | None = None, problem: Problem | None = None) -> None:
        super().__init__(code, message, status, problem)
        self.code, self.message, self.status = code, message, status
        self.problem: Problem = problem or {}

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"


class Unreachable(ApiError):
    """No answer came. The request may or may not have been carried out."""


class JobFailed(ApiError):
    """A job that was waited for ended without a result."""
