"""Every built-in bot ends every game that the engine accepts, within the commands that a batch or a log takes."""

from random import Random

import pytest

from tests.bots.tables import MIXES, QUICK
from tests.engine.test_whole_games import random_house_rules
from wight import Batch, play_game
from wight_engine.house_rules import LIMITS, MOST_MONEY

SIZES = ("2", "3", "4")
RICH = {
    "starting_cash": dict.fromkeys(SIZES, MOST_MONEY),
    "certificate_limit": dict.fromkeys(SIZES, LIMITS["certificate_limit"][1]),
    "bank": LIMITS["bank"][1],
}


def check(bots, house_rules, options=(), seed=0):
    line = play_game(Batch(1, bots, options, house_rules=house_rules), seed)
    assert "error" not in line, line


def check_random_tables(bot, seeds):
    """Every other table has the bot in all seats. At every third, money never runs out."""
    for seed in seeds:
        rng = Random(f"{bot}/{seed}")
        rules = random_house_rules(rng) | (RICH if seed % 3 == 2 else {})
        others = [rng.choice(["greedy", "random"]) if seed % 2 else QUICK[bot] for _ in range(rng.randint(1, 3))]
        check([QUICK[bot], *others], rules, rng.choice(MIXES), seed)


@pytest.mark.parametrize("bot", QUICK)
def test_games_end_under_random_house_rules(bot):
    check_random_tables(bot, range(3) if bot in ("greedy", "random") else [1])


@pytest.mark.slow
@pytest.mark.parametrize("bot", QUICK)
def test_many_games_end_under_random_house_rules(bot):
    check_random_tables(bot, range(3, 60 if bot in ("greedy", "random") else 12))


@pytest.mark.parametrize("bot", ["greedy", "random"])
@pytest.mark.parametrize(
    "rules",
    [
        {"certificate_limit": {"2": 3}},
        RICH | {"privates": {"CMH": {"income": MOST_MONEY}}},
        RICH | {"trains": {"6+3": {"price": MOST_MONEY}}},
    ],
    ids=["few certificates", "a private worth any bid", "a train that nobody can buy"],
)
def test_games_end_under_the_house_rules_that_drag_them_out(bot, rules):
    check([bot] * 2, rules)
