"""Fields that several parts of the API share."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import orjson
from marshmallow import EXCLUDE, ValidationError, fields, validate

from wight_engine import OPTIONS
from wight_engine.wording import say
from wight_schemas.faults import within
from wight_schemas.game.fields import GameSchema, choice, listing, number, text

MAX_VERSION = 10**9
MAX_BOT_NAME_LENGTH = 64


class WholeMatch(validate.Regexp):
    """Python's `$` would let a line break follow."""

    def __call__(self, value: str) -> str:  # type: ignore[override]
        if not re.fullmatch(str(self.regex.pattern), value):
            raise ValidationError(self.error)
        return value


class QuerySchema(GameSchema):
    """A query string. Unknown parameters are ignored."""

    class Meta:
        unknown = EXCLUDE


class NamesQuerySchema(QuerySchema):
    names = choice(
        "With `display`, texts call the players by their seats' display names. Data keeps the names in `players`.",
        ("players", "display"),
        required=False,
        load_default="players",
    )


class Digits(fields.Integer):
    """An integer in a query string, where Python's `int` would also take `1_0` or ` 1`."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> int:
        if not re.fullmatch(r"-?[0-9]{1,18}", value):
            raise self.make_error("invalid", input=value)
        return int(value)


class Switch(fields.Boolean):
    """`true` or `false` in JSON, where marshmallow would also take 1 and 0."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid", input=value)
        return value


class CommaSeparated(fields.List[str]):
    """A list in a query string, written `a,b`."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> list[Any]:
        return super()._deserialize(value.split(",") if value else [], attr, data, **kwargs)


class JsonText(fields.String):
    """A JSON value in a query string. Left empty, it is null."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        try:
            return orjson.loads(value or "null")
        except orjson.JSONDecodeError:
            raise ValidationError(say("Not JSON.")) from None


class Milliseconds(fields.DateTime):
    """A time in a query string, loaded as it is stored. It is in UTC unless it says otherwise."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        time = super()._deserialize(value, attr, data, **kwargs)
        return round(time.replace(tzinfo=time.tzinfo or UTC).timestamp() * 1000)


class BotName(fields.String):
    """The API knows which bots are installed: it lists them in its document, and refuses others as `unknown_bot`."""


def digits(description: str, least: int = 0, most: int = MAX_VERSION, **options: Any) -> Digits:
    return Digits(validate=within(least, most), metadata={"description": description}, **options)


def flag(description: str) -> fields.Boolean:
    """`true` or `false` in a query string."""
    words: dict[str, Any] = {"truthy": {"true", "True", "1"}, "falsy": {"false", "False", "0"}}
    return fields.Boolean(**words, load_default=False, metadata={"description": description})


def seconds_to_wait() -> fields.Float:
    about = "Hold the request for up to this many seconds, or the service's limit if that is less."
    return fields.Float(validate=within(0, 3600), load_default=0, metadata={"description": about})


def version_number(description: str, **options: Any) -> fields.Integer:
    return number(description, 0, MAX_VERSION, **options)


def version_stamp() -> fields.String:
    return text("If given, it must be that version's stamp.", required=False, validate=validate.Length(1, 64))


def bot_name(description: str = "An installed bot.", **options: Any) -> BotName:
    return BotName(validate=validate.Length(1, MAX_BOT_NAME_LENGTH), metadata={"description": description}, **options)


def advice_switch() -> Switch:
    return Switch(metadata={"description": "False switches advice and reviews off until the game is over."})


def option_list(**options: Any) -> fields.List[Any]:
    return listing(choice("", OPTIONS), "Optional rules.", 2 * len(OPTIONS), **options)


@lru_cache(maxsize=1024)  # every answer about a game repeats when it was made
def timestamp(milliseconds: int) -> str:
    """A stored time as it goes on the wire."""
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"
