"""A lay follows only the track that it changes, and must leave the board as if all had been followed anew."""

from itertools import pairwise
from random import Random

import pytest

from tests.engine.positions import NAMES
from tests.engine.search.maps import grow
from wight_engine import Game
from wight_engine.board.board import board_with
from wight_engine.board.network import network
from wight_engine.box.companies import HOME_CITY


def links_of(board):
    return {node.name: [(link.via, link.to, link.key) for link in node.links] for node in board.nodes if node}


def edges_along(board, link, start):
    """By hex, from the names of the hexes that it passes."""
    hexes = [start.hex, *[board.island.hexes[name] for name in link.via], link.hex] if link.entered else []
    for here, there in pairwise(hexes):
        for one, other in ((here, there), (there, here)):
            yield one.id, next(edge for edge, beyond in one.neighbours.items() if beyond is other)


@pytest.mark.parametrize("seed", range(4))
def test_a_board_built_tile_by_tile_has_the_links_of_one_built_at_once(seed):
    state, rng, smaller = Game(NAMES[:2], ["two_player_map"] * (seed % 2))._state, Random(seed), bool(seed % 2)
    for name in ("IOW", "C&N", "IWNJ"):
        state.board = state.board.with_token(name, HOME_CITY[name])
    for name in ("IOW", "C&N", "IWNJ") * 25:
        grow(state, rng, name, 1)
        board = state.board
        assert links_of(board) == links_of(board_with(smaller, board.laid()))
    assert len(board.laid()) > 15
    own = network(board, "IOW")
    along = {
        edge for node in map(board.node, own.stops) for link in node.links for edge in edges_along(board, link, node)
    }
    assert along == {
        (hex.id, edge) for hex in board.island.in_order for edge in range(6) if own.track.edges_of(hex) >> edge & 1
    }
