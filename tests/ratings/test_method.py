import math
import random
from statistics import fmean

import pytest

from wight_service.model.ratings import UNRATED, Finisher, RatedGame, Rating


def after(ratings, **places):
    """A name's digits tell apart the seats of one bot."""
    seats = [Finisher(name.rstrip("12"), None, place, False) for name, place in places.items()]
    return ratings | {seat.id: seat.after for seat in RatedGame("", 0, seats).counted(ratings).seats}


def test_the_figures_of_a_first_game_never_change():
    assert after({}, a=1, b=2) == {"a": (1579.328, 241.934, 1), "b": (1420.672, 241.934, 1)}
    assert [each.value for each in after({}, a=1, b=1).values()] == [1500, 1500]


def test_a_bot_in_two_seats_gains_and_loses_only_against_the_others():
    between, behind = after({}, bot1=1, ann=2, bot2=3), after({}, bot1=1, bot2=2, ann=3)
    assert [(each.value, each.games) for each in between.values()] == [(1500, 1), (1500, 1)]
    assert behind["bot"].value - 1500 == pytest.approx(1500 - behind["ann"].value) == pytest.approx(2 * 79.328)


def test_beating_a_far_weaker_player_gains_next_to_nothing():
    ratings = after({"a": Rating(2300, 60, 99), "b": Rating(1300, 60, 99)}, a=1, b=2)
    assert 2300 < ratings["a"].value < 2301


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_deviation_is_about_the_real_error(size):
    dice, ratings = random.Random(size), {}
    strengths = {f"{number}.": dice.gauss(1500, 250) for number in range(40)}
    for _ in range(20 * len(strengths) // size):
        table = dice.sample(sorted(strengths), size)
        table.sort(key=lambda each: 400 * math.log10(-math.log(dice.random())) - strengths[each])
        ratings = after(ratings, **{each: place for place, each in enumerate(table, 1)})
    errors = [ratings.get(each, UNRATED).value - strength for each, strength in strengths.items()]
    error = math.sqrt(fmean(each**2 for each in errors) - fmean(errors) ** 2)
    assert 2 / 3 < error / fmean(each.deviation for each in ratings.values()) < 3 / 2
