"""A whole batch on this machine."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path

from wight.batches.batch import MAX_COMMANDS, Batch, checked_number
from wight.batches.play import error_line, play_game
from wight.batches.pool import cores, play_in_order
from wight.batches.results import Results
from wight.bots.bot import BotFactory
from wight.files import GameFile, write_game
from wight.types import BatchSummary, Command, GameLine, HouseRulesLike

Place = str | PathLike[str]


def simulate(
    games: int,
    bots: Sequence[str | BotFactory],
    options: Sequence[str] = (),
    *,
    house_rules: HouseRulesLike | None = None,
    seed: int = 0,
    first: int = 0,
    max_commands: int = MAX_COMMANDS,
    jobs: int | None = None,
    out: Place | None = None,
    logs: Place | None = None,
    on_line: Callable[[GameLine], object] | None = None,
) -> BatchSummary:
    """Plays a `Batch`, and returns its `Summary` as JSON data. `jobs` and `logs` are those of `play_batch`.

    Each game's line goes, in order, to the file `out` and to `on_line`. A file that ends just before game `first`
    is continued. Raises `InvalidSetup`, `CannotResume` or `OSError`.
    """
    batch = Batch(games, bots, options, seed, first, max_commands, house_rules=house_rules)
    lines = play_batch(batch, jobs, logs)
    with closing(lines), Results(batch.names(), batch.first, None if out is None else Path(out)) as results:
        for line in lines:
            results.add(line)
            if on_line:
                on_line(line)
    return results.summary.as_dict()


def play_batch(batch: Batch, jobs: int | None = None, logs: Place | None = None) -> Generator[GameLine, None, None]:
    """The lines of a batch, in order, as they are played. With `logs`, each game is also saved in that folder.

    `jobs` processes play, by default one for each core. With 1, the games are played in this very process.
    """
    jobs = cores() if jobs is None else checked_number("jobs", jobs, 1)
    play = partial(play_game, batch)
    if logs is not None:
        Path(logs).mkdir(parents=True, exist_ok=True)
        play = partial(_play_and_save, batch, Path(logs))
    if jobs == 1:
        return (play(index) for index in batch.indexes)
    return play_in_order(play, batch.indexes, jobs, partial(_died, batch))


def _play_and_save(batch: Batch, folder: Path, index: int) -> GameLine:
    """A failed game is saved too, up to the position in which it failed."""
    played: list[Command] = []
    line = play_game(batch, index, played.append)
    file = GameFile(batch.players, batch.options, batch.revision, played, house_rules=batch.house_rules or {})
    path = folder / f"game-{index:06}.json"
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(write_game(file))
    unfinished.replace(path)
    return line


def _died(batch: Batch, index: int, exit_code: int) -> GameLine:
    how = f"was killed by signal {-exit_code}" if exit_code < 0 else f"ended with exit code {exit_code}"
    return error_line(batch, index, f"The process that played this game {how}.")
