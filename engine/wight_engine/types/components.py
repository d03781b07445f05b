"""What `components` gives. The keys marked "drawn" are added by `wight.components`; the engine leaves them out."""

from typing import NotRequired, TypedDict

from wight_engine.types.words import Colour, StopKind, Terrain


class MarketInfo(TypedDict):
    prices: list[int]
    par: list[int]
    repar: list[int]
    first_share_free: list[int]
    bankruptcy: NotRequired[int]  # drawn
    end: NotRequired[int]  # drawn
    rows: NotRequired[int]  # drawn


class LayerInfo(TypedDict):
    lowest_par: int
    highest_par: int


class TrainInfo(TypedDict):
    price: int
    count: int | None
    rusted_by: str | None
    phase: int


class PhaseInfo(TypedDict):
    train_limit: int
    colour: Colour
    operating_rounds: int
    notes: NotRequired[list[str]]  # drawn


class PrivateInfo(TypedDict):
    name: str
    value: int
    income: int
    exchanges_for: str | None
    notes: NotRequired[list[str]]  # drawn


class CorporationInfo(TypedDict):
    name: str
    layer: int
    home: str
    token_costs: list[int]
    colour: NotRequired[str]  # drawn
    ink: NotRequired[str]  # drawn


class StopInfo(TypedDict):
    """A halt has no `revenue`, and the pier has one for each colour of phase."""

    kind: StopKind
    revenue: NotRequired[int | dict[Colour, int]]
    slots: NotRequired[int]
    at: NotRequired[list[float]]  # drawn


class FaceInfo(TypedDict):
    """What tiles and printed hexes both show."""

    colour: Colour
    stops: list[StopInfo]
    track: list[list[str]]
    label: NotRequired[str]


class HexInfo(FaceInfo):
    name: NotRequired[str]
    walls: NotRequired[list[int]]
    terrain: NotRequired[Terrain]
    cost: NotRequired[int]
    centre: NotRequired[list[float]]  # drawn


class TileInfo(FaceInfo):
    count: int
    fixed: NotRequired[bool]
    picture: NotRequired[str]  # drawn


class RouteStyle(TypedDict):
    colour: str
    dash: str


class DrawingInfo(TypedDict):
    radius: float
    routes: list[RouteStyle]


class Components(TypedDict):
    starting_cash: dict[str, int]
    certificate_limit: dict[str, int]
    bank: int
    market: MarketInfo
    layers: dict[str, LayerInfo]
    trains: dict[str, TrainInfo]
    phases: dict[str, PhaseInfo]
    privates: dict[str, PrivateInfo]
    corporations: dict[str, CorporationInfo]
    hexes: dict[str, HexInfo]
    tiles: dict[str, TileInfo]
    options: dict[str, str]
    drawing: NotRequired[DrawingInfo]  # drawn
