"""The kinds of parameter in a path. Each has the pattern that Flask matches and the schema that documents it."""

from typing import ClassVar

from werkzeug.routing import BaseConverter, IntegerConverter

from wight_engine.types import Json
from wight_schemas.games import MAX_PLAYERS
from wight_service.store.keys import ID_PATTERN


class Converter(BaseConverter):
    schema: ClassVar[Json]


class IdConverter(Converter):
    regex = ID_PATTERN
    schema: ClassVar[Json] = {"type": "string", "pattern": f"^{ID_PATTERN}$"}


class SeatConverter(Converter, IntegerConverter):
    """Werkzeug's own `max` would answer 405 for a larger number, on a path with several methods."""

    regex = f"[0-{MAX_PLAYERS - 1}]"
    schema: ClassVar[Json] = {"type": "integer", "minimum": 0, "maximum": MAX_PLAYERS - 1}


class LanguageConverter(Converter):
    regex = "[A-Za-z0-9-]{2,35}"
    schema: ClassVar[Json] = {"type": "string", "pattern": f"^{regex}$", "examples": ["nl"]}


CONVERTERS: dict[str, type[Converter]] = {"language": LanguageConverter, "id": IdConverter, "seat": SeatConverter}
