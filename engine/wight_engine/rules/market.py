"""The stock market: one row of cells, and the order of the markers on it."""

from typing import Final

from wight_engine.box.money import PRICES
from wight_engine.rules.bankruptcy import go_bankrupt
from wight_engine.rules.ending import trigger_end
from wight_engine.state import Corporation, State

CELL: Final = {price: cell for cell, price in enumerate(PRICES)}


def place_marker(state: State, corporation: Corporation) -> None:
    """Put the marker on the cell of its price, under any that are there."""
    name, order = corporation.id, state.market_order
    above, was_at = len(order), -1
    while above:
        if order[above - 1] == name:
            was_at = above - 1
        elif state.corporations[order[above - 1]].price >= corporation.price:
            break
        above -= 1
    if was_at != above:
        others = [other for other in order if other != name]
        others.insert(above if was_at >= 0 else above - len(order) + len(others), name)
        state.market_order = tuple(others)


def move_price(state: State, corporation: Corporation, cells: int) -> None:
    """A move stops at either end of the row: at bankruptcy, or at the price that ends the game."""
    old = corporation.price
    new = PRICES[max(0, min(CELL[old] + cells, len(PRICES) - 1))]
    if new == old:
        return
    corporation.price = new
    place_marker(state, corporation)
    if log := state.log:
        log.record({"type": "price_moved", "corporation": corporation.id, "from": old, "to": new})
    if new == PRICES[0]:
        go_bankrupt(state, corporation)
    elif new == PRICES[-1]:
        trigger_end(state, "stock_market", corporation.id)
