"""What the two environments share: a game that is played by actions, its spaces and its picture."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray
from PIL import Image

from wight.batches.batch import checked_number
from wight.board import board_png, board_svg
from wight.env.actions import ACTIONS
from wight.env.fields import HIGHEST, UNITS
from wight.env.rewards import Reward, points, worth_for
from wight.types import CommandLike, HouseRulesLike
from wight_engine import REVISION, Game, InvalidSetup
from wight_engine.box.money import STARTING_CASH
from wight_engine.whole import whole_number

RENDER_MODES = ["svg", "rgb_array"]


class Episode:
    """Raises `InvalidSetup` for a bad setup, and `ValueError` for a bad `reward` or `render_mode`."""

    def __init__(
        self,
        players: int,
        options: Iterable[str],
        house_rules: HouseRulesLike | None,
        reward: Reward,
        max_commands: int,
        render_mode: str | None,
    ) -> None:
        if whole_number(players) not in STARTING_CASH:
            raise InvalidSetup("bad_players", f"A game takes 2, 3 or 4 players, not {players!r}.")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"`render_mode` must be one of {', '.join(RENDER_MODES)}, not {render_mode!r}.")
        self._start = Game([f"player_{seat}" for seat in range(players)], options, REVISION, house_rules)
        self._render_mode = render_mode
        self._worth = worth_for(reward)
        self._max_commands = checked_number("max_commands", max_commands, 1)
        self.restart()

    def restart(self) -> None:
        self.game = self._start.copy()
        self.commands: list[CommandLike] = []
        self._paid = points(self.game, self._worth)

    @property
    def to_act(self) -> str | None:
        """None once the game is over, or has gone on too long."""
        return self.game.player if len(self.commands) < self._max_commands else None

    def play(self, command: CommandLike) -> None:
        self.game.apply(command)
        self.commands.append(command)

    def rewards(self) -> list[float] | None:
        """By seat, since they were last asked for. None stands for zeros."""
        if self._worth is None and not self.game.is_over:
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
    number = whole_number(action[()] if isinstance(action, np.ndarray) else action)
    if number is None or not 0 <= number < len(ACTIONS):
        raise ValueError(f"An action is a whole number from 0 to {len(ACTIONS) - 1}, not {action!r}.")
    return number
