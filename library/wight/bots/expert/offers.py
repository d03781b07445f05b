"""Sales of trains between the corporations of different players."""

from wight_engine.rules.operating import depot
from wight_engine.state import State, TrainRequest


def fair_price(state: State, seller: str, train: str) -> int:
    """What a seller is expected to ask: the printed price for a spare train, and two new ones for an only train."""
    prices = state.rules.figures.train_price
    return prices[train] if len(state.corporations[seller].trains) > 1 else 2 * prices[depot.next_train(state).name]


def is_fair(state: State, request: TrainRequest) -> bool:
    return request.price >= fair_price(state, request.seller, request.train)
