"""1860 for reinforcement learning: `env` for PettingZoo, and `GymEnv` for Gymnasium. They need the extra `rl`."""

try:
    from wight.env.all_seats import AllSeatsEnv, env
    from wight.env.one_seat import GymEnv
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo", "PIL"):
        raise
    message = f"wight.env needs {error.name}, which comes with the extra `rl`: pip install 'wight-1860[rl]'"
    raise ModuleNotFoundError(message, name=error.name) from None

from wight.env.actions import ACTIONS, VERSION
from wight.env.choice import Choice, actions_for
from wight.env.fields import FIELDS
from wight.env.policy_bot import PolicyBot

__all__ = ["ACTIONS", "FIELDS", "VERSION", "AllSeatsEnv", "Choice", "GymEnv", "PolicyBot", "actions_for", "env"]
