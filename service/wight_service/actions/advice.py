"""Whether a game may be given advice or a review."""

from dataclasses import replace

from wight_engine.wording import say
from wight_service.errors import Refusal
from wight_service.model.records import Record
from wight_service.service import Service

# Each request for advice reads all of them.
MOST_AWAITED = 50


def require_allowed(service: Service, game_id: str) -> None:
    """Raises Refusal. The version that is asked about makes no difference: the one before says nearly as much."""
    if awaited := _awaited_games(service, game_id):
        own = say("Advice and reviews are switched off until this game is over.")
        inherited = say("Advice and reviews are switched off until every game that this one was forked from is over.")
        raise Refusal("advice_off", own if awaited == [game_id] else inherited)


def inherited(service: Service, fork: Record, original_id: str) -> Record:
    """The record of a new fork. It names every game that it awaits, since those between may be deleted."""
    awaited = _awaited_games(service, original_id)
    if len(awaited) > MOST_AWAITED:
        message = say("A fork may descend from {most} games without advice. End some of them first.", most=MOST_AWAITED)
        raise Refusal("invalid_request", message)
    return replace(fork, advice=fork.advice and not awaited, advice_awaits=awaited)


def require_bots_allowed(service: Service, fork: Record, bot: object) -> None:
    """Raises Refusal if there is a `bot` and the fork awaits a rated game, in which its moves would be advice."""
    for game_id in fork.advice_awaits if bot else ():
        if _is_active(service, game_id) and service.hosted_games.record(game_id).is_rated:
            raise Refusal("advice_off", say("No bot plays in a fork of a rated game until that game is over."))


def _awaited_games(service: Service, game_id: str) -> list[str]:
    """Of a game and those that it descends from, the active ones without advice."""
    hosted = service.hosted_games.read(game_id)
    awaited = [each for each in hosted.record.advice_awaits if _is_active(service, each)]
    return [*awaited, game_id] if hosted.status == "active" and not hosted.record.advice else awaited


def _is_active(service: Service, game_id: str) -> bool:
    try:
        return service.hosted_games.read(game_id).status == "active"
    except Refusal:  # it was deleted, or has expired
        return False
