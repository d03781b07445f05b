"""Track and tokens, ranked on the real map by what they do to the runs of every corporation.

Worth is in pounds of the builder's revenue. A rival's loss is a gain, so a token that blocks ranks high.
"""

from random import Random
from typing import Final

from wight.bots.bot import passing
from wight.bots.expert.sketch.earnings import RUN_STEPS, on_own_trains
from wight.bots.expert.sketch.fleet import LARGEST, TRAIN_OF_SIZE
from wight.bots.geography import PROMISE
from wight.bots.greedy import track
from wight.types import CommandLike, LayTileCommand
from wight_engine import Game
from wight_engine.board.board import Board
from wight_engine.board.layout import turned
from wight_engine.board.network import network
from wight_engine.box.companies import SHARES
from wight_engine.box.tiles import TILES
from wight_engine.box.trains import Train
from wight_engine.queries import state_of
from wight_engine.rules.operating import depot
from wight_engine.rules.operating.run import terms_of
from wight_engine.rules.operating.tokens import next_token_cost
from wight_engine.rules.operating.track import cost_of
from wight_engine.search.best_run import best_run
from wight_engine.state import Corporation, State

LATER: Final = 0.5  # the weight of a run by a train that is two sizes ahead
SUBSIDY: Final = 0.5
PROSPECT: Final = 0.5  # of what `greedy` hopes that a lay will lead to
CITY: Final = 0.3  # of what a tokened city may become
EXIT: Final = 10.0
TERRAIN: Final = 0.1  # for each pound spent, like the next two
TOKEN: Final = 0.15
SPOILT_TRAIN: Final = 0.3
OFFICE: Final = 0.2  # what a presidency adds to a stake
LEAST_STAKE: Final = 0.25


def lays(game: Game, rng: Random, width: int) -> list[CommandLike]:
    """The best first. `width` of them are tried for the builder, and the best third of those for the others too."""
    state = state_of(game)
    builder = state.corporations[state.acting]
    before = _income(state, state.board, builder)
    tried: list[tuple[float, CommandLike, Board]] = []
    for prospect, lay in _shortlist(game, rng, width):
        hex = state.board.island.hexes[lay["hex"]]
        board = state.board.with_tile(hex, turned(TILES[lay["tile"]], lay["rotation"]))
        worth = _income(state, board, builder) - before + PROSPECT * prospect
        tried.append((worth - _expense(state, cost_of(state, hex), TERRAIN), lay, board))
    tried.sort(key=lambda each: -each[0])
    rated = [(worth + _side_effects(state, board), lay) for worth, lay, board in tried[: 2 + width // 3]]
    if state.step == "track" or not rated:
        rated.append((PROSPECT * track.WORTH_A_TILE, passing()))
    return _best_first(rated)


def tokens(game: Game) -> list[CommandLike]:
    """The best first."""
    state = state_of(game)
    builder = state.corporations[state.acting]
    before = _income(state, state.board, builder) + _expense(state, next_token_cost(state, builder) or 0, TOKEN)
    rated: list[tuple[float, CommandLike]] = [(0.0, passing())]
    for offer in game.legal():
        if offer["type"] == "place_token":
            board = state.board.with_token(builder.id, offer["stop"])
            layout = board.layouts[board.island.hex_of[offer["stop"]].id]
            promise = PROMISE[layout.tile.label or None] + EXIT * (layout.edges.bit_count() - 3)
            worth = _income(state, board, builder) - before + CITY * promise
            rated.append((worth + _side_effects(state, board), offer))
    return _best_first(rated)


def is_free(state: State, command: CommandLike) -> bool:
    if command["type"] == "lay_tile":
        return not cost_of(state, state.board.island.hexes[command["hex"]])
    return command["type"] == "pass"


def _best_first(rated: list[tuple[float, CommandLike]]) -> list[CommandLike]:
    return [command for _, command in sorted(rated, key=lambda each: -each[0])]


def _shortlist(game: Game, rng: Random, width: int) -> list[tuple[float, LayTileCommand]]:
    """The most promising, with a few at most on each hex, and no two that look the same."""
    shortlist: list[tuple[float, LayTileCommand]] = []
    seen: dict[str, list[object]] = {}
    for prospect, lay in track.ranked(game, rng):
        on_hex, look = (
            seen.setdefault(lay["hex"], []),
            (lay["tile"], turned(TILES[lay["tile"]], lay["rotation"]).joined),
        )
        if look not in on_hex and len(on_hex) < 3 + width // 8:
            on_hex.append(look)
            shortlist.append((prospect, lay))
            if len(shortlist) == width:
                break
    return shortlist


def _expense(state: State, cost: int, weight: float) -> float:
    builder = state.corporations[state.acting]
    spoils_a_train = 0 <= builder.cash - depot.lowest_price(state) < cost and len(builder.trains) < 2
    return cost * (weight + SPOILT_TRAIN if spoils_a_train else weight)


def _stake(state: State, corporation: Corporation) -> float:
    """How much more of its dividends goes to the player to act than to an average rival."""
    seat = state.to_act().seat
    own = corporation.held[seat]
    rival = (sum(corporation.held) - own) / (len(state.players) - 1)
    return (own - rival) / SHARES + (OFFICE if corporation.president == seat else 0.0)


def _side_effects(state: State, board: Board) -> float:
    total = 0.0
    for other in state.corporations.values():
        if (
            other.floated
            and not other.nationalised
            and other.id != state.acting
            and _touches(state.board, board, other.id)
        ):
            total += _stake(state, other) * (_income(state, board, other) - _income(state, state.board, other))
    return total / max(_stake(state, state.corporations[state.acting]), LEAST_STAKE)


def _touches(old: Board, new: Board, corporation: str) -> bool:
    reached = network(old, corporation)
    if reached.track != network(new, corporation).track:
        return True
    return any(
        old.stops[stop] is not new.stops[stop] or old.is_full(stop) != new.is_full(stop) for stop in reached.stops
    )


def _income(state: State, board: Board, corporation: Corporation) -> float:
    coming = depot.next_train(state)
    later = TRAIN_OF_SIZE[min(coming.cities + 2, LARGEST)]
    return _run(state, board, corporation, corporation.trains or (coming,)) + LATER * _run(
        state, board, corporation, (later,)
    )


def _run(state: State, board: Board, corporation: Corporation, trains: tuple[Train, ...]) -> float:
    run = best_run(
        board, on_own_trains(terms_of(state, corporation), trains, state.nationalisation), "revenue", RUN_STEPS
    )
    return run["revenue"] + SUBSIDY * run["subsidy"]
