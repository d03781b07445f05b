"""The board as SVG, and the components with where to draw them."""

from wight.board.catalogue import components
from wight.board.drawing import board_svg

__all__ = ["board_svg", "components"]
