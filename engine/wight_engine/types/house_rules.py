"""House rules: the part of `Components` that a game may change."""

from typing import TypedDict


class TrainRules(TypedDict, total=False):
    price: int
    count: int


class PrivateRules(TypedDict, total=False):
    value: int
    income: int


class HouseRules(TypedDict, total=False):
    """`starting_cash` and `certificate_limit` are by the number of players, as text."""

    starting_cash: dict[str, int]
    certificate_limit: dict[str, int]
    bank: int
    trains: dict[str, TrainRules]
    privates: dict[str, PrivateRules]
