"""A whole batch on this machine."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from wight.batches.batch import MAX_COMMANDS, Batch, checked_number
from wight.batches.clock import Clock
from wight.batches.game_folder import GameFolder
from wight.batches.play import error_line, forfeit_line, late_line, play_game
from wight.batches.pool import Loss, cores, play_in_order
from wight.batches.results import Results
from wight.batches.summary import Summary
from wight.bots.bot import BotFactory
from wight.measures import MeasureFunction
from wight.starts import StartLike
from wight.types import BatchSummary, Command, GameLine, HouseRulesLike
from wight_engine import InvalidSetup

Place = str | PathLike[str]


def simulate(
    games: int,
    bots: Sequence[str | BotFactory],
    options: Sequence[str] = (),
    *,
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
) -> BatchSummary:
    """Plays a `Batch`, and returns its `Summary` as JSON data. `jobs` and `logs` are those of `play_batch`.

    Each game's line goes, in order, to the file `out` and to `on_line`. A file that ends just before game `first`
    is continued. With `resume`, only the games that it does not have yet are played. It takes `overwrite` to replace
    what `out` or `logs` holds.

    Raises `InvalidSetup`, `CannotResume`, `GameFileError`, `OSError`, or `ImportError` for Parquet without pyarrow.
    """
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
        at=at,
    )
    summary = Summary(batch)
    collect(batch, summary, jobs, out, resume, logs, on_line, overwrite)
    return summary.as_dict()


def collect(
    batch: Batch,
    summary: Summary,
    jobs: int | None,
    out: Place | None,
    resume: bool,
    logs: Place | None,
    on_line: Callable[[GameLine], object] | None,
    overwrite: bool = False,
) -> None:
    if resume and out is None:
        raise InvalidSetup("bad_batch", "`resume` needs the file to continue, in `out`.")
    jobs, folder = _checked_jobs(jobs), made_folder(logs)  # `out` may lie in that folder
    with Results(
        summary,
        batch.first,
        None if out is None else Path(out),
        stop=batch.indexes.stop,
        experiment=batch.experiment,
        resume=resume,
        overwrite=overwrite,
    ) as results:
        if rest := results.rest_of(batch):
            results.take(play_batch(rest, jobs, folder, overwrite=overwrite), on_line)


def play_batch(
    batch: Batch, jobs: int | None = None, logs: Place | None = None, *, overwrite: bool = False
) -> Generator[GameLine, None, None]:
    """The lines of a batch, in order, as they are played.

    `jobs` processes play, by default one for each core. With 1 and no time limit, that is this very process.
    With `logs`, each game is also saved in that folder. If a different game has its name there, `FileExistsError` is
    raised, unless you ask to `overwrite` it.
    """
    jobs, path = _checked_jobs(jobs), made_folder(logs)
    folder = GameFolder(path, batch.setup, overwrite) if path else None
    # A game that is saved already is tried first, so that nothing is added to another batch's folder.
    if folder and not overwrite and (saved := folder.first_saved(batch.indexes)) is not None:
        list(_lines(batch, range(saved, saved + 1), jobs, folder))
    return _lines(batch, batch.indexes, jobs, folder)


def _lines(batch: Batch, indexes: range, jobs: int, folder: GameFolder | None) -> Generator[GameLine, None, None]:
    play = partial(_play, batch, folder)
    if jobs == 1 and not batch.move_timeout:
        return (play(index, Clock(None), lambda command: None) for index in indexes)
    return play_in_order(play, indexes, jobs, batch.move_timeout, partial(_lost, batch, folder))


def made_folder(logs: Place | None) -> Path | None:
    folder = None if logs is None else Path(logs)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _checked_jobs(jobs: int | None) -> int:
    return cores() if jobs is None else checked_number("jobs", jobs, 1)


def _play(
    batch: Batch, folder: GameFolder | None, index: int, clock: Clock, keep: Callable[[Command], object]
) -> GameLine:
    """A failed game is saved too, up to the position in which it failed."""
    if not folder:
        return play_game(batch, index, clock=clock)
    played: list[Command] = []

    def note(command: Command) -> None:
        played.append(command)
        if batch.move_timeout:
            keep(command)

    line = play_game(batch, index, note, clock)
    folder.save(index, played)
    return line


def _lost(batch: Batch, folder: GameFolder | None, loss: Loss) -> GameLine:
    if folder and batch.move_timeout:
        folder.save(loss.game, loss.kept)
    if loss.move and loss.is_late:
        return late_line(batch, loss.game, *loss.move)
    code = loss.exit_code
    how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
    if loss.move:
        return forfeit_line(batch, loss.game, *loss.move, f"crashed: the process that played this game {how}.")
    return error_line(batch, loss.game, f"The process that played this game {how}.")
