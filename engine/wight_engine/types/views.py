"""What `Game.view` gives."""

from typing import TypedDict

from wight_engine.types.runs import Earnings, Network
from wight_engine.types.words import Ending, RoundKind, Status, Step, Trigger


class Round(TypedDict):
    kind: RoundKind
    turn: int
    number: int


class ToAct(TypedDict):
    player: str
    corporation: str | None
    step: Step


class PlayerView(TypedDict):
    cash: int
    value: int
    certificates: int
    privates: list[str]
    shares: dict[str, int]
    holding_values: dict[str, int]
    private_value: int


class CorporationView(TypedDict):
    president: str | None
    cash: int
    price: int | None
    sale_price: int | None
    par: int | None
    ipo: int
    market: int
    trains: list[str]
    tokens: list[str]
    status: list[Status]
    revenue: int


class Depot(TypedDict):
    next: str
    left: int | None
    discarded: list[str]


class LaidTile(TypedDict):
    tile: str
    rotation: int


class AuctionView(TypedDict):
    items: list[str]
    bid: int | None
    bidder: str | None
    passed: list[str]


class Consent(TypedDict):
    buyer: str
    seller: str
    train: str
    price: int


class Result(TypedDict):
    reason: Ending
    scores: dict[str, int]
    winners: list[str]


class View(TypedDict):
    round: Round
    phase: int
    to_act: ToAct | None
    priority: str
    players: dict[str, PlayerView]
    corporations: dict[str, CorporationView]
    market_order: list[str]
    open_layer: int
    bank_cash: int
    bank_privates: list[str]
    depot: Depot
    tiles: dict[str, LaidTile]
    tile_supply: dict[str, int]
    building_closed: bool
    southern_railway: bool
    nationalisation: bool
    certificate_limit: int | None
    train_limit: int
    operating_rounds: int
    operating_order: list[str]
    auction: AuctionView | None
    run: Network | None
    earnings: Earnings | None
    consent: Consent | None
    ending: Trigger | None
    result: Result | None
