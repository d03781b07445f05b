"""marshmallow's own sentences, as templates of the catalogues. Their English stays the same."""

from marshmallow import Schema, fields, validate

from wight_engine.wording import template

TEMPLATES = (
    template("Missing data for required field."),
    template("Field may not be null."),
    template("Unknown field."),
    template("Invalid value."),
    template("Invalid type."),
    template("Invalid input type."),
    template("Not a valid string."),
    template("Not a valid number."),
    template("Number too large."),
    template("Not a valid integer."),
    template("Special numeric values (nan or infinity) are not permitted."),
    template("Not a valid boolean."),
    template("Not a valid list."),
    template("Not a valid mapping type."),
    # Translators: {obj_type} is the technical name "datetime".
    template("Not a valid {obj_type}."),
    template("Shorter than minimum length {min}."),
    template("Longer than maximum length {max}."),
    template("Length must be between {min} and {max}."),
    template("Must be one of: {choices}."),
    template("Must be equal to {other}."),
    template("String does not match expected pattern."),
)
_BOUNDS = {
    (True, False): template("Must be greater than or equal to {min}."),
    (False, True): template("Must be less than or equal to {max}."),
    (True, True): template("Must be greater than or equal to {min} and less than or equal to {max}."),
}


def within(least: int | None, most: int | None) -> validate.Range:
    """marshmallow would glue its sentence together."""
    return validate.Range(least, most, error=_BOUNDS.get((least is not None, most is not None)))


def adopt_templates() -> None:
    """A field copies its class's messages, so this comes before any schema is declared."""
    ours = {str(each): each for each in TEMPLATES}
    kinds = [kind for kind in vars(fields).values() if isinstance(kind, type)]
    for messages in (Schema._default_error_messages, *(vars(kind).get("default_error_messages", {}) for kind in kinds)):
        messages.update({key: ours[text] for key, text in messages.items() if text in ours})
    for validator in (validate.Equal, validate.Length, validate.OneOf, validate.Regexp):
        for name, text in list(vars(validator).items()):
            if isinstance(text, str) and text in ours:
                setattr(validator, name, ours[text])
