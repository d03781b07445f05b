"""Routes, as a command gives them and as the engine prices them."""

from wight_engine.commands import LARGEST_NUMBER, LONGEST_PATH
from wight_engine.types import RefusalCode, StopKind
from wight_schemas.game.fields import (
    CommandPartSchema,
    GameSchema,
    Ignored,
    flag,
    identifier,
    listing,
    nested,
    number,
    text,
    word,
)

PATH = "Every stop on the way (`G5-0`) and, between them, every hex crossed on plain track (`H6`)."


class RouteSchema(CommandPartSchema):
    """One train's way. A priced route is a valid route: its figures are ignored."""

    train = identifier("The type of train, such as `3+2`.")
    path = listing(identifier(), PATH, LONGEST_PATH)
    halts = number(
        "How many halts count. By default, as many as the towns leave room for.",
        -LARGEST_NUMBER,
        LARGEST_NUMBER,
        required=False,
    )
    counted = Ignored()
    revenue = Ignored()
    subsidy = Ignored()


class PricedRouteSchema(GameSchema):
    """A route with what it earns."""

    train = text("The type of train.")
    path = listing(text(), PATH)
    halts = number("How many halts count.")
    counted = listing(text(), "The stops that count.")
    revenue = number("What the counted stops earn.")
    subsidy = number("What the counted halts pay the treasury.")


class PricedRunSchema(GameSchema):
    """All of a corporation's routes, with what they earn."""

    revenue = number("The sum to pay out or withhold.")
    subsidy = number("The sum that goes to the treasury either way.")
    routes = listing(nested(PricedRouteSchema), "Valid as they stand in a `run_routes` command.")


class BestRunSchema(PricedRunSchema):
    """The best run that the search found."""

    exact = flag("False only if the search ran out of steps. The run is legal either way.")


class RunProblemSchema(GameSchema):
    """A rule that the routes break."""

    code = word("The code that a command with these routes would be refused with.", RefusalCode)
    message = text("The same, for a player.")
    route = number("The route at fault, counted from 0; null when it is the run as a whole.", allow_none=True)


class QuoteSchema(PricedRunSchema):
    """The price so far of routes that are still being drawn."""

    problems = listing(nested(RunProblemSchema), "Empty when the run is legal.")


class NetworkStopSchema(GameSchema):
    """A stop that a route may visit."""

    id = text("Its hex and index, such as `G5-0`.")
    hex = text("The hex that it lies on.")
    kind = word("What sort of stop it is.", StopKind)
    revenue = number("What it earns when counted.")
    blocked = flag("Other corporations' tokens fill every slot.")
    token = flag("The running corporation has a token here.")


class NetworkLinkSchema(GameSchema):
    """The track between two stops, usable both ways."""

    start = text("The stop at one end.", data_key="from", attribute="from")
    to = text("The stop at the other end.")
    via = listing(text(), "The hexes crossed on plain track, in order.")


class NetworkSchema(GameSchema):
    """What a frontend needs to let a player draw routes."""

    trains = listing(text(), "The trains that may run.")
    leased = flag("The corporation is insolvent, and the one train is leased.")
    stops = listing(nested(NetworkStopSchema), "The stops that routes may visit.")
    links = listing(nested(NetworkLinkSchema), "The track between them, each link once.")
