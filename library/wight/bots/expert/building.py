"""A short list of lays and tokens, rated by what they do for the builder, in pounds of its revenue.

There are too many to show them all to the network, which then weighs their cost and what they do to the others.
"""

from typing import Final

from wight.bots.expert.earnings import runs_of
from wight.bots.expert.imagination import Imagination
from wight.bots.geography import PROMISE
from wight.bots.greedy.track import rated as with_prospects
from wight.types import LayTileCommand, Offer, PlaceTokenCommand
from wight_engine.board.board import Board
from wight_engine.rules.operating import track
from wight_engine.rules.operating.run import bankrupt_corporations
from wight_engine.state import State

LATER: Final = 0.5  # the weight of a run by a bigger train
SUBSIDY: Final = 0.5
PROSPECT: Final = 0.5  # of what `greedy` hopes that a lay will lead to
CITY: Final = 0.3  # of what a tokened city may become
EXIT: Final = 10.0


def lays(state: State, imagination: Imagination, width: int) -> list[tuple[float, LayTileCommand]]:
    """The `width` most promising, with a few at most on each hex, and no two that look the same."""
    tiles = with_prospects(state, track.lays(state))
    prospects = [prospect for prospect, _, _ in tiles]
    before = _income(state, state.board)
    rated: list[tuple[float, LayTileCommand]] = []
    seen: dict[str, list[object]] = {}
    for index in sorted(range(len(tiles)), key=prospects.__getitem__, reverse=True):
        _, where, layout = tiles[index]
        on_hex = seen.setdefault(where.hex.id, [])
        look = (layout.tile, layout.joined)
        if look not in on_hex and len(on_hex) < 2 + width // 5:
            on_hex.append(look)
            lay = where.command(layout)
            rated.append(
                (_income(state, imagination.with_tile(state, lay)) - before + PROSPECT * prospects[index], lay)
            )
            if len(rated) == width:
                break
    return rated


def tokens(state: State, offers: list[Offer], imagination: Imagination) -> list[tuple[float, PlaceTokenCommand]]:
    before = _income(state, state.board)
    rated: list[tuple[float, PlaceTokenCommand]] = []
    for offer in offers:
        if offer["type"] == "place_token":
            board = imagination.with_token(state, offer)
            layout = board.layouts[board.island.hex_of[offer["stop"]].index]
            promise = PROMISE[layout.tile.label or None] + EXIT * (layout.edges.bit_count() - 3)
            rated.append((_income(state, board) - before + CITY * promise, offer))
    return rated


def _income(state: State, board: Board) -> float:
    earnings = runs_of(state, board, state.actor, bankrupt_corporations(state))
    return earnings.revenue + SUBSIDY * earnings.subsidy + LATER * earnings.later
