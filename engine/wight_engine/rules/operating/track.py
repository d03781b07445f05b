"""Laying track: one tile, or two yellow ones without a city."""

from typing import Final

from wight_engine.board.board import Board
from wight_engine.board.island import ALL_EDGES, Hex
from wight_engine.board.layout import STOP, Layout, fitting, turned, why_not_replace
from wight_engine.board.network import network
from wight_engine.board.reach import Reach
from wight_engine.box.tiles import COLOURS, NEXT_COLOUR, TILES, TILES_PER_TURN, Tile
from wight_engine.errors import CANNOT_PAY, IllegalCommand, Objection, quoted
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.step import StepRules, record_pass
from wight_engine.state import Corporation, State
from wight_engine.types import LayTileCommand, Offer, PassCommand
from wight_engine.wording import say

FINISHED: Final = Objection("wrong_colour", "{hex} is {old_colour}, and takes no further tile.")
TOO_SOON: Final = Objection("wrong_colour", "{hex} is {old_colour}, and cannot be upgraded in phase {phase}.")
SECOND_TILE: Final = Objection("second_tile", "The second tile of a turn must be yellow, and have no city.")
INSOLVENT: Final = Objection("insolvent", "{buyer} is insolvent, and cannot build on {hex}, which costs £{cost}.")
NO_TRAIN: Final = Objection("out_of_reach", "{buyer} has no train, and so cannot upgrade.")
NONE_LEFT: Final = Objection("tile_unavailable", "No copy of tile {tile} is left.")
OFF_THE_MAP: Final = Objection("track_off_map", "That track would cross a wall, leave the map or point at the pier.")
NOT_CONNECTED: Final = Objection(
    "not_connected", "Tile {tile}, turned that way on {hex}, does not join {buyer}'s network."
)
OUT_OF_REACH: Final = Objection(
    "out_of_reach", "Tile {tile} on {hex} adds nothing within reach of {buyer}'s biggest train."
)


def cost_of(state: State, hex: Hex) -> int:
    """Only the first tile on a hex pays for its terrain."""
    return hex.cost if state.board.layouts[hex.index] is hex.printed else 0


def is_minor(tile: Tile) -> bool:
    return tile.colour == "yellow" and not tile.cities


def why_not_build_on(state: State, corporation: Corporation, hex: Hex) -> Objection | None:
    old = state.board.layouts[hex.index].tile
    if old.rank >= state.phase.rank:
        return TOO_SOON if old.colour in NEXT_COLOUR else FINISHED
    if old.rank:
        return SECOND_TILE if state.tiles_laid else None if corporation.trains else NO_TRAIN
    if state.tiles_laid and old.cities:
        return SECOND_TILE
    if hex.cost:
        return INSOLVENT if corporation.insolvent else CANNOT_PAY if hex.cost > corporation.cash else None
    return None


def _reach(state: State, corporation: Corporation) -> Reach:
    return Reach(state.board, corporation.id, corporation.trains[-1], state.rules.no_skip_towns)


class Lays:
    """What may be laid on one hex."""

    def __init__(self, hex: Hex, layouts: list[Layout]) -> None:
        self.hex = hex
        self.layouts = layouts

    def command(self, layout: Layout) -> LayTileCommand:
        command = layout.offer.copy()
        command["hex"] = self.hex.id
        return command


_FIRST_TILES: Final[dict[int, tuple[Layout, ...]]] = {}


def _first_tiles(hex: Hex, joinable: int) -> tuple[Layout, ...]:
    key = (hex.index * (ALL_EDGES + 1) + hex.open_edges) * (ALL_EDGES + 1) + joinable
    layouts = _FIRST_TILES.get(key)
    if layouts is None:
        layouts = _FIRST_TILES[key] = tuple(
            [new for new in fitting(hex.printed, hex.open_edges) if new.edges & joinable]
        )
    return layouts


