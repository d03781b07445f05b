"""1860 for OpenSpiel: importing this registers the game `python_wight`. It needs the extra `openspiel`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

try:
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame
except ModuleNotFoundError as error:
    message = "wight.openspiel needs OpenSpiel, which comes with an extra: pip install 'wight-1860[openspiel]'"
    raise ModuleNotFoundError(message, name=error.name) from None

import numpy as np

from wight.batches.batch import checked_number
from wight.bots.bot import player_of
from wight.env.actions import ACTIONS
from wight.env.choice import Choice, make_runs
from wight.env.episode import Episode
from wight.env.fields import UNITS
from wight.env.rewards import points
from wight.setups import house_rules_from
from wight_engine import Game, InvalidSetup
from wight_engine.box.money import STARTING_CASH

__all__ = ["WightGame", "WightState"]

# OpenSpiel takes only numbers and text, and passes the default of each one that is left out.
_DEFAULTS = {"players": 0, "options": "", "house_rules": "", "start": "", "at": -1, "max_game_length": 30_000}
_TYPE = pyspiel.GameType(
    short_name="python_wight",
    long_name="1860: Railways on the Isle of Wight",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=max(STARTING_CASH),
    min_num_players=min(STARTING_CASH),
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class WightGame(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel ships no types
    """What `pyspiel.load_game("python_wight")` gives. It has the actions, observation and rewards of `wight.env`.

    Its parameters are `players`, `options` and `house_rules` (separated by spaces, as in
    `bank:9000 trains.3+2.price:280`), and the path of a `start` with its `at`. After `max_game_length` actions, 30,000
    by default, the game goes to whoever leads.
    """

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given: dict[str, Any] = {**_DEFAULTS, **(params or {})}
        if unknown := given.keys() - _DEFAULTS.keys():
            raise ValueError(f"There is no parameter {min(unknown)!r}. Choose from {', '.join(_DEFAULTS)}.")
        game = Episode(
            given["players"] or None,
            given["options"].split(),
            house_rules_from(given["house_rules"].split(), ":"),
            given["start"] or None,
            None if given["at"] == -1 else given["at"],
        ).game
        players = given["players"] = len(game.players)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=0,
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=checked_number("max_game_length", given["max_game_length"], 1),
        )
        super().__init__(_TYPE, info, given)
        self._first = _Node.at(game, info.max_game_length)

    def new_initial_state(self) -> "WightState":
        """The state at the start."""
        return WightState(self, self._first)

    def state_of(self, game: Game) -> "WightState":
        """The state at a game's position, or after the runs that are due there. Its history is empty."""
        if len(game.players) != self.num_players():
            raise InvalidSetup("bad_players", f"This is a game for {self.num_players()}, not {len(game.players)}.")
        return WightState(self, _Node.at(game, self.max_game_length()))

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> object:
        """For OpenSpiel's own use."""
        if iig_obs_type is not None and (iig_obs_type.perfect_recall or not iig_obs_type.public_info):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        if params:
            raise ValueError(f"The observation takes no parameters, but was given {params}.")
        return _Observer()

    def __reduce__(self) -> tuple[type[Self], tuple[object]]:
        # OpenSpiel's own way of pickling would lose what Python keeps.
        return type(self), (self.get_parameters(),)


@dataclass(frozen=True, slots=True)
class _Node:
    """It never changes, so clones share it. OpenSpiel clones a state by a deep copy of each attribute."""

    choice: Choice
    actions_left: int

    @classmethod
    def at(cls, game: Game, actions_left: int) -> Self:
        game = game.copy()
        make_runs(game)
        return cls(Choice(game), actions_left)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class WightState(pyspiel.State):  # type: ignore[misc]
    """A position, and the stages that have been taken of the next command."""

    def __init__(self, game: WightGame, node: _Node) -> None:
        super().__init__(game)
        self._node = node

    @property
    def choice(self) -> Choice:
        """A copy of the choice under way. Its `game` is the position: copy that before you change it."""
        return self._node.choice.copy()

    def current_player(self) -> int:
        """The seat that is to act."""
        game = self._node.choice.game
        return int(pyspiel.PlayerId.TERMINAL) if self.is_terminal() else game.players.index(player_of(game))

    def is_terminal(self) -> bool:
        """Whether the game is over, or has had its `max_game_length`."""
        return self._node.choice.game.is_over or not self._node.actions_left

    def returns(self) -> list[float]:
        """At the end the winner gets 1, and the others share −1."""
        return points(self._node.choice.game, None, is_stopped=not self._node.actions_left)

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._node.choice.allowed)

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise ValueError("The game is over.")
        self._node = _Node(self._node.choice.after(action), self._node.actions_left - 1)

    def _action_to_string(self, player: int, action: int) -> str:
        return ACTIONS[action]

    def __str__(self) -> str:
        choice = self._node.choice
        stages = [ACTIONS[action] for action in choice.chosen] + [f"£{choice.amount}"] * bool(choice.amount)
        return ", ".join([repr(choice.game), *stages, f"key {choice.key():032x}"])


class _Observer:
    def __init__(self) -> None:
        self.tensor = np.zeros(len(UNITS), np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: WightState, player: int) -> None:
        self.tensor[:] = state.choice.observation(player)

    def string_from(self, state: WightState, player: int) -> str:
        return str(state)


pyspiel.register_game(_TYPE, WightGame)
