"""Games that the engine of 18xx.games played: every state, every offer and every priced run must agree."""

import json

import pytest

from tests.engine.commands import refusal, run
from tests.recordings import RECORDED, recording
from wight_engine import Game


def like(recorded, view):
    """The view without the keys that it has beyond a recording's."""
    records = ("players", "corporations")
    cut = {key: view[key] for key in recorded}
    for key in records:
        cut[key] = {name: {field: view[key][name][field] for field in row} for name, row in recorded[key].items()}
    if view["result"]:
        cut["result"] = {"reason": view["result"]["reason"], "scores": view["result"]["scores"]}
    return cut


def in_order(offers):
    return sorted(json.dumps(offer, sort_keys=True) for offer in offers)


def income(priced):
    return priced["revenue"], priced["subsidy"]


def check_runs(game, runs):
    for attempt in runs["tries"]:
        if "refused" in attempt:
            refusal(game, run(*attempt["routes"]))
            assert attempt["refused"] in {problem["code"] for problem in game.quote(attempt["routes"])["problems"]}
        else:
            assert income(game.price_run(attempt["routes"])) == income(attempt)
    for goal in ("revenue", "total"):
        best = game.best_run(goal)
        assert income(best) == income(game.price_run(best["routes"])) == income(runs[f"best_{goal}"])
        assert best["exact"]


@pytest.mark.parametrize("name", [path.name.split(".")[0] for path in RECORDED])
def test_a_recorded_game_plays_the_same_here(name):
    lines = recording(name)
    game = Game(lines[0]["players"], lines[0]["options"])
    for number, line in enumerate(lines):
        if number:
            assert game.player == line["player"]
            game.apply(line["command"])
        assert like(line["state"], game.view()) == line["state"], f"after command {number}"
        assert in_order(game.legal()) == in_order(line["legal"]), f"after command {number}"
        if "runs" in line:
            check_runs(game, line["runs"])
