"""Why a move that a player may look for is not offered. It is tried on a copy, so no rule is written here."""

from collections.abc import Callable, Iterator

from wight_engine.board.layout import fitting
from wight_engine.board.network import network
from wight_engine.box.companies import PRIVATES
from wight_engine.errors import IllegalCommand
from wight_engine.rules import auction, flow
from wight_engine.rules.operating import depot, train_sales
from wight_engine.rules.stock.starting import par_prices
from wight_engine.state import Corporation, Stage, State
from wight_engine.types import Command, Explanation, Offer
from wight_engine.wording import params_of


def missing_moves(state: State) -> Iterator[Explanation]:
    if (likely := _LIKELY.get(state.step)) is None:
        return
    legal, trial = flow.STEPS[state.step].offers(state), state.copy()
    for command in likely(state, legal):
        if command in legal:
            continue
        try:
            flow.play(trial, command)
        except IllegalCommand as refusal:
            about = command.get("corporation") or state.acting
            yield {
                "code": refusal.code,
                "text": refusal.message,
                "params": params_of(refusal.message),
                "corporation": str(about) if about else None,
                "refused": command,
            }
        else:
            trial = state.copy()


def _bids(state: State, legal: list[Offer]) -> Iterator[Command]:
    if not any(offer["type"] == "bid" for offer in legal):
        yield {"type": "bid", "amount": auction.bid_range(state)[0]}


def _items(state: State, legal: list[Offer]) -> Iterator[Command]:
    for item in state.auction.items:
        yield {"type": "buy_private", "private": item} if item in PRIVATES else _start(state.corporations[item])


def _trades(state: State, legal: list[Offer]) -> Iterator[Command]:
    player = state.players[state.seat]
    yield {"type": "pass"}
    for name, corporation in state.corporations.items():
        if not corporation.par:
            yield _start(corporation)
            continue
        yield {"type": "buy_share", "corporation": name, "source": "ipo"}
        if corporation.market:
            yield {"type": "buy_share", "corporation": name, "source": "market"}
        if corporation.held[player.seat]:
            yield {"type": "sell_shares", "corporation": name, "count": 1}
    for private in player.privates:
        yield {"type": "sell_private", "private": private}
        if PRIVATES[private].exchanges_for:
            yield {"type": "exchange_private", "private": private}
    for private in state.bank_privates:
        yield {"type": "buy_private", "private": private}


def _start(corporation: Corporation) -> Command:
    return {"type": "par", "corporation": corporation.id, "price": par_prices(corporation)[0]}


def _lays(state: State, legal: list[Offer]) -> Iterator[Command]:
    """One tile for each hex at the network that could still take one, but is not offered."""
    board, offered = state.board, {offer["hex"] for offer in legal if offer["type"] == "lay_tile"}
    reached = network(board, state.acting)
    for hex in board.island.hexes.values():
        edges = reached.joinable(hex)
        if edges and hex.id not in offered:
            layouts = [new for new in fitting(board.layouts[hex.index], hex.open_edges) if new.edges & edges]
            if new := max(layouts, key=lambda new: board.supply[new.tile.index] > 0, default=None):
                yield {"type": "lay_tile", "hex": hex.id, "tile": new.tile.name, "rotation": new.rotation}


def _tokens(state: State, legal: list[Offer]) -> Iterator[Command]:
    board = state.board
    for stop in sorted(network(board, state.acting).stops.difference(board.tokens_of(state.acting))):
        if board.node(stop).stop.slots:
            yield {"type": "place_token", "stop": stop}


def _purchases(state: State, legal: list[Offer]) -> Iterator[Command]:
    yield {"type": "pass"}
    for train in depot.for_sale(state):
        yield {"type": "buy_train", "train": train.name}
    offered = {(offer.get("seller"), offer.get("train")) for offer in legal}
    for name, seller in state.corporations.items():
        for train in depot.types_of(seller.trains):
            if name != state.acting and (name, train.name) not in offered:
                price = train_sales.lowest_price(state, seller, train)
                yield {"type": "buy_train", "train": train.name, "seller": name, "price": price}


_LIKELY: dict[Stage, Callable[[State, list[Offer]], Iterator[Command]]] = {
    "bid": _bids,
    "choose": _items,
    "trade": _trades,
    "home_tile": lambda state, legal: iter([{"type": "pass"}]),
    "track": _lays,
    "token": _tokens,
    "trains": _purchases,
}
