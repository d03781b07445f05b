import pytest

from wight import canonical_command
from wight.bots.expert import JudgedMove
from wight.reviews import advice, reviewing


def chances(game):
    total = sum(map(game.value, game.players))
    return {name: game.value(name) / total for name in game.players}


def judge_move(game, command, steps=0):
    after = game.copy()
    after.apply(command)
    while after.step == "bid":
        after.apply({"type": "pass"})
    if after.step == "choose":
        after.apply(after.legal()[0])
    return JudgedMove(canonical_command(command), chances(after), chances(after))


def best_moves(game, count, steps=0):
    judged = [judge_move(game, command) for command in game.moves()]
    return sorted(judged, key=lambda move: -move.chances[game.player])[:count]


@pytest.fixture
def by_wealth(monkeypatch):
    """A judgement that a test can foresee, whatever the weights: a player's chance is their share of all wealth."""
    monkeypatch.setattr(reviewing, "chances", chances)
    monkeypatch.setattr(reviewing, "judge_move", judge_move)
    monkeypatch.setattr(reviewing, "best_moves", best_moves)
    monkeypatch.setattr(advice, "best_moves", best_moves)
