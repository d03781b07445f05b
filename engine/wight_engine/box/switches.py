"""What the options of a game come to. `wight_engine.options` chooses them."""

from dataclasses import dataclass
from typing import Literal

from wight_engine.box.figures import Figures

Lease = Literal["standard", "original", "simplified"]


@dataclass(frozen=True, slots=True)
class Rules:
    """The chosen options, and the switches that follow from them."""

    options: tuple[str, ...]
    revision: int
    figures: Figures
    two_player_map: bool
    lease: Lease
    no_skip_towns: bool
    re_enter_hexes: bool
    non_operated_full_value: bool
    last_two_run: bool
    solvent_restart: bool
    site_rules: bool
    corrected: bool  # the corrections of revision 2, none of which 18xx.games makes
