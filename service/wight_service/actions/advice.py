"""Whether a game may be given advice or a review."""

from wight_service.errors import Refusal
from wight_service.service import Service


def awaited_game(service: Service, game_id: str) -> str | None:
    """The game that must end before this one gets advice: itself, or one that it was forked from. Raises Refusal."""
    hosted = service.hosted_games.read(game_id)
    if (original := hosted.record.advice_awaits) and _is_active(service, original):
        return original
    return game_id if hosted.status == "active" and not hosted.record.advice else None


def require_allowed(service: Service, game_id: str) -> None:
    """Raises Refusal. The version that is asked about makes no difference: the one before says nearly as much."""
    if awaited := awaited_game(service, game_id):
        which = "this game" if awaited == game_id else "the game that this one was forked from"
        raise Refusal("advice_off", f"Advice and reviews are switched off until {which} is over.")


def _is_active(service: Service, game_id: str) -> bool:
    try:
        return service.hosted_games.read(game_id).status == "active"
    except Refusal:  # it was deleted, or has expired
        return False
