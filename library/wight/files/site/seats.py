"""The players of an export, under names that a game here takes."""

from typing import Any

from wight.files.errors import GameFileError, quoted
from wight.files.playback import coerce_integer, names
from wight_engine import MAX_NAME_LENGTH
from wight_engine.wording import say


def id_key(id_: Any) -> str:
    """The same for an id saved as a number and as text."""
    return str(coerce_integer(id_)) if isinstance(id_, str | int | float) else ""


def read_seats(players: Any) -> tuple[dict[str, str], list[str]]:
    """The names by id, in seating order, and a note for each that was changed. Very old files use a name as its id."""
    if not isinstance(players, list) or not all(isinstance(player, dict) and "name" in player for player in players):
        raise GameFileError("invalid_file", say("The file's `players` must be a list of objects, each with a `name`."))
    given = {id_key(player.get("id")) or id_key(player["name"]): player["name"] for player in players}
    if len(given) < len(players):
        raise GameFileError("invalid_file", say("Two of the file's `players` have the same id or name."))
    taken = {name.casefold() for name in names(list(given.values()), say("players"))}
    seats = dict(given)
    notes: list[str] = []
    for seat, (id_, name) in enumerate(given.items(), 1):
        if len(name) > MAX_NAME_LENGTH:
            short = _shortened(name, "…")
            seats[id_] = short = _shortened(name, f"… {seat}") if short.casefold() in taken else short
            taken.add(short.casefold())
            notes.append(
                say(
                    "Player {seat} is called {name}, to fit in {most} characters.",
                    code="name_shortened",
                    seat=seat,
                    name=quoted(short),
                    most=MAX_NAME_LENGTH,
                )
            )
    return seats, notes


def _shortened(name: str, ending: str) -> str:
    return name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending
