"""What `components` gives. `wight.components` adds the keys marked ALWAYS_SENT, which the engine leaves out."""

from typing import Annotated, Any, NotRequired, TypedDict

from wight_engine.types.notes import ALWAYS_SENT
from wight_engine.types.words import Colour, StopKind, Terrain


class MarketInfo(TypedDict):
    """The stock market: one row of cells."""

    prices: Annotated[list[int], "Every cell, lowest first."]
    par: Annotated[list[int], "The prices that a corporation may start at."]
    repar: Annotated[list[int], "The prices that a bankrupt corporation may start again at."]
    first_share_free: Annotated[list[int], "The prices at which the first share sold causes no drop."]
    bankruptcy: NotRequired[Annotated[int, "The price at which a corporation goes bankrupt.", ALWAYS_SENT]]
    end: NotRequired[Annotated[int, "The price that ends the game.", ALWAYS_SENT]]
    rows: NotRequired[Annotated[int, "How many rows the cells zigzag over on the printed market.", ALWAYS_SENT]]


class LayerInfo(TypedDict):
    """The par prices of one layer of corporations."""

    lowest_par: Annotated[int, "The lowest."]
    highest_par: Annotated[int, "The highest."]


class TrainInfo(TypedDict):
    """A type of train. An M+N counts M cities, and M+N stops in all."""

    price: Annotated[int, "Its face value."]
    count: Annotated[int | None, "How many there are; null when there is no end to them."]
    rusted_by: Annotated[str | None, "The type whose first purchase removes it."]
    phase: Annotated[int, "The phase that its first purchase begins."]


class SentenceFacts(TypedDict):
    """What a sentence says, for a frontend that words it in its own way."""

    code: Annotated[str, "Which sentence it is. A code keeps its meaning, and more may come."]
    params: Annotated[dict[str, Any], "The values that it was made from, by name."]


NoteFacts = Annotated[list[SentenceFacts], "For each of the `notes`, in the same order.", ALWAYS_SENT]


class PhaseInfo(TypedDict):
    """What a phase allows."""

    train_limit: Annotated[int, "Trains that a corporation may own."]
    colour: Annotated[Colour, "The latest colour of tile that may be laid."]
    operating_rounds: Annotated[int, "Operating rounds after a stock round."]
    notes: NotRequired[Annotated[list[str], "What else happens in this phase, in sentences for players.", ALWAYS_SENT]]
    note_facts: NotRequired[NoteFacts]


class PrivateInfo(TypedDict):
    """A private company."""

    name: Annotated[str, "Its full name."]
    value: Annotated[int, "Its face value."]
    income: Annotated[int, "What it pays in each operating round."]
    exchanges_for: Annotated[str | None, "The corporation whose share it may be exchanged for."]
    notes: NotRequired[Annotated[list[str], "What else it does, in sentences for players.", ALWAYS_SENT]]
    note_facts: NotRequired[NoteFacts]


class CorporationInfo(TypedDict):
    """A railway corporation."""

    name: Annotated[str, "Its full name."]
    layer: Annotated[int, "When it may be started, from 1 to 4."]
    home: Annotated[str, "The hex of its first token."]
    token_costs: Annotated[list[int], "The price of each of its tokens."]
    colour: NotRequired[Annotated[str, "Its colour, as `#rrggbb`.", ALWAYS_SENT]]
    ink: NotRequired[Annotated[str, "A colour that can be read on it.", ALWAYS_SENT]]


class StopInfo(TypedDict):
    """A stop on a tile or a hex."""

    kind: Annotated[StopKind, "What sort of stop it is."]
    revenue: NotRequired[
        Annotated[int | dict[Colour, int], "What it earns: for the pier, by the phase's colour. A halt has none."]
    ]
    slots: NotRequired[Annotated[int, "How many tokens a city holds."]]
    at: NotRequired[
        Annotated[
            list[float],
            "Where to draw it at rotation 0, from the hex's centre, as x and y in the units of the board's SVG.",
            ALWAYS_SENT,
        ]
    ]


class FaceInfo(TypedDict):
    """What tiles and printed hexes both show."""

    colour: Annotated[Colour, "Upgrades go white, yellow, green, brown."]
    stops: Annotated[list[StopInfo], "A stop is named by its hex and its index here."]
    track: Annotated[list[list[str]], "Each piece's two ends: `e2` is edge 2, and `s0` the first stop."]
    label: NotRequired[Annotated[str, "A tile goes only on a hex with the same label, or none."]]


class HexInfo(FaceInfo):
    """A hex of the map, as printed. Edge 0 is south, and edges count clockwise."""

    name: NotRequired[Annotated[str, "The place."]]
    walls: NotRequired[Annotated[list[int], "The edges that no track may cross."]]
    terrain: NotRequired[Annotated[Terrain, "Why the first tile costs money."]]
    cost: NotRequired[Annotated[int, "What the first tile costs."]]
    centre: NotRequired[
        Annotated[list[float], "Where to draw it, as x and y in the units of the board's SVG.", ALWAYS_SENT]
    ]


class TileInfo(FaceInfo):
    """A tile, at rotation 0."""

    count: Annotated[int, "How many copies there are."]
    fixed: NotRequired[Annotated[bool, "It may only be laid at rotation 0."]]
    picture: NotRequired[Annotated[str, "An SVG document that shows it.", ALWAYS_SENT]]


class RouteStyle(TypedDict):
    """How one train's route is drawn."""

    colour: Annotated[str, "As `#rrggbb`."]
    dash: Annotated[str, "An SVG `stroke-dasharray`, so that routes differ by more than colour."]


class DrawingInfo(TypedDict):
    """What a frontend needs to draw over the board's SVG."""

    radius: Annotated[float, "From a hex's centre to a corner."]
    routes: Annotated[list[RouteStyle], "A style for each train of a run."]


class Components(TypedDict):
    starting_cash: Annotated[dict[str, int], "By the number of players."]
    certificate_limit: Annotated[dict[str, int], "By the number of players."]
    bank: Annotated[int, "The game ends once the players' cash adds up to more than this."]
    market: Annotated[MarketInfo, "The stock market."]
    layers: Annotated[dict[str, LayerInfo], "By layer."]
    trains: Annotated[dict[str, TrainInfo], "By type, in the order that the depot sells them."]
    phases: Annotated[dict[str, PhaseInfo], "By phase."]
    privates: Annotated[dict[str, PrivateInfo], "By id."]
    corporations: Annotated[dict[str, CorporationInfo], "By id."]
    hexes: Annotated[dict[str, HexInfo], "By column and row."]
    tiles: Annotated[dict[str, TileInfo], "By name."]
    options: Annotated[dict[str, str], "What each optional rule does."]
    drawing: NotRequired[Annotated[DrawingInfo, "Measures and styles of the board.", ALWAYS_SENT]]
