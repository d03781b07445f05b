"""The measures that come with wight. Each has the same keys in every game, so that results make a table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from wight.types import Event, Json
from wight_engine import Game

Events = Sequence[Event]


def auction(game: Game, events: Events) -> Json:
    """By item: the `seat` that took it, its `bid` for the choice, the `price` of the item, and its `order`, from 1."""
    taken: Json = {}
    bid = 0
    for event in events:
        if event["type"] == "round_ended":
            break
        if event["type"] == "auction_won":
            bid = event["amount"]
        elif event["type"] == "private_bought" or event["type"] == "corporation_started":
            item = event["private"] if event["type"] == "private_bought" else event["corporation"]
            seat, price = game.players.index(event["player"]), sum(paid["amount"] for paid in event["payments"])
            taken[item] = {"seat": seat, "bid": bid, "price": price, "order": len(taken) + 1}
    return dict(sorted(taken.items()))


def corporations(game: Game, events: Events) -> Json:
    """By corporation: the seat of its first `founder`, that `par` and `turn`, and its final `price`."""
    started: Json = {}
    for turn, event in _with_turns(events):
        if event["type"] == "corporation_started":
            founding = {"founder": game.players.index(event["player"]), "par": event["price"], "turn": turn}
            started.setdefault(event["corporation"], founding)
    never = dict.fromkeys(("founder", "par", "turn"))
    return {each: started.get(each, never) | {"price": game.price(each)} for each in game.components()["corporations"]}


def trains(game: Game, events: Events) -> Json:
    """By kind of train: how many were bought `new`, and how many `used`, from a corporation or the discards."""
    bought = Counter(
        (event["train"], event["seller"] is None and not event["discarded"])
        for event in events
        if event["type"] == "train_bought"
    )
    return {kind: {"new": bought[kind, True], "used": bought[kind, False]} for kind in game.components()["trains"]}


def phases(game: Game, events: Events) -> Json:
    """By phase after the first: the turn in which it began."""
    began = {str(event["phase"]): turn for turn, event in _with_turns(events) if event["type"] == "phase_started"}
    _, *later = game.components()["phases"]
    return {phase: began.get(phase) for phase in later}


def bankruptcies(game: Game, events: Events) -> Json:
    """By corporation: how often it went bankrupt."""
    failed = Counter(event["corporation"] for event in events if event["type"] == "corporation_bankrupted")
    return {each: failed[each] for each in game.components()["corporations"]}


def _with_turns(events: Events) -> Iterator[tuple[int, Event]]:
    turn = 1
    for event in events:
        if event["type"] == "round_started":
            turn = event["turn"]
        yield turn, event


BUILT_IN: dict[str, Callable[[Game, Events], Json]] = {
    measure.__name__: measure for measure in (auction, corporations, trains, phases, bankruptcies)
}
