"""What a form for a new game needs: the options' titles, the usual sets of them, and the keys of house rules."""

import re
from collections.abc import Iterable

from wight.types import HouseRuleKey, Json, OptionDetails, Preset
from wight_engine.box.figures import PRINTED, Place
from wight_engine.house_rules import LIMITS, kind_of
from wight_engine.options import IMPLIED, OPTION_TEXTS, OPTIONS
from wight_engine.wording import plural, say

_OPTION_TITLES = {
    "two_player_map": say("Two-player map"),
    "original_insolvency": say("First-edition insolvency"),
    "simplified_insolvency": say("Simplified insolvency"),
    "no_skip_towns": say("No skipping towns"),
    "original_game": say("First-edition rules and map"),
    "re_enter_hexes": say("Routes may re-enter hexes"),
    "non_operated_full_value": say("Full value before operating"),
    "last_two_run": say("Nationalise to the last corporation"),
    "solvent_restart": say("Solvent after a restart"),
    "site_rules": say("Rules of 18xx.games"),
}
PRESETS: dict[str, Preset] = {
    "standard": {"title": say("Standard"), "description": say("The usual game, with no optional rule."), "options": []},
    "site": {"title": "18xx.games", "description": OPTION_TEXTS["site_rules"], "options": ["site_rules"]},
    "first_edition": {
        "title": say("First edition"),
        "description": OPTION_TEXTS["original_game"],
        "options": ["original_game"],
    },
}
_GROUPS = {
    "starting_cash": say("Starting cash"),
    "certificate_limit": say("Certificate limit"),
    "bank": say("Bank"),
    "price": say("Price of trains"),
    "count": say("Number of trains"),
    "value": say("Value of privates"),
    "income": say("Income of privates"),
}


def option_details() -> dict[str, OptionDetails]:
    return {name: {"title": _OPTION_TITLES[name], "includes": list(IMPLIED.get(name, ()))} for name in OPTIONS}


def house_rule_keys() -> list[HouseRuleKey]:
    return [_key(place) for kind in _GROUPS for place in PRINTED if kind_of(place) == kind]


def house_rules_from(rules: Iterable[str], sign: str = "=") -> Json:
    """From texts such as `trains.3+2.price=280`. Raises `ValueError`. The engine checks the keys and numbers."""
    house_rules: Json = {}
    for rule in rules:
        if not (match := re.fullmatch(f"([^{sign}]+){sign}(-?[0-9]{{1,18}})", rule)):
            raise ValueError(f"{rule!r} must be a key and a whole number, as in trains.3+2.price{sign}280.")
        *outer, last = match[1].split(".")
        inner: object = house_rules
        for key in outer:
            inner = inner.setdefault(key, {}) if isinstance(inner, dict) else None
        if not isinstance(inner, dict) or last in inner:
            raise ValueError(f"{match[1]!r} clashes with an earlier rule.")
        inner[last] = int(match[2])
    return house_rules


def _key(place: Place) -> HouseRuleKey:
    kind = kind_of(place)
    least, most = LIMITS[kind]
    players = int(place[-1]) if place[-1].isdecimal() else None
    title = (
        plural("{count} player", "{count} players", players) if players else place[1] if len(place) > 1 else say("Cash")
    )
    return {
        "path": list(place),
        "group": _GROUPS[kind],
        "title": title,
        "players": players,
        "printed": PRINTED[place],
        "min": least,
        "max": most,
    }
