"""The listing of games. The folds keep it, so it may lag, and it can be rebuilt."""

import orjson

from wight_engine.types import Json
from wight_service.model.hosted_game import HostedGame
from wight_service.store.database import Database
from wight_service.store.keys import digest
from wight_service.store.scripts.games import Listed
from wight_service.store.scripts.reads import ListGames

EVERYONE = "*"


def row(hosted: HostedGame) -> Listed:
    """A game's summary, its members of the index, and when it was last touched."""
    record, game = hosted.record, hosted.position.game
    to_act = game.player if hosted.status == "active" else None
    touched = max(record.created_at, hosted.position.at)
    summary = {
        "id": hosted.id,
        "version": hosted.position.version,
        "status": hosted.status,
        "players": game.players,
        "options": game.options,
        "to_act": to_act,
        "round": game.round,
        "result": game.result,
        "created_at": record.created_at,
        "updated_at": touched,
    }
    facets = [_facet(None, None), _facet(hosted.status, None), *([_facet(None, to_act)] if to_act else [])]
    scopes = [EVERYONE, record.owner] if record.owner else [EVERYONE]
    members = [f"{scope}|{facet}|{_cursor(summary)}" for scope in scopes for facet in facets]
    return Listed(summary=orjson.dumps(summary), members=" ".join(members), touched_at=touched)


def _facet(status: str | None, to_act: str | None) -> str:
    return digest(to_act)[:16] if to_act else status or "all"


def _cursor(summary: Json) -> str:
    return f"{summary['created_at']:013}{summary['id']}"


class Listing:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(
        self, owner: str, limit: int, status: str | None = None, to_act: str | None = None, cursor: str | None = None
    ) -> tuple[list[Json], str | None]:
        """The summaries of an owner's games, or EVERYONE's, newest first, and the cursor of the next page if any."""
        if to_act and status not in (None, "active"):
            return [], None
        prefix = f"{owner}|{_facet(status, to_act)}|"
        span = ListGames(highest=f"({prefix}{cursor or '~'}", lowest=f"[{prefix}", limit=limit + 1)
        summaries = [
            orjson.loads(summary)
            for partition in self._database.partitions
            for summary in self._database.run(span, partition)
        ]
        summaries.sort(key=_cursor, reverse=True)
        return summaries[:limit], _cursor(summaries[limit - 1]) if len(summaries) > limit else None
