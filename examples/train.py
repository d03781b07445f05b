"""Trains a policy against `random` with sb3-contrib's MaskablePPO, and then counts its wins.

pip install torch 'wight-1860[rl]' sb3-contrib
python examples/train.py
"""

import argparse
import time
from functools import partial

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

from wight import Batch, Game, components, play_game
from wight.env import FIELDS, GymEnv, PolicyBot
from wight.env.choice import Mask, Observation

CORPORATIONS = list(components()["corporations"])
# A small network learns sooner without the map, which is the last part of an observation.
SEEN = FIELDS["tokens"].start
GAMMA = 0.95


def prospects(game: Game, player: str) -> float:
    """A player's value, but with a share at its full price and more, so that investing is rewarded at once."""
    total: float = game.cash(player)
    total += sum(game.private_value(private) + 2 * game.private_income(private) for private in game.privates(player))
    for corporation in CORPORATIONS:
        if shares := game.shares(player, corporation):
            dividends_to_come = 20 * game.has_floated(corporation) + 0.3 * game.revenue(corporation)
            total += shares * ((game.price(corporation) or 0) + 15 + dividends_to_come)
    return total


def without_the_map() -> gymnasium.Env:
    env = GymEnv(["random"], reward=prospects)
    space = gymnasium.spaces.Box(env.observation_space.low[:SEEN], env.observation_space.high[:SEEN])
    return gymnasium.wrappers.TransformObservation(env, lambda observation: observation[:SEEN], space)


def train(steps: int, seed: int) -> MaskablePPO:
    envs = VecNormalize(make_vec_env(without_the_map, n_envs=32, seed=seed), norm_obs=False, gamma=GAMMA)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=64, batch_size=256, n_epochs=3, learning_rate=1e-3, gamma=GAMMA, gae_lambda=0.8,
        seed=seed, device="cpu",
    )  # fmt: skip
    return model.learn(steps)


def wins(model: MaskablePPO, games: int, seed: int) -> int:
    """Against `random`, from each seat in turn. A shared win does not count."""

    def policy(observation: Observation, mask: Mask) -> int:
        return int(model.predict(observation[:SEEN], action_masks=mask, deterministic=True)[0])

    batch, won = Batch(games, [partial(PolicyBot, policy), "random"], seed=seed), 0
    for index in batch.indexes:
        line = play_game(batch, index)
        if "error" in line:
            raise RuntimeError(line["error"])
        scores = dict(zip(line["bots"], line["scores"], strict=True))
        won += scores["PolicyBot"] > scores["random"]
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--steps", type=int, default=60_000, help="actions to learn from")
    parser.add_argument("--games", type=int, default=100, help="games to play afterwards")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", metavar="FILE.zip", help="where to keep the model")
    arguments = parser.parse_args()
    # The network is too small to gain from more threads, and checking each distribution takes longer than using it.
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)

    start = time.process_time()
    model = train(arguments.steps, arguments.seed)
    print(f"Trained on {model.num_timesteps:,} actions in {time.process_time() - start:.0f} CPU seconds.", flush=True)
    if arguments.save:
        model.save(arguments.save)
    print(f"Won {wins(model, arguments.games, arguments.seed)} of {arguments.games} games against random.")


if __name__ == "__main__":
    main()
