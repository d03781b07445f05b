"""The terms of a rated game, and what nobody may do in one."""

from collections.abc import Iterable

from wight.bots.parameters import split_name
from wight.types import Deadline, ProposalType
from wight_engine.wording import say
from wight_service.errors import Refusal, invalid_field
from wight_service.model.hosted_game import HostedGame
from wight_service.model.lobbies import Lobby
from wight_service.settings import Settings

DAY = 86_400
USUAL_SECONDS, MOST_SECONDS = 3 * DAY, 14 * DAY


def usual_deadline(settings: Settings) -> Deadline:
    return {"seconds": min(USUAL_SECONDS, _most_seconds(settings)), "then": "resign"}


def require_terms(settings: Settings, lobby: Lobby) -> None:
    if not lobby.rated:
        return
    if lobby.control != "players":
        raise invalid_field("control", say("The players control a rated game."))
    if lobby.advice:
        raise invalid_field("advice", say("A rated game has no advice."))
    if lobby.house_rules:
        raise invalid_field("house_rules", say("A rated game has no house rules."))
    if not lobby.deadline or lobby.deadline["then"] != "resign":
        raise invalid_field("deadline", say("The deadline of a rated game resigns a late player."))
    if lobby.deadline["seconds"] > (most := _most_seconds(settings)):
        raise invalid_field("deadline", say("The deadline of a rated game is {most:,} seconds at most.", most=most))
    require_plain(lobby.bots, "bots")


def require_plain(bots: Iterable[str], field: str) -> None:
    """Or a weakened bot would give away the points of the real one."""
    if any(split_name(bot)[1] for bot in bots):
        raise invalid_field(field, say("A bot takes no parameters in a rated game."))


def require_proposable(hosted: HostedGame, proposed: ProposalType) -> None:
    """Only those who still play have a say, so they may not decide over a bot's rating or a resigned player's."""
    if not hosted.is_at_stake:
        return
    if proposed == "delete":
        raise Refusal("rated_game", say("A rated game can be deleted once it is over."))
    if hosted.record.has_rated_bots:
        raise Refusal("rated_game", say("A bot cannot agree to this. A rated game with one is played out or resigned."))
    if proposed == "abandon" and hosted.record.resignations:
        raise Refusal("rated_game", say("A player has resigned, so this rated game must have a result."))


def _most_seconds(settings: Settings) -> int:
    """A game must not expire while its loser waits."""
    return min(MOST_SECONDS, (settings.game_ttl_seconds + 1) // 2 or MOST_SECONDS)
