"""What the games of a batch share, and what their lines say of it, so that two experiments are never taken for one."""

import hashlib
import json
from collections.abc import Sequence

from wight.files import GameFile
from wight.measures.flat import cells
from wight.types import Experiment, GameLine, HouseRules, HouseRulesLike
from wight_engine import REVISION, Game, InvalidSetup, canonical_command
from wight_engine.wording import say


def setup_of(
    seats: int,
    options: Sequence[str] = (),
    house_rules: HouseRulesLike | None = None,
    start: GameFile | None = None,
    revision: int = REVISION,
) -> GameFile:
    """How each game begins. A `start`, from `load_start`, brings its own rules. Raises `InvalidSetup`."""
    players = [f"Seat {seat}" for seat in range(seats)]
    if start is None:
        game = Game(players, options, revision, house_rules)
        return GameFile(players, game.options, game.revision, house_rules=game.house_rules)
    if (count := len(start.players)) != seats:
        raise InvalidSetup(
            "bad_players",
            say("The start has {count} players, so a game needs {count} bots, not {seats}.", count=count, seats=seats),
        )
    game = start.start()
    asked = Game(players, options or game.options, game.revision, house_rules or game.house_rules)
    if (asked.options, asked.house_rules) != (game.options, game.house_rules):
        raise InvalidSetup(
            "bad_start", say("A start is played under its file's options and house rules. Give no others.")
        )
    commands = [canonical_command(command) for command in start.commands]
    return GameFile(players, game.options, game.revision, commands, house_rules=game.house_rules)


def experiment_of(seed: int, setup: GameFile) -> Experiment:
    game = setup.start()
    experiment: Experiment = {"seed": seed, "options": list(game.options), "house_rules": game.house_rules}
    if setup.commands:
        text = json.dumps([setup.revision, len(setup.players), setup.commands], sort_keys=True)
        digest = int.from_bytes(hashlib.sha256(text.encode()).digest())
        experiment["start"] = {"at": len(setup.commands), "digest": label(digest)}
    return experiment


def differences(one: Experiment | GameLine, other: Experiment | GameLine) -> list[str]:
    """Phrases such as "seed 1, not 2". An older line records none of this, and so differs from nothing."""
    if "seed" not in one or "seed" not in other:
        return []
    pairs = zip(_terms(one).items(), _terms(other).values(), strict=True)
    return [f"{name} {ours}, not {theirs}" for (name, ours), theirs in pairs if ours != theirs]


def label(number: int) -> str:
    """The low 64 bits of a digest, as text. The letter stops a spreadsheet from taking it for a number."""
    return f"k{number % 2**64:016x}"


def rule_texts(house_rules: HouseRules) -> list[str]:
    """As `--rule` takes them, such as `trains.3+2.price=280`."""
    return sorted(f"{key[1:]}={value}" for key, value in cells("", house_rules))


def _terms(line: Experiment | GameLine) -> dict[str, str]:
    options, house_rules, start = line.get("options"), line.get("house_rules"), line.get("start")
    return {
        "seed": str(line["seed"]),
        "options": " and ".join(sorted(options)) if options else "none",
        "house rules": " and ".join(rule_texts(house_rules)) if house_rules else "none",
        "start": f"after command {start['at']} (digest {start['digest']})" if start else "at the beginning",
    }
