"""The queries of the components and of an export."""

from marshmallow import validate

from wight.files import FORMATS
from wight_engine import OPTIONS
from wight_schemas.common import CommaSeparated, JsonText, QuerySchema
from wight_schemas.game.fields import choice
from wight_schemas.games import PastQuerySchema


class CatalogueQuerySchema(QuerySchema):
    options = CommaSeparated(
        choice("", OPTIONS),
        load_default=list,
        validate=validate.Length(max=2 * len(OPTIONS)),
        metadata={"description": "Optional rules, with commas between them."},
    )
    house_rules = JsonText(metadata={"description": "House rules, as JSON.", "example": '{"bank": 8000}'})


class ExportQuerySchema(PastQuerySchema):
    format = choice("`18xx` needs a game with `site_rules`.", FORMATS, required=False, load_default="wight")
