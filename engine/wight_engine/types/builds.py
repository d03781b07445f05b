"""How the engine was built."""

from typing import Literal, TypedDict


class BuildInfo(TypedDict):
    search: Literal["native", "python"]
    rules: Literal["compiled", "python"]
