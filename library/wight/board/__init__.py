"""The board as SVG or PNG, and the components with where to draw them."""

from wight.board.catalogue import components
from wight.board.drawing import board_png, board_svg

__all__ = ["board_png", "board_svg", "components"]
