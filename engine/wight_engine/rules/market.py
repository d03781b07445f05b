"""The stock market: one row of cells, and the order of the markers on it."""

from typing import Final

from wight_engine.box.money import PRICES
from wight_engine.rules.bankruptcy import go_bankrupt
from wight_engine.rules.ending import trigger_end
from wight_engine.state import Corporation, State

CELL: Final = {price: cell for cell, price in enumerate(PRICES)}


def place_marker(state: State, corporation: Corporation) -> None:
    """Put the marker on the cell of its price, under any that are there."""
    order = [other for other in state.market_order if other != corporation.id]
    above = len(order)
    while above and state.corporations[order[above - 1]].price < corporation.price:
        above -= 1
    order.insert(above, corporation.id)
    state.market_order = tuple(order)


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
