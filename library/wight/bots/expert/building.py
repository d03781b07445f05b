"""Track and tokens, ranked by what they do to the runs of every corporation that the player has a stake in."""

from dataclasses import dataclass
from random import Random
from typing import Final

from wight.bots.bot import passing
from wight.bots.expert.sketch.earnings import RUN_STEPS, on_own_trains
from wight.bots.expert.sketch.fleet import LARGEST, TRAIN_OF_SIZE
from wight.bots.geography import PROMISE
from wight.bots.greedy import track
from wight.types import CommandLike
from wight_engine import Game
from wight_engine.board.network import network
from wight_engine.box.companies import SHARES
from wight_engine.queries import state_of
from wight_engine.rules import flow
from wight_engine.rules.operating import depot
from wight_engine.rules.operating.run import terms_of
from wight_engine.rules.operating.tokens import next_token_cost
from wight_engine.search.best_run import best_run
from wight_engine.state import Corporation, State


@dataclass
class Taste:
    later: float = 0.5
    ahead: float = 2.0
    promise: float = 0.5
    subsidy: float = 0.5
    rivalry: float = 1.0
    own: float = 0.2
    cost: float = 0.1
    token_cost: float = 0.15
    token_city: float = 0.3
    spoil: float = 0.3
    per_hex: float = 3.0
    second: float = 0.0
    stops: float = 0.0


TASTE: Final = Taste()


def lays(game: Game, rng: Random, width: int, taste: Taste) -> list[tuple[float, CommandLike]]:
    state = state_of(game)
    builder, stakes = state.corporations[state.acting], _stakes(state, taste)
    before = _income(state, builder, taste)
    tried: list[tuple[float, CommandLike, State]] = []
    if state.step == "track":
        tried.append((taste.promise * track.WORTH_A_TILE, passing(), state))
    on_hex: dict[str, int] = {}
    for promise, lay in track.ranked(game, rng):
        if len(tried) > width:
            break
        on_hex[lay["hex"]] = on_hex.get(lay["hex"], 0) + 1
        if on_hex[lay["hex"]] <= taste.per_hex + width // 10:
            trial = _after(state, lay)
            worth = _income(trial, builder, taste) - before + taste.promise * promise
            if trial.step == "track" and trial.acting == builder.id:
                worth += taste.second
            tried.append(
                (
                    worth - _expense(state, builder.cash - trial.corporations[builder.id].cash, taste.cost, taste),
                    lay,
                    trial,
                )
            )
    tried.sort(key=lambda each: -each[0])
    ranked = [
        (worth + _side_effects(state, trial, stakes, taste), command)
        for worth, command, trial in tried[: 1 + width // 3]
    ]
    return sorted(ranked, key=lambda each: -each[0]) or [(0.0, passing())]


def tokens(game: Game, taste: Taste) -> list[tuple[float, CommandLike]]:
    state = state_of(game)
    builder, stakes = state.corporations[state.acting], _stakes(state, taste)
    expense = _expense(state, next_token_cost(state, builder) or 0, taste.token_cost, taste)
    ranked: list[tuple[float, CommandLike]] = [(0.0, passing())]
    for offer in game.legal():
        if offer["type"] == "place_token":
            trial, hex = _after(state, offer), track.hex_of(offer["stop"])
            worth = _income(trial, builder, taste) - _income(state, builder, taste) - expense
            exits = state.board.layouts[hex].edges.bit_count()
            worth += taste.token_city * (PROMISE[state.board.layouts[hex].tile.label or None] + 10.0 * (exits - 3))
            ranked.append((worth + _side_effects(state, trial, stakes, taste), offer))
    return sorted(ranked, key=lambda each: -each[0])


def _after(state: State, command: CommandLike) -> State:
    """Only the map and the builder's cash move on, though the command may have ended its turn."""
    played, trial = state.copy(), state.copy()
    paid = 0
    for event in flow.apply(played, command):
        if event["type"] == "tile_laid" or event["type"] == "token_placed":
            paid += event["cost"]
    trial.board, trial.step, trial.acting = played.board, played.step, played.acting
    trial.corporations[state.acting].cash -= paid
    return trial


def _expense(state: State, cost: int, weight: float, taste: Taste) -> float:
    builder = state.corporations[state.acting]
    spoils_a_train = 0 <= builder.cash - depot.lowest_price(state) < cost and len(builder.trains) < 2
    return cost * (weight + (taste.spoil if spoils_a_train else 0.0))


def _stakes(state: State, taste: Taste) -> dict[str, float]:
    """What a pound of each other corporation's revenue counts for, against one of the builder's."""
    seat, stakes = state.to_act().seat, {}
    for corporation in state.corporations.values():
        if corporation.floated and not corporation.nationalised:
            own = corporation.held[seat]
            rivals = (sum(corporation.held) - own) / (len(state.players) - 1)
            stakes[corporation.id] = (own - taste.rivalry * rivals) / SHARES
            if corporation.president == seat:
                stakes[corporation.id] += taste.own
    builder = max(stakes.pop(state.acting), 0.25)
    return {name: stake / builder for name, stake in stakes.items()}


def _side_effects(state: State, trial: State, stakes: dict[str, float], taste: Taste) -> float:
    total = 0.0
    if trial.board is not state.board:
        for name, stake in stakes.items():
            corporation = state.corporations[name]
            if abs(stake) > 0.1 and _is_touched(state, trial, name):
                total += stake * (_income(trial, corporation, taste) - _income(state, corporation, taste))
    return total


def _is_touched(state: State, trial: State, corporation: str) -> bool:
    old, new = network(state.board, corporation), network(trial.board, corporation)
    if old.track != new.track:
        return True
    return any(
        state.board.stops[stop] is not trial.board.stops[stop] or trial.board.is_full(stop) != state.board.is_full(stop)
        for stop in old.stops
    )


def _income(state: State, corporation: Corporation, taste: Taste) -> float:
    """The run of its own trains, and that of a train that it may have later."""
    terms, coming = terms_of(state, corporation), depot.next_train(state)
    now = best_run(
        state.board, on_own_trains(terms, corporation.trains or (coming,), state.nationalisation), "revenue", RUN_STEPS
    )
    train = TRAIN_OF_SIZE[min(coming.cities + int(taste.ahead), LARGEST)]
    later = best_run(state.board, on_own_trains(terms, (train,), state.nationalisation), "revenue", RUN_STEPS)
    income = (
        now["revenue"]
        + taste.subsidy * now["subsidy"]
        + taste.later * (later["revenue"] + taste.subsidy * later["subsidy"])
    )
    return income + taste.stops * len(network(state.board, corporation.id).stops) if taste.stops else income
