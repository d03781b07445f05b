"""The limits on what a frontend keeps with a game or a seat."""

import orjson

from wight_engine.types import Json
from wight_engine.wording import say
from wight_service.errors import invalid_field
from wight_service.settings import Settings

MAX_DEPTH = 8


def checked(settings: Settings, metadata: Json | None) -> Json:
    """What to store. Raises Refusal."""
    level: list[object] = [metadata]
    for _ in range(MAX_DEPTH):
        level = [inner for outer in level for inner in _inside(outer)]
    if any(isinstance(each, dict | list) for each in level):
        raise invalid_field("metadata", say("Must be nested {most} deep at most.", most=MAX_DEPTH))
    if len(orjson.dumps(metadata or {})) > settings.max_metadata_bytes:
        raise invalid_field(
            "metadata", say("Must have {most:,} bytes at most, as compact JSON.", most=settings.max_metadata_bytes)
        )
    return metadata or {}


def _inside(value: object) -> list[object]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
