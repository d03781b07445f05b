"""Taking the turns of bots and standing orders."""

import random
import time
from contextlib import suppress

import wight
from wight_engine.commands import canonical_command
from wight_engine.types import CommandLike
from wight_service.actions import moves
from wight_service.errors import Overtaken, Refusal
from wight_service.model import orders
from wight_service.model.callers import Caller
from wight_service.model.hosted_game import HostedGame
from wight_service.model.work import Work
from wight_service.service import Service

# After this long a game goes to the back of its owner's line.
TURN_SECONDS = 0.25
# A table of bots alone gives way sooner, since a person's opponent may be waiting for the process.
SHARE_WITHOUT_PEOPLE = 0.1


def take_turns(service: Service, work: Work) -> None:
    """Moves until it is a person's turn, or this game has had its share of the worker."""
    with service.outbox.claim(work) as claimed:
        if not claimed:
            return
        try:
            unfinished = _move_for_a_while(service, work.name)
        except Refusal:  # the game is gone, or its log is full
            service.outbox.discard(work)
            return
    if unfinished:
        service.notify(Work.of_bots(unfinished.id, unfinished.record))


def _move_for_a_while(service: Service, game_id: str) -> HostedGame | None:
    """Gives the game if its time ran out, and None if nothing is left to do."""
    hosted = service.hosted_games.read(game_id)
    deadline = time.monotonic() + TURN_SECONDS * (1 if hosted.record.has_people else SHARE_WITHOUT_PEOPLE)
    while True:
        with suppress(Overtaken):
            if decision := _decide(hosted):
                caller, command = decision
                # The log keeps one shape of command whoever moves, so any extra keys of a bot's are dropped.
                hosted = moves.play(service, hosted, caller, canonical_command(command)).hosted
                if time.monotonic() >= deadline:
                    return hosted
                continue
            if service.outbox.finish_bot_turns(hosted):
                return None
        hosted = service.hosted_games.read(game_id)


def _decide(hosted: HostedGame) -> tuple[Caller, CommandLike] | None:
    seat = hosted.record.seat_of(hosted.position.game.player)
    if seat is None or not hosted.record.moves_for(seat.player):
        return None
    game = hosted.position.game.copy()
    # A stand-in respects the orders that its player left.
    if not seat.bot and seat.orders and (ordered := orders.command_for(seat.orders, game)):
        return Caller("order", seat.player), ordered
    if bot := seat.playing_bot:
        # Seeded by the position, so that two workers at the same turn would agree.
        rng = random.Random(hosted.position.stamp)
        return Caller("bot", seat.player), wight.load_bot(bot)().decide(game, rng)
    return None
