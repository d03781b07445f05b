"""Imagined moves on the real engine."""

from wight.types import CommandLike, LayTileCommand, PlaceTokenCommand
from wight_engine.board.board import Board
from wight_engine.board.layout import turned
from wight_engine.box.tiles import TILES
from wight_engine.rules import flow
from wight_engine.state import State


class Imagination:
    """Lines of play that build alike get the very same board from it, and so share their route searches."""

    def __init__(self) -> None:
        self._boards: dict[tuple[Board, str, str, int], Board] = {}

    def after(self, state: State, command: CommandLike) -> State:
        """A new state. Raises `IllegalCommand`."""
        after = state.copy()
        flow.carry_out(after, command)
        if command["type"] == "lay_tile":
            after.board = self.with_tile(state, command)
        elif command["type"] == "place_token":
            after.board = self.with_token(state, command)
        return after

    def with_tile(self, state: State, lay: LayTileCommand) -> Board:
        old = state.board
        key = (old, lay["hex"], lay["tile"], lay["rotation"])
        board = self._boards.get(key)
        if board is None:
            layout = turned(TILES[lay["tile"]], lay["rotation"])
            board = self._boards[key] = old.with_tile(old.island.hexes[lay["hex"]], layout)
        return board

    def with_token(self, state: State, token: PlaceTokenCommand) -> Board:
        key = (state.board, token["stop"], state.acting, 0)
        board = self._boards.get(key)
        if board is None:
            board = self._boards[key] = state.board.with_token(state.acting, token["stop"])
        return board
