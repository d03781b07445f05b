"""One command, put together from one action or several."""

from hashlib import blake2b
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wight.env.actions import ACTIONS, CONFIRM, RAISES, action_of, first_actions, grouped, mask_of, spelt_out
from wight.env.encoding import Encoder
from wight.types import Command, CommandLike, RunRoutesCommand
from wight_engine import DEFAULT_BUDGET, Game, canonical_command
from wight_engine.lookahead.key import KEY_BYTES
from wight_engine.rules.operating.run import best_command

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

_FLOAT, _BYTE = np.dtype(np.float32), np.dtype(np.int8)


class Choice:
    """The choice of whoever is to act. It never changes the game, and holds until somebody does.

    At step `run` the one action is `confirm`, which gives the best run. None is allowed once the game is over.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.chosen: list[int] = []  # at each stage so far, the skipped ones too
        self.amount = 0  # the bid or price so far, at that stage
        # For each action that is allowed, the offers that it would leave.
        self.allowed: dict[int, list[Any]] = first_actions(game, game._state)

    def copy(self) -> Self:
        """The same choice, to take other actions from. It shares the game, which neither of them changes."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, chosen=self.chosen.copy())
        return twin

    __copy__ = copy

    def key(self) -> int:
        """As `Game.key`, for the position and the stages taken so far. Before the first, it is the game's key."""
        if not self.chosen:
            return self.game.key()
        stages = blake2b(repr((self.chosen, self.amount)).encode(), digest_size=KEY_BYTES)
        return self.game.key() ^ int.from_bytes(stages.digest())

    def after(self, action: int) -> "Choice":
        """The choice that follows an action, for a search. This one and its game stay as they are.

        A complete command is played on a copy of the game, and so are the runs that follow it, as in the environments.
        """
        following = self.copy()
        command = following.take(action)
        if command is None:
            return following
        game = self.game.copy()
        game.play(command)
        make_runs(game)
        return Choice(game)

    def mask(self) -> Mask:
        """1 for each action that is allowed."""
        return np.frombuffer(mask_of(self.allowed), _BYTE)

    def observation(self, seat: int | None = None) -> Observation:
        """From the side of that seat, or else of whoever is to act."""
        return observed(self, self.game._state.to_act().seat if seat is None else seat, Encoder())

    def take(self, action: int) -> Command | None:
        """The command, once it is complete. Raises `ValueError` for an action that is not allowed."""
        offers = self.allowed.get(action)
        if offers is None:
            names = ", ".join(f"{each} ({ACTIONS[each]})" for each in sorted(self.allowed))
            raise ValueError(f"Action {action} is masked. Those allowed are: {names or 'none'}.")
        if self.amount:
            return self._raise_or_confirm(offers[0], action)
        if action == CONFIRM:
            return best_run(self.game)
        self.chosen.append(int(action))
        offers = spelt_out(offers)
        while len(offers) > 1:
            self.allowed = grouped(offers, len(self.chosen))
            if len(self.allowed) > 1:
                return None
            self.chosen += self.allowed
        offer = offers[0]
        if "amount" not in offer and "seller" not in offer:
            command: Command = offer.copy()
            return command
        if "seller" in offer:
            self.chosen[1:] = [action_of(offer, 1)]
        return self._set_amount(offer, offer[_open_field(offer)]["min"])

    def _raise_or_confirm(self, offer: Any, action: int) -> Command | None:
        if action == CONFIRM:
            return self._completed(offer)
        return self._set_amount(offer, self.amount + RAISES[action] * offer[_open_field(offer)]["step"])

    def _set_amount(self, offer: Any, amount: int) -> Command | None:
        self.amount, amounts = amount, offer[_open_field(offer)]
        room = (amounts["max"] - amount) // amounts["step"]
        self.allowed = {CONFIRM: [offer]} | {action: [offer] for action, steps in RAISES.items() if steps <= room}
        return None if room else self._completed(offer)

    def _completed(self, offer: Any) -> Command:
        command: Command = offer | {_open_field(offer): self.amount}
        return command


def observed(choice: Choice, seat: int, encoder: Encoder) -> Observation:
    """It is fastest with the encoder that made this seat's last observation."""
    return np.frombuffer(encoder.encode(choice.game._state, seat, choice.chosen, choice.amount), _FLOAT)


def _open_field(offer: Any) -> str:
    return "amount" if offer["type"] == "bid" else "price"


def best_run(game: Game) -> RunRoutesCommand:
    return best_command(game._state, DEFAULT_BUDGET)


def make_runs(game: Game) -> None:
    """Plays on to the next step that is no run."""
    while game.step == "run":
        game.play(best_run(game))


def actions_for(game: Game, command: CommandLike) -> list[int]:
    """The actions that make a command, for learning from recorded play. A run takes none.

    Raises `IllegalCommand` for a command that the game refuses, and `ValueError` for one that no actions make.
    """
    game.copy().play(command)
    wanted: Any = canonical_command(command)
    if wanted["type"] == "run_routes":
        return []
    if wanted.get("discarded") and wanted["train"] == game.next_train:
        raise ValueError("No action buys a discarded train beside a new one of its type.")
    choice, actions = Choice(game), []
    while True:
        if choice.amount:
            field = _open_field(wanted)
            short = (wanted[field] - choice.amount) // choice.allowed[CONFIRM][0][field]["step"]
            action = max((action for action, steps in RAISES.items() if steps <= short), default=CONFIRM)
        else:
            action = action_of(wanted, len(choice.chosen))
        actions.append(action)
        if choice.take(action):
            return actions
