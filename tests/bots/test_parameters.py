from functools import partial
from random import Random

import pytest

from wight import Batch, Game, GreedyBot, PlannerBot, RandomBot, UnknownBot, load_bot, play_game
from wight.bots.parameters import check_bounds, split_name


def test_values_are_numbers_constants_json_or_text():
    name = "a: b/my.py:Bot:n=3_000:x=-.5:on=true:off=False:w=[1,2]:url=http://a:80/b:word=nan"
    values = {"n": 3000, "x": -0.5, "on": True, "off": False, "w": [1, 2], "url": "http://a:80/b", "word": "nan"}
    assert split_name(name) == ("a: b/my.py:Bot", values)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("planner:steps=many", "whole number from 1 up"),
        ("planner:depth=2", "depth"),
        ("planner:steps=1:steps=2", "twice"),
        ("steps=2", "follows a colon"),
        ("my.py:Bot:depht=2", "dep"),
    ],
)
def test_a_wrong_parameter_is_refused_before_any_game(tmp_path, monkeypatch, name, why):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.py").write_text("import wight\nclass Bot(wight.RandomBot):\n    def __init__(self, depth): pass")
    with pytest.raises(UnknownBot, match=why):
        load_bot(name)


def test_steps_change_how_the_planner_plays():
    game, differs = Game(["A", "B"]), False
    while not differs:
        usual = PlannerBot().decide(game, Random(1))
        differs = load_bot("planner:steps=1")().decide(game, Random(1)) != usual
        game.apply(GreedyBot().decide(game, Random(1)))
    assert not game.is_over


def test_factories_play_and_have_names():
    def careful():
        return RandomBot()

    bots = [partial(PlannerBot, steps=9), careful, lambda: RandomBot(), lambda: RandomBot()]
    assert Batch(1, bots).names() == ["PlannerBot:steps=9", "careful", "<lambda>", "<lambda>#4"]
    assert play_game(Batch(1, bots[1:3]), 0)["scores"] == play_game(Batch(1, ["random"] * 2), 0)["scores"]


def test_bounds_are_a_range_or_a_list():
    bounds = {"heat": (0.0, 1.0), "bold": [True, False]}
    check_bounds("bot", {"heat": 1, "bold": False}, bounds)
    for wrong in ({"heat": float("nan")}, {"heat": "1"}, {"bold": 1}, {"file": "x"}):
        with pytest.raises(ValueError, match="server"):
            check_bounds("bot", wrong, bounds)
