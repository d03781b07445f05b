"""House rules: the numbers of the components that a game may change."""

from collections.abc import Mapping
from typing import Any

from marshmallow import fields

from wight_engine.house_rules import LIMITS
from wight_schemas.game.fields import GameSchema, WholeNumber, mapping, nested, number


def _figure(kind: str, description: str = "") -> WholeNumber:
    return number(description, *LIMITS[kind], required=False)


class TrainRulesSchema(GameSchema):
    """What house rules change about a type of train."""

    price = _figure("price", "What the depot asks.")
    count = _figure("count", "How many there are. The last type has no limit, and cannot be given one.")


class PrivateRulesSchema(GameSchema):
    """What house rules change about a private company."""

    value = _figure("value", "Its price, and what it counts for at the end.")
    income = _figure("income", "What it pays in each operating round.")


class HouseRulesSchema(GameSchema):
    """Numbers that differ from the printed game, in the shape of the components."""

    starting_cash = mapping(_figure("starting_cash"), "By the number of players.", required=False)
    certificate_limit = mapping(_figure("certificate_limit"), "By the number of players.", required=False)
    bank = _figure("bank", "It must hold the players' starting cash.")
    trains = mapping(nested(TrainRulesSchema), "By type, such as `3+2`.", required=False)
    privates = mapping(nested(PrivateRulesSchema), "By id, such as `BHC`.", required=False)


class AskedHouseRules(fields.Nested):
    """House rules in a request. They are passed on as they came, for the engine to refuse as `bad_house_rules`."""

    def __init__(self) -> None:
        super().__init__(HouseRulesSchema, metadata={"description": "Numbers to change.", "example": {}})

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, *_: Any, **__: Any) -> Any:
        return value
