"""A number for a position, made of all that the rules will still read, and of nothing that they will not."""

from hashlib import blake2b
from typing import Final

from wight_engine.board.board import Board
from wight_engine.board.layout import LAYOUTS, Layout
from wight_engine.state import State

KEY_BYTES: Final = 16


def key(state: State) -> int:
    """A digest, because Python's own hash of a text differs from one process to the next."""
    rules = state.rules
    facts: list[object] = [
        rules.revision, rules.options, rules.figures.changes, _board(state.board),
        state.round, state.turn, state.step, state.acting, state.priority, state.market_order, state.bank_privates,
        state.phase.number, state.trains_sold, [train.name for train in state.discarded],
        state.building_closed, state.nationalisation, state.ending,
    ]  # fmt: skip
    for player in state.players:
        facts.append((player.cash, player.privates))
    for c in state.corporations.values():
        if not c.par and not c.bankrupt:
            facts.append(None)
            continue
        facts.append([
            c.held, c.ipo, c.market, c.president, c.par, c.price, c.cash, [train.name for train in c.trains],
            c.floated, c.operated, c.insolvent, c.bankrupt, c.nationalised, c.paid_out if state.nationalisation else 0,
        ])  # fmt: skip
    if state.round == "auction":
        facts += _auction(state)
    elif state.round == "stock":
        facts += _stock_round(state)
    elif state.acting:
        facts += _operating_round(state)
    return _digest(repr(facts))


def _auction(state: State) -> list[object]:
    auction = state.auction
    if state.step == "choose":
        return [state.seat, auction.items]
    leader = auction.opener if auction.bidder is None else auction.bidder
    return [state.seat, auction.items, auction.bid, leader, sorted(auction.passed)]


def _stock_round(state: State) -> list[object]:
    so_far = state.bought or sorted(state.sold_in_turn) or state.passes
    return [state.seat, so_far, sorted(state.sold_in_round), sorted(state.bankruptcies)]


def _operating_round(state: State) -> list[object]:
    order = state.operating_order
    facts: list[object] = [state.number, state.operating_rounds, order[order.index(state.acting) :]]
    if state.step == "track":
        facts.append(state.tiles_laid)
    elif state.step == "dividend":
        facts.append((state.actor.revenue, state.subsidy))
    elif state.step == "trains" or state.step == "consent":
        last_declined = {(request.seller, request.train): request.price for request in state.declined}
        facts.append((sorted(last_declined.items()), list(state.request or ())))
    return facts


def _board(board: Board) -> int:
    known: int | None = board.known.get("key")
    if known is None:
        tiles = " ".join([_track(board.layouts[hex.index]) for hex in board.island.in_order])
        known = board.known["key"] = _digest(tiles + repr(sorted(board.tokens.items())))
    return known


_TRACKS: Final = [f"{layout.tile.name}{sorted(layout.pieces)}" for layout in LAYOUTS]


def _track(layout: Layout) -> str:
    """The same for two rotations of a symmetrical tile."""
    return _TRACKS[layout.number] if layout.tile.count else ""


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=KEY_BYTES).digest(), "big")
