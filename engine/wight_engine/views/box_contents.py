"""The components as JSON data, for frontends."""

from collections.abc import Iterable

from wight_engine.board.island import Hex, island
from wight_engine.box import money
from wight_engine.box.companies import CHARTERS, LAYERS, PRIVATES
from wight_engine.box.hexes import UNWALLED_ON_THE_TWO_PLAYER_MAP
from wight_engine.box.tiles import PIER_REVENUE, TILES, Stop, Tile
from wight_engine.box.trains import PHASES, TRAINS
from wight_engine.options import OPTIONS, choose_rules
from wight_engine.types import Components, HexInfo, HouseRulesLike, StopInfo, TileInfo


def box_contents(options: Iterable[str] = (), house_rules: HouseRulesLike | None = None) -> Components:
    """The map, tiles, market, trains and companies of a game with these rules. Raises `InvalidSetup`."""
    rules = choose_rules(options, house_rules=house_rules)
    small, figures = rules.two_player_map, rules.figures
    played = island(small)
    return {
        "starting_cash": {str(players): cash for players, cash in figures.starting_cash.items()},
        "certificate_limit": {str(players): limit for players, limit in figures.certificate_limit.items()},
        "bank": figures.bank,
        "market": {
            "prices": list(money.PRICES),
            "par": list(money.PAR_PRICES),
            "repar": list(money.REPAR_PRICES),
            "first_share_free": sorted(money.FIRST_SHARE_FREE),
        },
        "layers": {
            str(n): {"lowest_par": layer.lowest_par, "highest_par": layer.highest_par} for n, layer in LAYERS.items()
        },
        "trains": {
            t.name: {
                "price": figures.train_price[t.name],
                "count": figures.train_count[t.name],
                "rusted_by": t.rusted_by,
                "phase": t.phase,
            }
            for t in TRAINS.values()
        },
        "phases": {
            str(p.number): {"train_limit": p.train_limit, "colour": p.colour, "operating_rounds": p.operating_rounds}
            for p in PHASES.values()
        },
        "privates": {
            p.id: {
                "name": p.name,
                "value": figures.private_value[p.id],
                "income": figures.private_income[p.id],
                "exchanges_for": p.exchanges_for,
            }
            for p in PRIVATES.values()
        },
        "corporations": {
            c.id: {"name": c.name, "layer": c.layer, "home": c.home, "token_costs": list(c.token_costs)}
            for c in CHARTERS.values()
        },
        "hexes": {hex.id: _hex(hex, small) for hex in played.hexes.values()},
        "tiles": {name: _tile(tile, played.supply[name]) for name, tile in TILES.items()},
        "options": dict(OPTIONS),
    }


def _hex(hex: Hex, two_player_map: bool) -> HexInfo:
    tile = hex.printed.tile
    info: HexInfo = {"colour": tile.colour, "stops": [_stop(stop) for stop in tile.stops], "track": _track(tile)}
    if tile.label:
        info["label"] = tile.label
    if hex.name:
        info["name"] = hex.name
    if hex.walls and not (two_player_map and hex.id in UNWALLED_ON_THE_TWO_PLAYER_MAP):
        info["walls"] = list(hex.walls)
    if hex.terrain:
        info["terrain"], info["cost"] = hex.terrain, hex.cost
    return info


def _tile(tile: Tile, count: int) -> TileInfo:
    info: TileInfo = {
        "count": count,
        "colour": tile.colour,
        "stops": [_stop(stop) for stop in tile.stops],
        "track": _track(tile),
    }
    if tile.label:
        info["label"] = tile.label
    if tile.fixed:
        info["fixed"] = True
    return info


def _track(tile: Tile) -> list[list[str]]:
    return [piece.split("-") for piece in tile.track.split()]


def _stop(stop: Stop) -> StopInfo:
    info: StopInfo = {"kind": stop.kind}
    if stop.kind != "halt":
        info["revenue"] = dict(PIER_REVENUE) if stop.kind == "pier" else stop.revenue
    if stop.slots:
        info["slots"] = stop.slots
    return info
