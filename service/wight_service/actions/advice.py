"""Whether a game may be given advice or a review."""

from dataclasses import replace

from wight_service.errors import Refusal
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.service import Service

# Each request for advice reads all of them.
MOST_AWAITED = 50


def require_allowed(service: Service, game_id: str) -> None:
    """Raises Refusal. The version that is asked about makes no difference: the one before says nearly as much."""
    for awaited in _awaited_games(service, game_id):
        if awaited.status == "active":
            which = "this game" if awaited.id == game_id else "the game that this one was forked from"
            raise Refusal("advice_off", f"Advice and reviews are switched off until {which} is over.")


def inherited(service: Service, fork: Record, original_id: str) -> Record:
    """The record of a new fork. It names every game that it awaits, since those between may be deleted."""
    awaited = _awaited_games(service, original_id)
    if len(awaited) > MOST_AWAITED:
        message = f"A fork may descend from {MOST_AWAITED} games without advice. End some of them first."
        raise Refusal("invalid_request", message)
    is_off = any(each.status == "active" for each in awaited)
    return replace(fork, advice=fork.advice and not is_off, advice_awaits=[each.id for each in awaited])


def _awaited_games(service: Service, game_id: str) -> list[HostedGame]:
    """Of a game and those that it descends from, the ones without advice that are active, or could be rewound."""
    hosted = service.hosted_games.read(game_id)
    found = [_find(service, each) for each in hosted.record.advice_awaits]
    return [each for each in (*found, hosted) if each and not each.record.advice and not each.record.is_closed]


def _find(service: Service, game_id: str) -> HostedGame | None:
    try:
        return service.hosted_games.read(game_id)
    except Refusal:  # it was deleted, or has expired
        return None
