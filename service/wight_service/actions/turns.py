"""Taking the turns of bots and standing orders."""

import logging
import random
import time
from contextlib import suppress

import wight
from wight_engine import Game, canonical_command
from wight_engine.types import CommandLike
from wight_service import metrics
from wight_service.actions import moves
from wight_service.errors import Overtaken, Refusal
from wight_service.model import orders
from wight_service.model.callers import Caller
from wight_service.model.deadlines import USUAL_STAND_IN
from wight_service.model.hosted_game import HostedGame
from wight_service.model.work import Work
from wight_service.service import Service

# After this long a game goes to the back of its owner's line.
TURN_SECONDS = 0.25
# A table of bots alone gives way sooner, since a person's opponent may be waiting for the process.
SHARE_WITHOUT_PEOPLE = 0.1
# Once this many workers in a row have died at a game's turn, its bot is taken to be the cause.
MOST_DEATHS = 2

logger = logging.getLogger(__name__)


def take_turns(service: Service, work: Work) -> None:
    """Moves until it is a person's turn, or this game has had its share of the worker."""
    with service.outbox.claim(work) as claims:
        if not claims:
            return
        try:
            unfinished = _move_for_a_while(service, work.name, is_lethal=claims > MOST_DEATHS)
        except Refusal:  # the game is gone, or its log is full
            service.outbox.discard(work)
            return
    if unfinished:
        service.notify(Work.of_bots(unfinished.id, unfinished.record))


def _move_for_a_while(service: Service, game_id: str, is_lethal: bool) -> HostedGame | None:
    """Gives the game if its time ran out, and None if nothing is left to do."""
    hosted = service.hosted_games.read(game_id)
    deadline = time.monotonic() + TURN_SECONDS * (1 if hosted.record.has_people else SHARE_WITHOUT_PEOPLE)
    while True:
        with suppress(Overtaken):
            if decision := _decide(hosted, is_lethal):
                (caller, command), is_lethal = decision, False
                # The log keeps one shape of command whoever moves, so any extra keys of a bot's are dropped.
                hosted = moves.play(service, hosted, caller, canonical_command(command)).hosted
                if time.monotonic() >= deadline:
                    return hosted
                continue
            if service.outbox.finish_bot_turns(hosted):
                return None
        hosted = service.hosted_games.read(game_id)


def _decide(hosted: HostedGame, is_lethal: bool) -> tuple[Caller, CommandLike] | None:
    seat = hosted.record.seat_of(hosted.position.game.player)
    if seat is None or not hosted.record.moves_for(seat.player):
        return None
    game = hosted.position.game
    # A stand-in respects the orders that its player left.
    if not seat.bot and seat.orders and (ordered := orders.command_for(seat.orders, game.copy())):
        return Caller("order", seat.player), ordered
    if bot := seat.playing_bot:
        return Caller("bot", seat.player), _bots_move(hosted, bot, is_lethal)
    return None


def _bots_move(hosted: HostedGame, bot: str, is_lethal: bool) -> CommandLike:
    """Always a legal one: where the bot fails, the usual stand-in moves for it, and failing that any move will do."""
    game, facts = hosted.position.game, {"flag": hosted.id[:8]}
    if is_lethal:
        logger.error("Workers died while the bot %s was to move, so this move is made for it.", bot, extra=facts)
    for name in [USUAL_STAND_IN] if is_lethal else dict.fromkeys([bot, USUAL_STAND_IN]):
        try:
            return _checked_move(name, game, hosted.position.stamp)
        except Exception as error:  # not SystemExit, which is also how a worker is stopped
            metrics.TASK_FAILURES.labels("bots").inc()
            logger.exception("The bot %s failed, so this move is made for it: %r", name, error, extra=facts)
    moves = game.moves()
    return next((move for move in moves if move["type"] == "pass"), moves[0])


def _checked_move(bot: str, game: Game, stamp: str) -> CommandLike:
    # Seeded by the position, so that two workers at the same turn would agree.
    command = canonical_command(wight.load_bot(bot)().decide(game.copy(), random.Random(stamp)))
    game.copy().play(command)
    return command
