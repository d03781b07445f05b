"""A whole tournament on this machine."""

from collections.abc import Callable, Sequence

from wight.batches import MAX_COMMANDS, Batch
from wight.batches.batch import checked_number, checked_start
from wight.batches.simulation import Place, collect
from wight.bots.bot import BotFactory
from wight.measures import MeasureFunction
from wight.starts import StartLike
from wight.tournaments.standings import Standings
from wight.types import GameLine, HouseRulesLike, TournamentSummary


def tournament(
    games: int,
    bots: Sequence[str | BotFactory],
    options: Sequence[str] = (),
    *,
    players: int | None = None,
    house_rules: HouseRulesLike | None = None,
    start: StartLike | None = None,
    at: int | None = None,
    measures: Sequence[str | MeasureFunction] = (),
    seed: int = 0,
    first: int = 0,
    max_commands: int = MAX_COMMANDS,
    move_timeout: float | None = None,
    jobs: int | None = None,
    out: Place | None = None,
    resume: bool = False,
    overwrite: bool = False,
    logs: Place | None = None,
    on_line: Callable[[GameLine], object] | None = None,
) -> TournamentSummary:
    """Plays `games` in all, and returns the `Standings`. See `simulate`.

    A table has `players` bots: by default 2, or as many as the `start` has players.
    """
    start = checked_start(start, at)
    if players is None:
        players = len(start.players) if start else 2
    batch = Batch(
        games,
        bots,
        options,
        seed,
        first,
        max_commands,
        house_rules=house_rules,
        measures=measures,
        move_timeout=move_timeout,
        start=start,
        table_size=checked_number("players", players, 2),
    )
    standings = Standings(batch.names(), len(batch.players))
    collect(batch, standings, jobs, out, resume, logs, on_line, overwrite)
    return standings.as_dict()
