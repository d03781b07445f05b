"""`wight admin`: checking, repairing, rebuilding, backing up and restoring the store, and deleting from it."""

import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

import click

from wight.batches.pool import cores
from wight_cli import backup_file
from wight_cli.launcher import embedded
from wight_cli.launcher.environment import load_settings
from wight_cli.launcher.machine import memory_megabytes
from wight_cli.launcher.repair import find_damage
from wight_cli.terminal import failure
from wight_service.admin import backup as backups
from wight_service.admin import deleting, ratings
from wight_service.admin.scan import stored_ids
from wight_service.admin.verify import Finding, verify_people_and_lobbies, verify_ratings, verify_restore
from wight_service.admin.verify import rebuild as rebuild_game
from wight_service.admin.verify import verify as verify_game
from wight_service.errors import ArchiveAway, Unavailable
from wight_service.service import Service
from wight_service.store.keys import ID_PATTERN
from wight_service.store.server.outages import REDIS_ERRORS

JOB_MEGABYTES = 256


def _usual_jobs() -> int:
    """A process waits for disks about as long as it works. A container sees every core, and has less memory."""
    return max(1, min(2 * cores(), memory_megabytes() // JOB_MEGABYTES))


def _check_ids(context: click.Context, argument: click.Parameter, ids: tuple[str, ...]) -> tuple[str, ...]:
    for each in ids:
        if not re.fullmatch(ID_PATTERN, each):
            raise click.BadParameter(f"{each!r} is not the id of a game{' or a person' if argument.required else ''}.")
    return ids


games_argument = click.argument("games", nargs=-1, callback=_check_ids)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1),
    default=_usual_jobs,
    help=f"Processes. By default, two for each core, but at most one for each {JOB_MEGABYTES} MB of memory.",
)


@click.group()
def admin() -> None:
    """Look after the store: the one that WIGHT_REDIS_URL names, or else that of `wight serve`, running or not."""


@admin.command()
@games_argument
@embedded.data_dir_option
def verify(games: tuple[str, ...], data_dir: Path | None) -> None:
    """Replay the logs of GAMES, or of all, and compare events, snapshots and the listing. Changes no game."""
    sound = faulty = 0
    with _service(data_dir) as service:
        for game_id in games or stored_ids(service.database, "game", "log"):
            findings = verify_game(service, game_id)
            if findings is None and games:
                raise failure(f"There is no game {game_id}.")
            for finding in findings or ():
                click.echo(failure(f"{game_id}: {_with_remedy(finding)}").message)
            sound, faulty = sound + (findings == []), faulty + bool(findings)
        checks = () if games else (verify_restore, verify_people_and_lobbies, verify_ratings)
        others = [finding for check in checks for finding in check(service)]
    for finding in others:
        click.echo(failure(_with_remedy(finding)).message)
    click.echo(f"Games sound: {sound:,}. Games with faults: {faulty:,}.")
    raise SystemExit(bool(faulty or others))


@admin.command()
@games_argument
@embedded.data_dir_option
def rebuild(games: tuple[str, ...], data_dir: Path | None) -> None:
    """Make the snapshots and the listing of GAMES, or of all, again from the logs. Play may go on meanwhile.

    Without GAMES, it also makes the ratings again, from the rated games in the order in which they were counted.
    """
    rebuilt = failed = 0
    with _service(data_dir) as service:
        try:
            if not games and (counted := ratings.rebuild(service)):
                click.echo(f"Ratings rebuilt. Rated games: {counted:,}.")
        except (ValueError, KeyError, TypeError) as error:
            click.echo(failure(f"The ratings stay as they are. A rated game cannot be read: {error!r}").message)
            failed += 1
        for game_id in games or stored_ids(service.database, "game"):
            if games and service.hosted_games.head(game_id) is None:
                raise failure(f"There is no game {game_id}.")
            try:
                rebuild_game(service, game_id)
                rebuilt += 1
            except ArchiveAway:
                raise
            except (Unavailable, ValueError) as error:
                click.echo(failure(f"{game_id}: {error}").message)
                failed += 1
    click.echo(f"Games rebuilt: {rebuilt:,}. Games that cannot be read: {failed:,}.")
    raise SystemExit(bool(failed))


@admin.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE whatever it holds, and whatever the new backup lacks.")
@jobs_option
@embedded.data_dir_option
def backup(file: Path, overwrite: bool, jobs: int, data_dir: Path | None) -> None:
    """Write every game, person, lobby, rating, webhook and batch to FILE, or to standard output for -. Play may go on.

    It replaces only an earlier backup. If the new one is incomplete, or lacks much of what that one has, it is saved
    beside it instead, and the status is 1.
    """
    counts: Counter[str] = Counter()
    damaged: dict[str, str] = {}

    def write(output: IO[bytes]) -> bool:
        counts.update(backups.back_up(service, output, damaged.__setitem__, jobs))
        return not damaged

    with _service(data_dir) as service:
        beside = backup_file.save(file, write, overwrite=overwrite)
    for game_id, why in damaged.items():
        click.echo(failure(f"{game_id} is not whole in the backup. {why}").message, err=True)
    click.echo(f"{'The backup is incomplete' if damaged else 'Backed up'}. {_tally(counts)}", err=True)
    if beside:
        raise failure(
            f"{file} stays as it is, because the new backup lacks {beside.lacks}. The new one is {beside.path}. "
            "If nothing is lost that you want, pass --overwrite."
        )
    raise SystemExit(bool(damaged))


