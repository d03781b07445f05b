"""One game of a batch."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import cast

from wight.batches.batch import Batch
from wight.batches.clock import Clock
from wight.batches.experiment import label
from wight.batches.outcomes import with_winner
from wight.bots.registry import is_built_in
from wight.sources import describe
from wight.types import Command, CommandLike, GameLine
from wight_engine import IllegalCommand, canonical_command
from wight_engine.queries import state_of
from wight_engine.rules import flow
from wight_engine.rules.ending import OVER

MAX_ERROR_LENGTH = 500


def play_game(
    batch: Batch, index: int, on_command: Callable[[Command], object] | None = None, clock: Clock | None = None
) -> GameLine:
    """The game's `GameLine`.

    If a bot crashes or plays an illegal command, or the game goes on too long, `error` says so in place of
    `scores` and `reason`. `on_command` is given each bot's accepted command, without its extra keys.
    A move over the time limit fails the game once it is made. It takes `play_batch` to end one that never is.
    """
    game, classes = batch.setup.start(), batch.seated(batch.classes, index)
    clock = clock or Clock(batch.move_timeout)
    seats = {player: seat for seat, player in enumerate(batch.players)}
    # Each seat has its own generator, so that what one bot draws does not change another's luck.
    rngs = [Random(f"{batch.seed}/{index}/{seat}") for seat in seats.values()]
    # Any other bot gets a copy, to do with as it likes.
    trusted = [is_built_in(bot) for bot in classes]
    # A built-in bot never ends its process, so only a time limit needs to know when it moves.
    watched = [not is_trusted or batch.move_timeout is not None for is_trusted in trusted]
    bots, seat, commands, state = [], 0, len(batch.setup.commands), state_of(game)
    listens = any(measure.takes_events for measure in batch.loaded_measures)
    events = game.opening_events() if listens else []

    def heard(command: CommandLike) -> None:
        events.extend(game.apply(command))

    make = heard if listens else partial(flow.play, state)
    makers = [partial(flow.carry_out, state) if is_trusted and not listens else make for is_trusted in trusted]
    for earlier in batch.setup.commands:
        make(earlier)
    in_auction, opening = state.round == "auction", None

    def finished(line: GameLine) -> GameLine:
        clock.stop()
        line["commands"] = commands
        if opening:
            line["opening_key"] = opening
        return line | {"final_key": label(game.key())}

    def forfeited(why: str) -> GameLine:
        return finished(forfeit_line(batch, index, seat, commands, why))

    try:
        for seat in seats.values():
            clock.start(seat, commands)
            bots.append(classes[seat]())
            if not clock.stop():
                return late_line(batch, index, seat, commands)
    except (Exception, SystemExit) as error:
        return forfeited(_crashed(error))
    while state.step != OVER:
        if commands >= batch.max_commands:
            return finished(error_line(batch, index, f"The game was stopped after {commands:,} commands."))
        seat = state.to_act().seat
        if is_watched := watched[seat]:
            clock.start(seat, commands)
        try:
            command = bots[seat].decide(game if trusted[seat] else game.copy(), rngs[seat])
        except (Exception, SystemExit) as error:
            return forfeited(_crashed(error))
        if is_watched and not clock.stop():
            return late_line(batch, index, seat, commands)
        try:
            makers[seat](command)
        except IllegalCommand as error:
            return forfeited(f"played an illegal command ({error.code}): {error.message}")
        commands += 1
        if in_auction and state.round != "auction":
            in_auction, opening = False, label(game.key())
        if on_command:
            on_command(canonical_command(command))
    result = game.result
    assert result is not None
    scores = [result["scores"][player] for player in seats]
    line = finished(with_winner(_line(batch, index) | {"scores": scores, "reason": result["reason"]}))
    for measure in batch.loaded_measures:
        try:
            line.setdefault("measures", {})[measure.name] = measure.take(game, events)
        except (Exception, SystemExit) as error:
            return finished(error_line(batch, index, f"The measure {measure.name} {_crashed(error)}"))
    return line


def late_line(batch: Batch, index: int, seat: int, commands: int) -> GameLine:
    why = f"went over the time limit of {batch.move_timeout:g} s for a move."
    return forfeit_line(batch, index, seat, commands, why)


def forfeit_line(batch: Batch, index: int, seat: int, commands: int, why: str) -> GameLine:
    """Of a game that a seat has lost by its own fault."""
    name = batch.seated(batch.names(), index)[seat]
    line = error_line(batch, index, f"{name} in seat {seat} {why}")
    return with_winner(line | {"forfeit": seat, "commands": commands})


def error_line(batch: Batch, index: int, why: str) -> GameLine:
    # An exception's text may hold halves of surrogate pairs, which no JSON file can.
    return with_winner(_line(batch, index) | {"error": why[:MAX_ERROR_LENGTH].encode(errors="replace").decode()})


def _line(batch: Batch, index: int) -> GameLine:
    line = {"index": index, "bots": batch.seated(batch.names(), index), "revision": batch.revision}
    return cast(GameLine, line | deepcopy(batch.experiment))


def _crashed(error: BaseException) -> str:
    """Names the file without its folder, so that the line is the same on every machine."""
    frame = extract_tb(error.__traceback__)[-1]
    where = "" if frame.filename == __file__ else f" at {Path(frame.filename).name}:{frame.lineno}"
    return f"crashed{where}: {describe(error)}"
