"""Each number that house rules may set is the one that the game plays by, and nothing else can be set."""

import copy
import json
import pickle

import pytest

from tests.engine.commands import refusal
from tests.engine.positions import NAMES, RYDE, Table
from wight_engine import Game, InvalidSetup, box_contents

RULES = {
    "starting_cash": {"2": 900},
    "certificate_limit": {"2": 20},
    "bank": 8000,
    "trains": {"3+2": {"price": 280}, "7+4": {"count": 2}},
    "privates": {"BHC": {"value": 45, "income": 0}},
}


def buying(cash, **table):
    return Table(**table).tiles(RYDE).corporation("IOW", Ann=6, cash=cash).operating("IOW", "trains")


def test_the_components_change_in_just_those_numbers():
    expected = box_contents()
    expected["starting_cash"]["2"], expected["certificate_limit"]["2"], expected["bank"] = 900, 20, 8000
    expected["trains"]["3+2"]["price"], expected["trains"]["7+4"]["count"] = 280, 2
    expected["privates"]["BHC"] |= {"value": 45, "income": 0}
    assert (
        Game(NAMES[:2], house_rules=RULES).components() == box_contents(house_rules=RULES) == expected != box_contents()
    )


def test_the_game_starts_by_them_and_says_so():
    game = Game(NAMES[:2], house_rules=RULES)
    started = game.opening_events()[0]
    assert (game.cash("Ann"), game.view()["certificate_limit"], started["house_rules"]) == (900, 20, RULES)
    assert started["text"].endswith("the 3+2 costs £280; the depot has 2 of the 7+4; BHC is worth £45; BHC pays £0.")
    assert game.legal()[0]["amount"]["max"] == 900 - 45


def test_they_travel_with_copies_snapshots_and_pickles():
    game = Game(NAMES[:2], house_rules=RULES)
    restored = Game.restore(json.loads(json.dumps(game.snapshot())))
    for twin in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), restored):
        assert (twin.house_rules, twin.train_price("3+2")) == (RULES, 280)


def test_printed_numbers_are_no_house_rules():
    game = Game(
        NAMES[:2], house_rules={"bank": 10_000.0, "starting_cash": {2: 1000}, "trains": {"9+5": {"count": None}}}
    )
    assert (game.house_rules, game.snapshot()) == ({}, Game(NAMES[:2]).snapshot())


def test_a_train_is_offered_hinted_and_sold_at_its_price():
    game = buying(280, phase=3, house_rules=RULES)
    assert [(hint["label"], hint["cost"]) for hint in game.hints()] == [("Buy a 3+2 from the depot for £280", 280)]
    assert "a 3+2 costs £280" in refusal(game, {"type": "pass"}).message
    assert game.apply({"type": "buy_train", "train": "3+2"})[0]["text"] == "IOW buys a 3+2 from the depot for £280."
    assert game.treasury("IOW") == 0


def test_a_new_train_may_be_cheaper_than_a_discarded_one():
    game = buying(100, phase=3, discarded="2+1", house_rules={"trains": {"3+2": {"price": 100}}})
    assert game.legal() == [{"type": "buy_train", "train": "3+2"}]


def test_the_variant_with_two_7_4_trains_puts_off_the_8_4():
    game = buying(1200, phase=6, depot="7+4", house_rules=RULES)
    game.apply({"type": "buy_train", "train": "7+4"})
    assert (game.view()["depot"], game.rusts_at("5+3")) == ({"next": "7+4", "left": 1, "discarded": []}, 19)
    game.apply({"type": "buy_train", "train": "7+4"})
    assert (game.phase, game.next_train) == (7, "8+4")


@pytest.mark.parametrize(("value", "fetches"), [(45, 15), (20, 0)])
def test_a_private_counts_and_sells_by_its_value(value, fetches):
    game = Table(house_rules={"privates": {"BHC": {"value": value}}}).privates(Ann="BHC").stock_round()
    assert game.value("Ann") == 500 + value
    game.apply({"type": "sell_private", "private": "BHC"})
    assert game.cash("Ann") == 500 + fetches


@pytest.mark.parametrize(
    ("house_rules", "named"),
    [
        ([], "`house_rules` must be an object"),
        ({"market": {}}, "no 'market' to set"),
        ({"trains": {"3+3": {"price": 1}}}, "no '3+3' in `trains`"),
        ({"trains": {"3+2": {"rusted_by": "9+5"}}}, "no 'rusted_by' in `trains.3+2`"),
        ({"trains": {"3+2": 280}}, "`trains.3+2` must be an object"),
        ({"trains": {"3+2": {"count": 0}}}, "`trains.3+2.count`"),
        ({"trains": {"3+2": {"count": None}}}, "`trains.3+2.count`"),
        ({"trains": {"9+5": {"count": 3}}}, "`trains.9+5.count`"),
        ({"starting_cash": {"5": 400}}, "no '5' in `starting_cash`"),
        ({"starting_cash": {"2": 100}}, "`starting_cash.2`"),
        ({"starting_cash": {"2": 5001}}, "`starting_cash.2` takes £10,002"),
        ({"certificate_limit": {"2": 1}}, "`certificate_limit.2`"),
        ({"privates": {"FFC": {"income": -1}}}, "`privates.FFC.income`"),
        ({"bank": 1999}, "`bank` is £1,999"),
        *(({"bank": odd}, "`bank`") for odd in (True, "9000", 9000.5, float("nan"), float("inf"), 10**400, None, {})),
    ],
)
def test_an_unknown_key_or_a_value_that_makes_no_game_is_refused_by_name(house_rules, named):
    with pytest.raises(InvalidSetup) as refused:
        Game(NAMES[:2], house_rules=house_rules)
    assert (refused.value.code, named in refused.value.message) == ("bad_house_rules", True), refused.value
