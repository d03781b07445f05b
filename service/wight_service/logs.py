"""Logs: one JSON object a line, carrying the request's id and never a secret."""

import copy
import logging
import re
import sys
from collections.abc import Iterable
from contextvars import ContextVar
from datetime import UTC, datetime

import orjson

from wight_service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

HIDDEN = "[hidden]"
SECRET_AFTER = (
    r"(?i)(\bbearer\s+|x-api-key['\"]?[:=,]\s*['\"]?|(?:password|token|secret|key)=)[^\s'\"&,;]+",
    r"(://[^\s:/@]*:)[^\s/]+(?=@)",
    r"(wt_)[\w-]{16,}",  # a token, wherever a client may have put it
)
CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")
# What a record has when nothing was passed as `extra`; Celery adds `data`, which repeats the task's arguments.
STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "data"}
# An error may quote a command. Its arguments can hold a password, and whoever knows a whole id can read the game.
QUOTED = re.compile(r"(?s)(?<=with args beginning with: ).*|(?<=\b[0-9a-f]{8})[0-9a-f]{24}\b")


def describe(error: BaseException) -> str:
    """An error's kind and its message. The `repr` of redis-py's errors has no message."""
    return f"{type(error).__name__}: {QUOTED.sub(HIDDEN, str(error))}".removesuffix(": ")


class _Described:
    """Stands for an error among a record's arguments, so that `%r` describes it."""

    def __init__(self, error: BaseException) -> None:
        self._error = error

    def __repr__(self) -> str:
        return describe(self._error)


def _message(record: logging.LogRecord) -> str:
    if isinstance(record.args, tuple) and any(isinstance(each, BaseException) for each in record.args):
        arguments = tuple(_Described(each) if isinstance(each, BaseException) else each for each in record.args)
        record = copy.copy(record)
        record.args = arguments
    return record.getMessage()


class LineFormatter(logging.Formatter):
    """Writes a record, with whatever was passed as `extra`, as JSON or as text for a terminal."""

    def __init__(self, as_json: bool, secrets: Iterable[str] = ()) -> None:
        super().__init__()
        self._as_json = as_json
        self._secrets = sorted(secrets, key=len, reverse=True)
        self._patterns = [re.compile(pattern) for pattern in SECRET_AFTER]

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self._clean(_message(record)),
        }
        extra = {name: self._clean(value) for name, value in vars(record).items() if name not in STANDARD}
        if current := request_id.get():
            extra.setdefault("request_id", self._clean(current))
        trace = self._clean(self.formatException(record.exc_info)) if record.exc_info else None
        if self._as_json:
            return orjson.dumps(line | extra | ({"exception": trace} if trace else {})).decode()
        words = [*map(str, line.values()), *(f"{name}={value}" for name, value in extra.items())]
        lines = [" ".join(words), *(f"  {each}" for each in str(trace or "").splitlines())]
        return "\n".join(CONTROL.sub(lambda found: repr(found[0])[1:-1], each) for each in lines)

    def _clean(self, value: object) -> object:
        if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**63):
            return value
        text = str(value).encode(errors="backslashreplace").decode()
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        for pattern in self._patterns:
            text = pattern.sub(rf"\1{HIDDEN}", text)
        return text


def configure(settings: Settings) -> None:
    """Sends all of this process's logs and warnings to stderr."""
    secrets = [secret for _, secret in settings.api_keys]
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(LineFormatter(settings.log_format == "json", secrets))
    logging.basicConfig(handlers=[handler], level=settings.log_level.upper(), force=True)
    logging.captureWarnings(True)
    if settings.log_level != "debug":
        # Two lines for each fold would drown all else.
        for chatty in ("celery.app.trace", "celery.worker.strategy"):
            logging.getLogger(chatty).setLevel(max(logging.WARNING, logging.root.level))
