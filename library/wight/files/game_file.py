"""A game as a file holds it: how it was set up, and every command."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from wight.types import Command, Event, HouseRulesLike
from wight_engine import REVISION, Game

OnCommand = Callable[[Command, list[Event], Game], object]
"""Called after each command with the command, its events, and the game. It must leave the game alone."""


@dataclass(frozen=True)
class GameFile:
    """All that it takes to play a game again. The game need not be over."""

    players: Sequence[str]
    options: Sequence[str] = ()
    revision: int = REVISION
    commands: Sequence[Command] = ()
    ended_early: bool = False
    """The players agreed to stop after the last command."""
    house_rules: HouseRulesLike = field(default_factory=dict, hash=False)
    resigned: Sequence[str] = field(default=(), kw_only=True)
    """Those who resigned, in order. They do not win, whatever the scores of `play` say."""
    notes: Sequence[str] = field(default=(), compare=False, kw_only=True)
    """What a person should know about how the file was read."""

    def start(self) -> Game:
        """The game before its first command. Raises `InvalidSetup`."""
        return Game(self.players, self.options, self.revision, self.house_rules)

    def play(self, on_command: OnCommand | None = None) -> Game:
        """The game after its last command. Raises `InvalidSetup` or `IllegalCommand`, unless it came from a file."""
        game = self.start()
        for command in self.commands:
            if on_command:
                on_command(command, game.apply(command), game)
            else:
                game.play(command)
        return game
