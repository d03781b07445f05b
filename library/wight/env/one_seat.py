"""The Gymnasium environment, in which the caller plays one seat against bots."""

from collections.abc import Iterable
from random import Random
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from wight.batches.batch import MAX_COMMANDS
from wight.bots import Bot, GreedyBot, load_bot
from wight.bots.bot import BotFactory
from wight.bots.registry import BUILT_IN, checked_bot
from wight.env.actions import ACTIONS, CONFIRM, VERSION
from wight.env.choice import Choice, Observation, best_run, observed
from wight.env.encoding import Encoder
from wight.env.episode import RENDER_MODES, Episode, action_space, checked_action, observation_space
from wight.env.rewards import ILLEGAL_ACTION, Reward
from wight.starts import StartLike
from wight.types import CommandLike, HouseRulesLike
from wight_engine import Game, InvalidSetup
from wight_engine.whole import whole_number

Opponent = str | BotFactory | Bot
Info = dict[str, Any]


class GymEnv(gymnasium.Env[Observation, np.int64]):
    """The `opponents` sit in this order after the learner, whose `seat` is drawn at each reset unless it is given.

    One is a name such as `planner:steps=500`, a class or a function that makes a bot for each game, or a bot itself.
    By default `greedy` has the other seat, or all others of the `start`: a game file, played on from after `at` of
    its commands.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012  # Gymnasium declares it so

    def __init__(
        self,
        opponents: Iterable[Opponent] | None = None,
        options: Iterable[str] = (),
        *,
        seat: int | None = None,
        house_rules: HouseRulesLike | None = None,
        start: StartLike | None = None,
        at: int | None = None,
        reward: Reward = "end",
        max_commands: int = MAX_COMMANDS,
        render_mode: str | None = None,
    ) -> None:
        if isinstance(opponents, str) or not isinstance(opponents, Iterable | None):
            raise InvalidSetup("bad_players", "The opponents must be a list of one to three bots.")
        found = [_found(opponent) for opponent in opponents or ()]
        players = None if opponents is None else len(found) + 1
        self._episode = Episode(players, options, house_rules, start, at, reward, max_commands, render_mode)
        players = len(self.game.players)
        self._opponents = found or [GreedyBot] * (players - 1)
        if seat is not None and whole_number(seat) not in range(players):
            raise InvalidSetup("bad_players", f"The seat must be from 0 to {players - 1}, not {seat!r}.")
        self._fixed_seat = seat
        self.seat = seat or 0
        self._choice: Choice | None = None  # while an episode is under way
        self._encoder = Encoder()
        self.render_mode = render_mode
        self.action_space, self.observation_space = action_space(), observation_space()

    @property
    def game(self) -> Game:
        """The game under way. Copy it before you change it."""
        return self._episode.game

    @property
    def commands(self) -> list[CommandLike]:
        """Those of this game so far, the start's included."""
        return self._episode.commands

    @property
    def player(self) -> str:
        """The learner's name in the game."""
        return self.game.players[self.seat]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """`options` may have a `start` and an `at` for this episode. Anything else raises `ValueError`."""
        self._episode.restart(options)
        super().reset(seed=seed)
        players = self.game.players
        if self._fixed_seat is None:
            self.seat = int(self.np_random.integers(len(players)))
        others = players[self.seat + 1 :] + players[: self.seat]
        self._bots = {
            player: (opponent if _is_a_bot(opponent) else opponent(), Random(int(self.np_random.integers(2**63))))
            for player, opponent in zip(others, self._opponents, strict=True)
        }
        choice = self._choice = self._play_on()
        if not self._episode.to_act:  # it ended before the learner's first choice, and only a step can say so
            choice.allowed = {CONFIRM: []}
        return observed(choice, self.seat, self._encoder), {"action_mask": choice.mask()}

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        """A masked action ends the episode, with a reward of -1. One outside the space raises `ValueError`."""
        choice, number, episode = self._choice, checked_action(action), self._episode
        if choice is None:
            raise gymnasium.error.ResetNeeded("No episode is under way: call reset() first.")
        if number not in choice.allowed:
            self._choice = None
            return (
                observed(choice, self.seat, self._encoder),
                ILLEGAL_ACTION,
                True,
                False,
                self._ended(illegal_action=True),
            )
        rewards = None
        if not episode.to_act:
            rewards = episode.rewards()
        elif command := choice.take(number):
            episode.make(command)
            choice = self._choice = self._play_on()
            rewards = episode.rewards()
        observation, reward = observed(choice, self.seat, self._encoder), rewards[self.seat] if rewards else 0.0
        if episode.to_act:
            return observation, reward, False, False, {"action_mask": choice.mask()}
        self._choice, result, is_over = None, self.game.standings(), self.game.is_over
        won = is_over and result["winners"] == [self.player]
        return observation, reward, is_over, not is_over, self._ended(result=result, is_success=won)

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that is allowed, as sb3-contrib asks for it."""
        return self._choice.mask().view(np.bool_) if self._choice else np.zeros(len(ACTIONS), np.bool_)

    def render(self) -> Any:
        """The board: SVG text, or pixels in the mode `rgb_array`."""
        return self._episode.render()

    def _play_on(self) -> Choice:
        """Up to the learner's next choice, or to the end."""
        episode, game, learner = self._episode, self.game, self.player
        while player := episode.to_act:
            if player != learner:
                bot, rng = self._bots[player]
                # As in a batch, any but a built-in bot gets a copy, to do with as it likes.
                episode.play(bot.decide(game if type(bot) in BUILT_IN.values() else game.copy(), rng))
            elif game.step == "run":
                episode.make(best_run(game))
            else:
                break
        return Choice(game)

    def _ended(self, **info: object) -> Info:
        return {"action_mask": np.zeros(len(ACTIONS), np.int8), **info}


def _is_a_bot(opponent: object) -> bool:
    return hasattr(opponent, "decide") and not isinstance(opponent, type)


def _found(opponent: Opponent) -> Any:
    """A bot, or what makes one. Raises `UnknownBot`."""
    if isinstance(opponent, str):
        return load_bot(opponent)
    return opponent if _is_a_bot(opponent) else checked_bot(opponent, repr(opponent))


gymnasium.register(f"wight/Wight-v{VERSION}", entry_point="wight.env:GymEnv")
