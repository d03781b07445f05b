"""Checks a file by playing it, and says where it goes wrong."""

from typing import Any

from wight.files.errors import GameFileError, quoted
from wight.files.game_file import GameFile, OnCommand
from wight.types import Command, Event
from wight_engine import REVISION, Game, IllegalCommand, InvalidSetup, UnknownRevision
from wight_engine.errors import Refused
from wight_engine.wording import say

TITLE = "1860"


class OutOfTurn(Refused):
    """A file gives a move to someone who is not to act. The engine cannot tell, as commands name no player."""


class Playback:
    """The game that a file describes, as far as it has been read."""

    def __init__(
        self,
        players: Any,
        options: Any,
        on_command: OnCommand | None,
        revision: int = REVISION,
        house_rules: Any = None,
    ) -> None:
        try:
            self.game = Game(names(players, say("players")), names(options, say("options")), revision, house_rules)
        except UnknownRevision as error:
            raise GameFileError(
                "unknown_revision",
                say("The game is under revision {revision}. {reason}", revision=quoted(revision), reason=error.message),
            ) from None
        except InvalidSetup as error:
            raise GameFileError(
                "invalid_file", say("The game cannot be set up: {reason}", reason=error.message)
            ) from None
        self._commands: list[Command] = []
        self._on_command = on_command

    def play(self, command: Command) -> list[Event]:
        """Apply a command and keep it. Raises `IllegalCommand`."""
        events = self.game.apply(command)
        self._commands.append(command)
        if self._on_command:
            self._on_command(command, events, self.game)
        return events

    def out_of_turn(self, actor: object) -> OutOfTurn:
        game = self.game
        return OutOfTurn(
            "not_your_turn",
            say("{to_act} is to act, not {actor}.", to_act=game.corporation or game.player, actor=quoted(actor)),
        )

    def file(self, ended_early: bool = False) -> GameFile:
        game = self.game
        return GameFile(
            game.players,
            game.options,
            game.revision,
            self._commands,
            ended_early and not game.is_over,
            game.house_rules,
        )


def illegal(place: str, error: IllegalCommand | OutOfTurn) -> GameFileError:
    # Translators: {place} is such as "Command 12" or "Action 12, 'bid',".
    return GameFileError(
        "illegal_action",
        say("{place} is illegal ({code}): {reason}", place=place, code=error.code, reason=error.message),
    )


def names(value: Any, what: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise GameFileError(
            "invalid_file",
            say("The file's {what} must be a list of names, not {value}.", what=what, value=quoted(value)),
        )
    return value


def coerce_integer(value: Any) -> Any:
    """The integer that other programs may have saved as 4.0 or "4". Anything else is left as it is."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 20:
        return int(value)
    return value


def check_title(title: Any) -> None:
    if coerce_integer(title) != int(TITLE):
        raise GameFileError(
            "wrong_title",
            say("The file is of the game {title}, and wight plays only {ours}.", title=quoted(title), ours=TITLE),
        )
