"""Routes, as a command gives them and as the engine prices them."""

from typing import Annotated, Any, NotRequired, TypedDict

from wight_engine.types.codes import RefusalCode
from wight_engine.types.words import StopKind

RoutePath = Annotated[
    list[str], "Each stop on the way (`G5-0`) and, between them, each hex crossed on plain track (`H6`)."
]


class Route(TypedDict):
    """One train's way. A priced route is a valid route: its figures are ignored."""

    train: Annotated[str, "The type of train, such as `3+2`."]
    path: RoutePath
    halts: NotRequired[Annotated[int | None, "How many halts count. By default, as many as the towns leave room for."]]


class PricedRoute(TypedDict):
    """A route with what it earns. It is valid wherever a `Route` is."""

    train: Annotated[str, "The type of train."]
    path: RoutePath
    halts: Annotated[int, "How many halts count."]
    counted: Annotated[list[str], "The stops that count."]
    revenue: Annotated[int, "What the counted stops earn."]
    subsidy: Annotated[int, "What the counted halts pay the treasury."]


class Earnings(TypedDict):
    """What the run just made has earned."""

    revenue: Annotated[int, "The sum to pay out or withhold."]
    subsidy: Annotated[int, "The sum that goes to the treasury either way."]


class PricedRun(Earnings):
    routes: Annotated[list[PricedRoute], "Valid as they stand in a `run_routes` command."]


class BestRun(PricedRun):
    """The best run that the search found."""

    exact: Annotated[bool, "False only if the search ran out of steps. The run is legal either way."]


class RunProblem(TypedDict):
    """A rule that the routes break."""

    code: Annotated[RefusalCode, "The code that a command with these routes would be refused with."]
    message: Annotated[str, "The same, for a player."]
    params: Annotated[dict[str, Any], "The values that `message` was made from, by name."]
    route: Annotated[int | None, "The route at fault, counted from 0; null when it is the run as a whole."]


class Quote(PricedRun):
    """The price so far of routes that are still being drawn."""

    problems: Annotated[list[RunProblem], "Empty when the run is legal."]


class NetworkStop(TypedDict):
    """A stop that a route may visit."""

    id: Annotated[str, "Its hex and index, such as `G5-0`."]
    hex: Annotated[str, "The hex that it lies on."]
    kind: Annotated[StopKind, "What sort of stop it is."]
    revenue: Annotated[int, "What it earns when counted."]
    blocked: Annotated[bool, "Other corporations' tokens fill every slot."]
    token: Annotated[bool, "The running corporation has a token here."]


# `from` is a keyword, so a class body cannot declare it.
_Start = TypedDict("_Start", {"from": Annotated[str, "The stop at one end."]})


class NetworkLink(_Start):
    """The track between two stops, usable both ways."""

    to: Annotated[str, "The stop at the other end."]
    via: Annotated[list[str], "The hexes crossed on plain track, in order."]


class Network(TypedDict):
    """The trains and track that a corporation may run on: what a frontend needs to let a player draw routes."""

    trains: Annotated[list[str], "The trains that may run."]
    leased: Annotated[bool, "The corporation is insolvent, and the one train is leased."]
    stops: Annotated[list[NetworkStop], "The stops that routes may visit."]
    links: Annotated[list[NetworkLink], "The track between them, each link once."]
