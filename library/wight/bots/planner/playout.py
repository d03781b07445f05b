"""Playing a move out: everyone goes on greedily for a few rounds, and then the players' worth is compared."""

from collections.abc import Sequence
from random import Random
from typing import Final

from wight.bots.bot import corporation_of, passing, player_of
from wight.bots.greedy import RULES
from wight.bots.greedy.outlook import share_outlook
from wight.types import CommandLike
from wight_engine import Game
from wight_engine.queries import state_of
from wight_engine.rules.operating.run import best_command

STEPS: Final = 1_500  # commands played out for one decision
RUN_STEPS: Final = 5_000  # of the route search, for a run that is only imagined


def after(game: Game, command: CommandLike) -> Game:
    trial = game.copy()
    trial.play(command)
    return trial


def best_played_out(game: Game, commands: Sequence[CommandLike], rng: Random, budget: int = STEPS) -> CommandLike:
    """Each is played out to the end of the next whole set of operating rounds, or as far as its steps go."""
    if len(commands) == 1:
        return commands[0]
    player, seed, steps = player_of(game), rng.getrandbits(64), budget // len(commands)
    last_turn = game.round["turn"] + (game.round["kind"] == "operating")

    def outcome(command: CommandLike) -> float:
        trial, luck = after(game, command), Random(seed)  # the same luck for every move
        for _ in range(steps):
            if trial.is_over or (trial.step == "trade" and trial.round["turn"] > last_turn):
                break
            trial.play(_quick_move(trial, luck))
        return _lead(trial, player)

    return max(commands, key=outcome)


def _quick_move(game: Game, rng: Random) -> CommandLike:
    """Only a corporation that earns nothing builds. While the map stands, the engine remembers its runs."""
    step = game.step
    if step == "run":
        return best_command(state_of(game), RUN_STEPS)
    if step == "token" or (step == "track" and game.revenue(corporation_of(game))):
        return passing()
    return RULES[step](game, rng)


def _lead(game: Game, player: str) -> float:
    worth: dict[str, float] = {each: game.value(each) for each in game.players}
    if not game.is_over:
        state = state_of(game)
        for corporation in state.all_corporations:
            if price := corporation.price:
                to_come = share_outlook(state, corporation) - (price if corporation.trains else price / 2)
                for holder in state.players:
                    worth[holder.name] += corporation.held[holder.seat] * to_come
    own = worth.pop(player)
    return own - max(worth.values())
