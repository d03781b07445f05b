"""What the two environments share: a game that is played by actions, its spaces and its picture."""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray
from PIL import Image

from wight.batches.batch import MAX_COMMANDS, checked_number, checked_start
from wight.batches.experiment import setup_of
from wight.board import board_png, board_svg
from wight.env.actions import ACTIONS
from wight.env.fields import HIGHEST, UNITS
from wight.env.rewards import Reward, points, worth_for
from wight.starts import StartLike, read_start
from wight.types import CommandLike, HouseRulesLike
from wight_engine import REVISION, Game, InvalidSetup
from wight_engine.box.money import STARTING_CASH
from wight_engine.rules.ending import OVER
from wight_engine.rules.flow import carry_out
from wight_engine.whole import whole_number

RENDER_MODES = ["svg", "rgb_array"]


class Episode:
    """`players` may be None for as many as the start has, or else two.

    Raises what `load_start` raises, `InvalidSetup` for a bad setup, and `ValueError` for a bad `reward` or
    `render_mode`.
    """

    def __init__(
        self,
        players: int | None,
        options: Iterable[str],
        house_rules: HouseRulesLike | None,
        start: StartLike | None,
        at: int | None,
        reward: Reward = "end",
        max_commands: int = MAX_COMMANDS,
        render_mode: str | None = None,
    ) -> None:
        self._file = None if start is None else read_start(start)
        if players is None:
            players = len(self._file.players) if self._file else 2
        if whole_number(players) not in STARTING_CASH:
            raise InvalidSetup("bad_players", f"A game takes 2, 3 or 4 players, not {players!r}.")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"`render_mode` must be one of {', '.join(RENDER_MODES)}, not {render_mode!r}.")
        self._rules = Game([f"player_{seat}" for seat in range(players)], options, REVISION, house_rules)
        self._render_mode = render_mode
        self._worth = worth_for(reward)
        self._max_commands = checked_number("max_commands", max_commands, 1)
        self._start = self._position(self._file, at)
        self.restart()

    def restart(self, options: Mapping[str, Any] | None = None) -> None:
        """The `options` of `reset` hold for this episode alone. If they are refused, nothing has changed."""
        if options is not None and (not isinstance(options, Mapping) or not options.keys() <= {"start", "at"}):
            raise ValueError(
                f"The `options` of reset() are `start` and `at`, but it was given {reprlib.repr(options)}. "
                "The rules are set when the environment is made."
            )
        game, commands = self._start
        if options:
            game, commands = self._position(options.get("start", self._file), options.get("at"))
        self.game = game.copy()
        self.commands: list[CommandLike] = list(commands)
        self._paid = points(self.game, self._worth)

    def _position(self, file: StartLike | None, at: int | None) -> tuple[Game, Sequence[CommandLike]]:
        """With the commands that led to it."""
        rules, start = self._rules, checked_start(file, at)
        if start is None:
            return rules, ()
        if len(start.players) != (seats := len(rules.players)):
            raise InvalidSetup("bad_players", f"The start has {len(start.players)} players, and this table {seats}.")
        if len(start.commands) >= self._max_commands:
            raise InvalidSetup(
                "bad_start", f"`max_commands` must be over the start's {len(start.commands):,} commands."
            )
        setup = replace(setup_of(seats, rules.options, rules.house_rules, start), players=rules.players)
        return setup.play(), setup.commands

    @property
    def to_act(self) -> str | None:
        """None once the game is over, or has gone on too long."""
        state = self.game._state
        return state.to_act().name if state.step != OVER and len(self.commands) < self._max_commands else None

    def play(self, command: CommandLike) -> None:
        self.game.play(command)
        self.commands.append(command)

    def make(self, command: CommandLike) -> None:
        """As `play`, for a command that actions made, and that is therefore well formed."""
        carry_out(self.game._state, command)
        self.commands.append(command)

    def rewards(self) -> list[float] | None:
        """By seat, since they were last asked for. None stands for zeros."""
        if self._worth is None and self.game._state.step != OVER:
            return None
        before, self._paid = self._paid, points(self.game, self._worth)
        return [now - then for now, then in zip(self._paid, before, strict=True)]

    def render(self) -> str | NDArray[np.uint8]:
        if self._render_mode != "rgb_array":
            return board_svg(self.game)
        return np.array(Image.open(BytesIO(board_png(self.game))).convert("RGB"))


def action_space() -> Space[Any]:
    return Discrete(len(ACTIONS))


def observation_space() -> Space[Any]:
    return Box(0, HIGHEST, (len(UNITS),), np.float32)


def checked_action(action: Any) -> int:
    """A plain `int`, even for an array of no dimensions, which is what a policy often gives."""
    if type(action) is int and 0 <= action < len(ACTIONS):
        return action
    number = whole_number(action[()] if isinstance(action, np.ndarray) else action)
    if number is None or not 0 <= number < len(ACTIONS):
        raise ValueError(f"An action is a whole number from 0 to {len(ACTIONS) - 1}, not {action!r}.")
    return number
