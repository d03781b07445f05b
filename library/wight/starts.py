"""A position to play on from: a game file, and how many of its commands come first."""

from dataclasses import replace
from os import PathLike

from wight.files import GameFile, load_game, read_game
from wight_engine import Game, IllegalCommand, InvalidSetup
from wight_engine.whole import whole_number
from wight_engine.wording import say

StartLike = GameFile | bytes | str | PathLike[str]
"""A game file of any format: read already, as its content, or by its path."""


def start_game(start: StartLike, at: int | None = None) -> Game:
    """The game after `at` commands of the file, or after them all. Raises what `load_start` raises."""
    return load_start(start, at).play()


def load_start(start: StartLike, at: int | None = None) -> GameFile:
    """The file without the commands past the first `at`. It is checked by playing it.

    Raises `GameFileError`, `OSError`, or `InvalidSetup` if there is no such position or the game is over there.
    """
    start = read_start(start)
    length = len(start.commands)
    count = length if at is None else whole_number(at)
    if count is None or not 0 <= count <= length:
        raise InvalidSetup(
            "bad_start",
            say(
                "The game has {length:,} commands, so `at` must be 0 to {length}, not {at}.", length=length, at=repr(at)
            ),
        )
    file = replace(start, commands=tuple(start.commands[:count]), ended_early=False, resigned=())
    try:
        game = file.play()
    except IllegalCommand as error:
        raise InvalidSetup(
            "bad_start",
            say("A command of the start is illegal ({code}): {reason}", code=error.code, reason=error.message),
        ) from None
    if game.is_over:
        raise InvalidSetup(
            "bad_start", say("The game is over after {count:,} commands. Start earlier, with `at`.", count=count)
        )
    return file


def read_start(start: StartLike) -> GameFile:
    """The whole file, unchecked."""
    if isinstance(start, bytes):
        return read_game(start)
    if isinstance(start, str | PathLike):
        return load_game(start)
    if not isinstance(start, GameFile):
        what = type(start).__name__
        raise InvalidSetup("bad_start", f"A start is a `GameFile`, or a game file's path or bytes, not a `{what}`.")
    return start