@admin.command()
@click.argument("file", type=click.File("rb"))
@jobs_option
@embedded.data_dir_option
def restore(file: IO[bytes], jobs: int, data_dir: Path | None) -> None:
    """Put the backup in FILE, or on standard input for -, into an empty store.

    The store serves nobody until that is done. If the restore is cut off, run it again with the same file.
    """
    with ExitStack() as stack:
        service = stack.enter_context(_service(data_dir, may_be_new=True))
        if not file.seekable():
            shutil.copyfileobj(file, copy := stack.enter_context(tempfile.TemporaryFile()))
            file = copy
        try:
            counts = backups.restore(service, file, jobs)
        except backups.CannotRestore as error:
            raise failure(f"{error} Nothing was restored.") from error
        except ArchiveAway as error:
            message = f"The archive failed: {error.cause}. Run the restore again with the same file to go on."
            raise failure(message) from error
        except REDIS_ERRORS as error:
            raise failure(f"The restore stopped: {error} Run it again with the same file to go on.") from error
    click.echo(f"Restored. {_tally(counts)} The workers will now rebuild the snapshots and the listing.")


@admin.command()
@click.argument("ids", nargs=-1, required=True, callback=_check_ids)
@embedded.data_dir_option
def delete(ids: tuple[str, ...], data_dir: Path | None) -> None:
    """Delete the games and people that have these IDS, for good. Play may go on meanwhile.

    A game goes with its chat, its lobby and its objects in the archive, even if it is damaged. A person goes with their
    tokens, webhooks, feed, open lobbies and place on the ladder. Their games still have their name and messages, and
    are listed so that you can delete those too.
    """
    is_left = False
    with _service(data_dir) as service:
        kinds = {any_id: deleting.kind_of(service, any_id) for any_id in ids}
        if unknown := [any_id for any_id, kind in kinds.items() if not kind]:
            raise failure(f"There is no game or person {unknown[0]}. Nothing was deleted.")
        for any_id, kind in sorted(kinds.items(), key=lambda item: item[1] == "person"):
            note = ""
            if kind == "game":
                try:
                    deleting.delete_game(service, any_id)
                except ArchiveAway as error:
                    is_left = True
                    note = f" Its object is still in the archive ({error.cause}). A worker removes it when it can."
            elif games := deleting.delete_person(service, any_id):
                note = f" Their games stay: {' '.join(games)}"
            click.echo(f"Deleted the {kind} {any_id}.{note}")
        if embedded.is_wanted(data_dir):
            embedded.rewrite_file(service.settings)
    raise SystemExit(is_left)


@admin.command()
@click.option("--force", is_flag=True, help="Cut at the damage even if accepted changes follow it. They are lost.")
@embedded.data_dir_option
def repair(force: bool, data_dir: Path | None) -> None:
    """Cut a damaged end off the file of a stopped `wight serve`, as after a power cut. Keeps a copy."""
    if not embedded.is_wanted(data_dir):
        raise failure("Only a data folder can be repaired, and WIGHT_REDIS_URL names a server.")
    path = data_dir or embedded.DEFAULT_DATA_DIR
    if not (path / "lock").exists():
        raise failure(f"{path} holds no games. Pass --data-dir.")
    with embedded.hold(path) as folder:
        if damage := find_damage(folder.path):
            if damage.hides_changes() and not force:
                raise failure(
                    f"{damage.file} is damaged {damage.lost_bytes:,} bytes before its end, and accepted changes "
                    "follow. Nothing was changed. Restore a backup, or pass --force to give those changes up."
                )
            click.echo(f"Cut off {damage.lost_bytes:,} bytes. The file as it was is kept as {damage.cut(folder.path)}")
    with embedded.reach_store(path):
        click.echo("The store starts. `wight admin verify` checks its games." if damage else "Nothing needs repair.")


@contextmanager
def _service(data_dir: Path | None, *, may_be_new: bool = False) -> Iterator[Service]:
    settings = load_settings()
    with ExitStack() as stack:
        if embedded.is_wanted(data_dir):
            folder = data_dir or embedded.DEFAULT_DATA_DIR
            if not may_be_new and not (folder / "lock").exists():
                raise failure(f"{folder} holds no games. Pass --data-dir, or set WIGHT_REDIS_URL.")
            settings = replace(
                settings, redis_url=stack.enter_context(embedded.reach_store(folder, may_be_lost=may_be_new))
            )
            settings = replace(settings, archive_url=settings.archive_url or embedded.archive_url(folder))
        if not may_be_new:  # a backup is the way off a store that can forget
            settings = replace(settings, allow_data_loss=True)
        try:
            service = Service(replace(settings, redis_timeout_seconds=60, archive_timeout_seconds=60))
            if not may_be_new:
                service.database.probe()  # a store that is half restored may have nothing else to stumble on
            yield service
        except ArchiveAway as error:
            raise failure(f"Cannot use the archive: {error.cause}.") from error
        except (*REDIS_ERRORS, Unavailable) as error:
            raise failure(f"Cannot use the Redis at {settings.store_address}: {error}") from error
        except BrokenExecutor as error:
            raise failure("One of the processes was killed. Run the command again.") from error
        except OSError as error:
            raise failure(f"Cannot write the file: {error.strerror}.") from error


def _with_remedy(finding: Finding) -> str:
    return finding.message + (" `wight admin rebuild` mends that." if finding.rebuildable else "")


def _tally(counts: Counter[str]) -> str:
    people = (
        f" People: {counts['person']:,}. Lobbies: {counts['lobby']:,}." if counts["person"] + counts["lobby"] else ""
    )
    webhooks = f" Webhooks: {counts['webhook']:,}." if counts["webhook"] else ""
    rated = f" Rated results: {counts['rated']:,}." if counts["rated"] else ""
    return f"Games: {counts['game']:,}. Batches: {counts['batch']:,}.{people}{webhooks}{rated}"
