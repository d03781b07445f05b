"""The traits of moves. The network gives each trait a number, and a move's prior is the sum for its two traits."""

from typing import Final

from wight_engine.box.companies import CHARTERS, PRIVATES
from wight_engine.rules.flow import STEPS

# Each corporation has these: as the one whose shares or trains are traded, or else as the one that operates.
OF_A_CORPORATION: Final = (
    *("buy", "from ipo", "from market", "exchange"),
    *("sell", "resign", "one", "few", "spare", "all"),
    *("start", "lowest par", "middle par", "highest par", "par to float"),
    *("lay", "token", "free", "costly", "subsidy", "payout", "withhold", "new train", "old train"),
    *("smallest train", "biggest train", "rival's train", "accept"),
    *("least price", "most price", "price to fund", "price to keep", "printed price"),
)
OF_THE_TABLE: Final = (
    "bid",
    *[f"pass {step}" for step in STEPS],
    *[f"{verb} {private}" for verb in ("buy", "sell") for private in PRIVATES],
)

_NAMES: Final = [
    *[(corporation, trait) for corporation in CHARTERS for trait in OF_A_CORPORATION],
    *[("", trait) for trait in OF_THE_TABLE],
]
# By corporation, or "" for the table, and then by trait: its place among the network's numbers.
PLACES: Final[dict[str, dict[str, int]]] = {
    owner: {trait: place for place, (whose, trait) in enumerate(_NAMES) if whose == owner} for owner in (*CHARTERS, "")
}
TRAITS: Final = len(_NAMES)