def lays(state: State) -> list[Lays]:
    """Those that `why_not_lay` allows at a step `track` or `home_tile`.

    For speed it does not call that function, so change the two together.
    """
    board, corporation = state.board, state.actor
    hexes = board.island.in_order if state.step == "track" else [board.island.hexes[corporation.charter.home]]
    own = network(board, corporation.id)
    reach = None
    found = []
    for hex in hexes:
        if not own.touched & hex.bit or why_not_build_on(state, corporation, hex):
            continue
        edges = own.joinable(hex)
        if board.layouts[hex.index].tile.rank:
            reach = reach or _reach(state, corporation)
            fit = reach.upgrades(hex)
        else:
            fit = _first_tiles(hex, edges)
        if fit and (layouts := _in_supply(board, fit, edges)):
            found.append(Lays(hex, layouts))
    return found


def _in_supply(board: Board, layouts: tuple[Layout, ...], edges: int) -> list[Layout]:
    """Those that have track at one of these edges, and of whose tile a copy is left."""
    found = []
    tile, is_left = None, False
    for new in layouts:
        if new.tile is not tile:
            tile, is_left = new.tile, board.supply[new.tile.index] != 0
        if is_left and new.edges & edges:
            found.append(new)
    return found


def lay_offers(state: State) -> list[Offer]:
    return [each.command(layout) for each in lays(state) for layout in each.layouts]


def why_not_lay(state: State, corporation: Corporation, hex: Hex, new: Layout) -> Objection | None:
    old = state.board.layouts[hex.index]
    if objection := why_not_build_on(state, corporation, hex) or why_not_replace(old, new):
        return objection
    if not state.board.supply[new.tile.index]:
        return NONE_LEFT
    if new.edges & ~hex.open_edges:
        return OFF_THE_MAP
    if not new.edges & network(state.board, corporation.id).joinable(hex):
        return NOT_CONNECTED
    return None if not old.tile.rank or _reach(state, corporation).allows(hex, new) else OUT_OF_REACH


def lay(state: State, corporation: Corporation, command: LayTileCommand) -> None:
    hex, tile = state.board.island.hexes.get(command["hex"]), TILES[command["tile"]]
    if hex is None:
        raise IllegalCommand("unknown_name", say("There is no hex {hex} on this map.", hex=quoted(command["hex"])))
    if not 0 <= command["rotation"] < STOP:
        raise IllegalCommand(
            "bad_rotation", say("A rotation is from 0 to 5, not {rotation}.", rotation=command["rotation"])
        )
    new, cost = turned(tile, command["rotation"]), cost_of(state, hex)
    if objection := why_not_lay(state, corporation, hex, new):
        raise objection.refusal(
            buyer=corporation.id, cash=corporation.cash, cost=cost, hex=hex.id,
            thing=say("building on {hex}", hex=hex.id),
            tile=tile.name, colour=COLOURS[tile.colour], phase=state.phase.number,
            old_colour=COLOURS[state.board.layouts[hex.index].tile.colour],
        )  # fmt: skip
    state.board = state.board.with_tile(hex, new)
    pay(state, corporation, BANK, cost, "terrain")
    if log := state.log:
        log.record(
            {
                "type": "tile_laid",
                "corporation": corporation.id,
                "hex": hex.id,
                "tile": tile.name,
                "rotation": new.rotation,
                "cost": cost,
                "payments": log.take_payments(),
            }
        )


def asks(state: State) -> bool:
    if state.building_closed or state.actor.president is None:
        state.step = "token"
        return False
    return True


def offers(state: State) -> list[Offer]:
    legal = lay_offers(state)
    legal.append({"type": "pass"})
    return legal


def lay_tile(state: State, command: LayTileCommand) -> None:
    lay(state, state.actor, command)
    state.tiles_laid += 1
    if state.tiles_laid == TILES_PER_TURN or not is_minor(TILES[command["tile"]]):
        state.step = "token"


def finish(state: State, command: PassCommand) -> None:
    record_pass(state, "track", acted=state.tiles_laid > 0)
    state.step = "token"


TRACK: StepRules = StepRules(say("lay track or pass"), offers, {"lay_tile": lay_tile, "pass": finish})
