"""Routes, as a command gives them and as the engine prices them."""

from typing import NotRequired, TypedDict

from wight_engine.types.codes import RefusalCode
from wight_engine.types.words import StopKind


class Route(TypedDict):
    train: str
    path: list[str]
    halts: NotRequired[int | None]


class PricedRoute(TypedDict):
    """It is valid wherever a `Route` is."""

    train: str
    path: list[str]
    halts: int
    counted: list[str]
    revenue: int
    subsidy: int


class Earnings(TypedDict):
    revenue: int
    subsidy: int


class PricedRun(Earnings):
    routes: list[PricedRoute]


class BestRun(PricedRun):
    exact: bool


class RunProblem(TypedDict):
    """`route` is the index of the route at fault, or None when it is the run as a whole."""

    code: RefusalCode
    message: str
    route: int | None


class Quote(PricedRun):
    problems: list[RunProblem]


class NetworkStop(TypedDict):
    id: str
    hex: str
    kind: StopKind
    revenue: int
    blocked: bool
    token: bool


NetworkLink = TypedDict("NetworkLink", {"from": str, "to": str, "via": list[str]})


class Network(TypedDict):
    """The trains and track that a corporation may run on."""

    trains: list[str]
    leased: bool
    stops: list[NetworkStop]
    links: list[NetworkLink]
