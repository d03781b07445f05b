"""The names that users give to people, seats, games and lobbies, and the metadata that frontends keep with them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import ValidationError, fields, validate

from wight.types.hosted import Metadata
from wight_engine import MAX_NAME_LENGTH
from wight_engine.wording import say

MAX_TITLE_LENGTH = 80
# No control characters, line separators or overrides of the writing direction.
PRINTABLE = r"^[^\u0000-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]*$"


class Name(fields.String):
    """A name on one line. If it may be null, a blank one is null too."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        name = super()._deserialize(value, attr, data, **kwargs)
        super()._validate(name)
        if not re.fullmatch(PRINTABLE, name):
            raise ValidationError(say("Must have no control characters."))
        # Blank is only spaces and invisible characters, such as the zero-width space.
        if any(unicodedata.category(character) not in ("Zs", "Cf") for character in name):
            return name
        if self.allow_none:
            return None
        raise ValidationError(say("Must not be blank."))

    def _validate(self, value: Any) -> None:
        """The length was checked before a blank name became null."""


def name(description: str, most: int = MAX_NAME_LENGTH, **options: Any) -> Name:
    length = validate.Length(1 if options.get("required") else None, most)
    return Name(validate=length, metadata={"description": description, "pattern": PRINTABLE}, **options)


def title(description: str) -> Name:
    return name(description, MAX_TITLE_LENGTH, allow_none=True)


def any_id(description: str = "A person's id.", **options: Any) -> fields.String:
    checks = [validate.Regexp("^[0-9a-f]{32}$"), validate.Length(max=32)]
    return fields.String(validate=checks, metadata={"description": description}, **options)


def metadata(**options: Any) -> fields.Dict:
    _, about = get_args(Metadata)
    return fields.Dict(metadata={"description": about, "additionalProperties": True}, **options)
