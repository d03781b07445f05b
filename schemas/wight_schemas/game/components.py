"""What is in the box: the map, the tiles, the market, the trains and the companies."""

from marshmallow import fields

from wight_engine.types import Colour, StopKind, Terrain
from wight_schemas.game.fields import GameSchema, flag, listing, mapping, nested, number, text, word

REVENUE = {
    "description": "What it earns: for the pier, by the phase's colour. A halt has none.",
    "oneOf": [{"type": "integer"}, {"type": "object", "additionalProperties": {"type": "integer"}}],
}


def _point(description: str) -> fields.List[float]:
    return listing(fields.Float(), f"{description}, as x and y in the units of the board's SVG.", 2)


class MarketSchema(GameSchema):
    """The stock market: one row of cells."""

    prices = listing(number(), "Every cell, lowest first.")
    par = listing(number(), "The prices that a corporation may start at.")
    repar = listing(number(), "The prices that a bankrupt corporation may start again at.")
    first_share_free = listing(number(), "The prices at which the first share sold causes no drop.")
    bankruptcy = number("The price at which a corporation goes bankrupt.")
    end = number("The price that ends the game.")
    rows = number("How many rows the cells zigzag over on the printed market.")


class LayerSchema(GameSchema):
    """The par prices of one layer of corporations."""

    lowest_par = number("The lowest.")
    highest_par = number("The highest.")


class TrainSchema(GameSchema):
    """A type of train. An M+N counts M cities, and M+N stops in all."""

    price = number("Its face value.")
    count = number("How many there are; null when there is no end to them.", allow_none=True)
    rusted_by = text("The type whose first purchase removes it.", allow_none=True)
    phase = number("The phase that its first purchase begins.")


class PhaseSchema(GameSchema):
    """What a phase allows."""

    train_limit = number("Trains that a corporation may own.")
    colour = word("The latest colour of tile that may be laid.", Colour)
    operating_rounds = number("Operating rounds after a stock round.")
    notes = listing(text(), "What else happens in this phase, in sentences for players.")


class PrivateSchema(GameSchema):
    """A private company."""

    name = text("Its full name.")
    value = number("Its face value.")
    income = number("What it pays in each operating round.")
    exchanges_for = text("The corporation whose share it may be exchanged for.", allow_none=True)
    notes = listing(text(), "What else it does, in sentences for players.")


class CorporationSchema(GameSchema):
    """A railway corporation."""

    name = text("Its full name.")
    layer = number("When it may be started, from 1 to 4.")
    home = text("The hex of its first token.")
    token_costs = listing(number(), "The price of each of its tokens.")
    colour = text("Its colour, as `#rrggbb`.")
    ink = text("A colour that can be read on it.")


class StopSchema(GameSchema):
    """A stop on a tile or a hex."""

    kind = word("What sort of stop it is.", StopKind)
    revenue = fields.Raw(metadata=REVENUE)
    slots = number("How many tokens a city holds.", required=False)
    at = _point("Where to draw it at rotation 0, from the hex's centre")


class FaceSchema(GameSchema):
    """What tiles and printed hexes both show."""

    colour = word("Upgrades go white, yellow, green, brown.", Colour)
    label = text("A tile goes only on a hex with the same label, or none.", required=False)
    stops = listing(nested(StopSchema), "A stop is named by its hex and its index here.")
    track = listing(listing(text()), "Each piece's two ends: `e2` is edge 2, and `s0` the first stop.")


class HexSchema(FaceSchema):
    """A hex of the map, as printed. Edge 0 is south, and edges count clockwise."""

    centre = _point("Where to draw it")
    name = text("The place.", required=False)
    walls = listing(number("", 0, 5), "The edges that no track may cross.", required=False)
    terrain = word("Why the first tile costs money.", Terrain, required=False)
    cost = number("What the first tile costs.", required=False)


class TileSchema(FaceSchema):
    """A tile, at rotation 0."""

    count = number("How many copies there are.")
    fixed = flag("It may only be laid at rotation 0.", required=False)
    picture = text("An SVG document that shows it.")


class RouteStyleSchema(GameSchema):
    """How one train's route is drawn."""

    colour = text("As `#rrggbb`.")
    dash = text("An SVG `stroke-dasharray`, so that routes differ by more than colour.")


class DrawingSchema(GameSchema):
    """What a frontend needs to draw over the board's SVG."""

    radius = fields.Float(required=True, metadata={"description": "From a hex's centre to a corner."})
    routes = listing(nested(RouteStyleSchema), "A style for each train of a run.")


class ComponentsSchema(GameSchema):
    """Every number of the game, with the changes that the options make to the map and the tiles."""

    starting_cash = mapping(number(), "By the number of players.")
    certificate_limit = mapping(number(), "By the number of players.")
    bank = number("The game ends once the players' cash adds up to more than this.")
    market = nested(MarketSchema, "The stock market.")
    layers = mapping(nested(LayerSchema), "By layer.")
    trains = mapping(nested(TrainSchema), "By type, in the order that the depot sells them.")
    phases = mapping(nested(PhaseSchema), "By phase.")
    privates = mapping(nested(PrivateSchema), "By id.")
    corporations = mapping(nested(CorporationSchema), "By id.")
    hexes = mapping(nested(HexSchema), "By column and row.")
    tiles = mapping(nested(TileSchema), "By name.")
    options = mapping(text(), "What each optional rule does.")
    drawing = nested(DrawingSchema, "Measures and styles of the board.")
