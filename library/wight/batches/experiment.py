"""What a game's line says of the batch that it came from, so that two experiments are never taken for one."""

import json

from wight.types import Experiment, GameLine


def differences(one: Experiment | GameLine, other: Experiment | GameLine) -> list[str]:
    """Phrases such as "seed 1, not 2". An older line records none of this, and so differs from nothing."""
    if "seed" not in one or "seed" not in other:
        return []
    pairs = zip(_terms(one).items(), _terms(other).values(), strict=True)
    return [f"{name} {ours}, not {theirs}" for (name, ours), theirs in pairs if ours != theirs]


def label(number: int) -> str:
    """The low 64 bits of a digest, as text. The letter stops a spreadsheet from taking it for a number."""
    return f"k{number % 2**64:016x}"


def _terms(line: Experiment | GameLine) -> dict[str, str]:
    options, house_rules, start = line.get("options"), line.get("house_rules"), line.get("start")
    return {
        "seed": str(line["seed"]),
        "options": " and ".join(sorted(options)) if options else "none",
        "house rules": json.dumps(house_rules, sort_keys=True) if house_rules else "none",
        "start": f"after command {start['at']} of game {start['digest']}" if start else "at the beginning",
    }
