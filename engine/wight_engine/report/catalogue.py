"""The components as JSON data, for frontends."""

from collections.abc import Iterable
from dataclasses import asdict

from wight_engine.board.island import Hex, island
from wight_engine.box import money
from wight_engine.box.companies import CHARTERS, LAYERS, PRIVATES
from wight_engine.box.hexes import UNWALLED_ON_THE_TWO_PLAYER_MAP
from wight_engine.box.tiles import PIER_REVENUE, TILES, Stop, Tile
from wight_engine.box.trains import PHASES, TRAINS
from wight_engine.options import OPTIONS, choose_rules
from wight_engine.types import Json


def components(options: Iterable[str] = ()) -> Json:
    """The map, tiles, market, trains and companies of a game with these options. Raises `InvalidSetup`."""
    small = choose_rules(options).two_player_map
    played = island(small)
    return {
        "starting_cash": {str(players): cash for players, cash in money.STARTING_CASH.items()},
        "certificate_limit": {str(players): limit for players, limit in money.CERTIFICATE_LIMIT.items()},
        "bank": money.BANK_SIZE,
        "market": {
            "prices": list(money.PRICES),
            "par": list(money.PAR_PRICES),
            "repar": list(money.REPAR_PRICES),
            "first_share_free": sorted(money.FIRST_SHARE_FREE),
        },
        "layers": {str(number): asdict(layer) for number, layer in LAYERS.items()},
        "trains": {name: _fields(train, "price", "count", "rusted_by", "phase") for name, train in TRAINS.items()},
        "phases": {str(n): _fields(phase, "train_limit", "colour", "operating_rounds") for n, phase in PHASES.items()},
        "privates": {p.id: _fields(p, "name", "value", "income", "exchanges_for") for p in PRIVATES.values()},
        "corporations": {
            charter.id: _fields(charter, "name", "layer", "home") | {"token_costs": list(charter.token_costs)}
            for charter in CHARTERS.values()
        },
        "hexes": {hex.id: _hex(hex, small) for hex in played.hexes.values()},
        "tiles": {name: {"count": played.supply[name], **_tile(tile)} for name, tile in TILES.items()},
        "options": dict(OPTIONS),
    }


def _fields(component: object, *names: str) -> Json:
    return {name: getattr(component, name) for name in names}


def _those_set(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _hex(hex: Hex, two_player_map: bool) -> Json:
    walls = [] if two_player_map and hex.id in UNWALLED_ON_THE_TWO_PLAYER_MAP else list(hex.walls)
    return _those_set(name=hex.name, walls=walls, terrain=hex.terrain, cost=hex.cost) | _tile(hex.printed.tile)


def _tile(tile: Tile) -> Json:
    return {
        "colour": tile.colour,
        "stops": [_stop(stop) for stop in tile.stops],
        "track": [piece.split("-") for piece in tile.track.split()],
        **_those_set(label=tile.label, fixed=tile.fixed),
    }


def _stop(stop: Stop) -> Json:
    if stop.kind == "halt":
        return {"kind": stop.kind}
    revenue = dict(PIER_REVENUE) if stop.kind == "pier" else stop.revenue
    return {"kind": stop.kind, "revenue": revenue, **_those_set(slots=stop.slots)}
