"""The PettingZoo environment, in which the caller plays every seat."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Dict, Space
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from wight.batches.batch import MAX_COMMANDS
from wight.env.actions import ACTIONS, VERSION
from wight.env.choice import Choice, best_run, observed
from wight.env.encoding import Encoder
from wight.env.episode import RENDER_MODES, Episode, action_space, checked_action, observation_space
from wight.env.rewards import ILLEGAL_ACTION, Reward
from wight.starts import StartLike
from wight.types import CommandLike, HouseRulesLike
from wight_engine import Game

# PettingZoo's `api_test` demands that `reset` takes these.
_DUMMY_OPTIONS = {"options": 1}


class AllSeatsEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """The agents are `player_0` and on, in seating order. Only the one that is to act has actions in its mask.

    There are two `players`, or as many as the `start` has: a game file, played on from after `at` of its commands.

    It does itself what PettingZoo's wrappers do for the classic games, as they would take longer than the game.
    """

    metadata: ClassVar = {"name": f"wight_v{VERSION}", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self,
        players: int | None = None,
        options: Iterable[str] = (),
        *,
        house_rules: HouseRulesLike | None = None,
        start: StartLike | None = None,
        at: int | None = None,
        reward: Reward = "end",
        max_commands: int = MAX_COMMANDS,
        render_mode: str | None = None,
    ) -> None:
        self._episode = Episode(players, options, house_rules, start, at, reward, max_commands, render_mode)
        self.render_mode = render_mode
        self.possible_agents = list(self.game.players)
        self._seats = {agent: (seat, Encoder()) for seat, agent in enumerate(self.possible_agents)}
        self._no_rewards = dict.fromkeys(self.possible_agents, 0.0)
        self.action_spaces = {agent: action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: Dict(observation=observation_space(), action_mask=Box(0, 1, (len(ACTIONS),), np.int8))
            for agent in self.possible_agents
        }
        self.reset()

    @property
    def game(self) -> Game:
        """The game under way. Copy it before you change it."""
        return self._episode.game

    @property
    def commands(self) -> list[CommandLike]:
        """Those of this game so far, the start's included."""
        return self._episode.commands

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no luck, so every seed starts the same one.

        `options` may have a `start` and an `at` for this episode. Anything else raises `ValueError`.
        """
        self._episode.restart(None if options == _DUMMY_OPTIONS else options)
        self._has_ended = False
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards, self._cumulative_rewards = self._no_rewards.copy(), self._no_rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._play_on()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, encoder = self._seats[agent]
        acts = agent == self.agent_selection and not self._has_ended
        return {
            "observation": observed(self._choice, seat, encoder),
            "action_mask": self._choice.mask() if acts else np.zeros(len(ACTIONS), np.int8),
        }

    def step(self, action: int | None) -> None:
        """A masked action ends the game, with -1 for its agent. One outside the space raises `ValueError`."""
        if self._has_ended:
            if self.agents:
                self._was_dead_step(action)
            else:
                EnvLogger.warn_step_after_terminated_truncated()
            return
        action, agent = checked_action(action), self.agent_selection
        self._cumulative_rewards[agent] = 0.0
        self.rewards = self._no_rewards.copy()
        if action not in self._choice.allowed:
            EnvLogger.warn_on_illegal_move()
            self.rewards[agent] = ILLEGAL_ACTION
            self.infos[agent] = {"illegal_action": True}
            self._accumulate_rewards()
            self._end(self.terminations)
        elif command := self._choice.take(action):
            self._episode.make(command)
            self._play_on()

    def render(self) -> Any:
        """The board: SVG text, or pixels in the mode `rgb_array`."""
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _play_on(self) -> None:
        """Up to the next choice, or to the end."""
        episode, game = self._episode, self._episode.game
        while game._state.step == "run" and episode.to_act:
            episode.make(best_run(game))
        self._choice = Choice(game)
        if rewards := episode.rewards():
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self._accumulate_rewards()
        if player := episode.to_act:
            self.agent_selection = player
        else:
            self.infos = {agent: {"result": game.standings()} for agent in self.agents}
            self._end(self.terminations if game.is_over else self.truncations)

    def _end(self, flags: dict[str, bool]) -> None:
        self._has_ended = True
        flags.update(dict.fromkeys(self.agents, True))


env = AllSeatsEnv  # the name under which PettingZoo's users look for it
