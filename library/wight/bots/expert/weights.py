"""The network that is shipped. `make train` writes its file."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wight.bots.expert.network import Network


@cache
def shipped() -> "Network":
    from wight.bots.expert.network import Network  # numpy is slow to import, and most programs never get here

    with (files("wight.bots.expert") / "weights.npz").open("rb") as file:
        return Network.read(file)
