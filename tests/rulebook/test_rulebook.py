"""The rules for players say what the engine does. Figures are read out of the sentences, and then played."""

import re
from typing import get_args

import pytest

from tests.engine.commands import PASS, PAY_OUT, WITHHOLD, buy, buy_train, par, route, run, sell, sell_private
from tests.engine.positions import COWES, EAST, INLAND, RYDE, Table, five_railways
from wight.rulebook import rulebook
from wight.types import TopicId
from wight_engine import Game, IllegalCommand
from wight_engine.box.figures import PRINTED
from wight_engine.options import OPTIONS


def texts(options="", house_rules=None):
    topics = [topic for chapter in rulebook(options.split(), house_rules) for topic in chapter["topics"]]
    return {topic["id"]: " ".join([topic["summary"], *topic["details"]]) for topic in topics}


def figures(topic, pattern, options=""):
    found = re.search(pattern.replace("#", r"([\d,]*\d)"), texts(options)[topic])
    return [int(number.replace(",", "")) for number in found.groups()]


def test_each_topic_stands_once():
    assert sorted(topic["id"] for chapter in rulebook() for topic in chapter["topics"]) == sorted(get_args(TopicId))


CHANGED_BY = {
    "two_player_map": set(),
    "original_insolvency": {"insolvency"},
    "simplified_insolvency": {"insolvency"},
    "no_skip_towns": {"train"},
    "original_game": {"insolvency", "train"},
    "re_enter_hexes": {"run"},
    "non_operated_full_value": {"half_value"},
    "last_two_run": {"nationalisation"},
    "solvent_restart": {"bankruptcy"},
    "site_rules": {"nationalisation", "depot"},
}


@pytest.mark.parametrize("option", OPTIONS)
def test_an_option_changes_the_topics_that_it_bears_on(option):
    usual = texts()
    assert {topic for topic, text in texts(option).items() if text != usual[topic]} == CHANGED_BY[option]


def test_options_that_the_rules_of_the_site_ignore_are_not_described():
    assert texts("site_rules simplified_insolvency solvent_restart") == texts("site_rules")


def test_every_house_rule_replaces_its_figure():
    for place in PRINTED:
        number = {"count": 97, "bank": 98_765}.get(place[-1], 987)
        house_rules = number
        for key in reversed(place):
            house_rules = {key: house_rules}
        assert " ".join(texts(house_rules=house_rules).values()).count(f"{number:,}") == 1, place


def test_starting_and_floating():
    (president,) = figures("par", "You buy # shares")
    needed, shares, times = figures("float", "hold # of its # shares. The bank then pays it # times")
    game = Table().cash(Ann=1000).stock_round()
    game.apply(par("IOW", 90))
    assert (game.shares("Ann", "IOW"), game.cash("Ann")) == (president, 1000 - president * 90)
    for _ in range(needed - president):
        assert not game.has_floated("IOW")
        game.apply(buy("IOW"))
    assert (game.treasury("IOW"), game.view()["corporations"]["IOW"]["ipo"]) == (times * 90, shares - needed)


def test_the_auction_and_the_sale_of_a_private():
    assert Game(["Ann", "Bob"]).legal()[0]["amount"]["min"] == figures("auction", "at least £# more")[0]
    game = Table().privates(Ann="RPSC").stock_round()
    game.apply(sell_private("RPSC"))
    value, discount = figures("private", r"RPSC .*? is worth £#.* for £# less")
    assert game.cash("Ann") == 500 + value - discount


@pytest.mark.parametrize("price", [20, 40, 100])
def test_dividends_and_prices(price):
    cells, most, fall = figures("price", "up # cells .* and # at most. Without a payout it falls # cells")
    game = Table(phase=4).tiles(EAST).corporation("IOW", price=price, trains="4+2").operating("IOW", "run")
    prices, ran = game.components()["market"]["prices"], game.apply(run(route("4+2", INLAND)))[0]
    withheld = game.copy()
    withheld.apply(WITHHOLD)
    game.apply(PAY_OUT)
    assert prices.index(game.price("IOW")) - prices.index(price) == min(most, cells * (ran["revenue"] // price))
    assert prices.index(price) - prices.index(withheld.price("IOW")) == fall
    assert game.cash("Ann") == 500 + 5 * ran["revenue"] // figures("dividend", "divided by #")[0]
    assert game.treasury("IOW") == ran["subsidy"] == figures("subsidy", "earns £#")[0]


@pytest.mark.parametrize("options", ["", "non_operated_full_value"])
def test_half_value(options):
    game = Table(options=options).corporation("IOW", operated=False).stock_round()
    game.apply(sell("IOW", 1))
    assert game.cash("Ann") == (600 if texts(options)["half_value"].startswith("Once") else 550)


@pytest.mark.parametrize("options", ["", "simplified_insolvency"])
def test_a_leased_train(options):
    base, each = figures("insolvency", "earns £#, and £#", options)
    game = Table(options=options, phase=3).tiles(RYDE).corporation("IOW", insolvent=True).operating("IOW", "run")
    times = 3 if "times its first number" in texts(options)["insolvency"] else 2
    assert game.price_run([route("3+2", "I3-0 J4-0")])["revenue"] == base + each * times


@pytest.mark.parametrize("options", ["", "site_rules"])
def test_who_must_buy_a_train_and_who_must_agree(options):
    text = texts(options)["depot"]
    table = Table(options=options).tiles(COWES).corporation("IOW", cash=figures("depot", r"2\+1 costs £#")[0])
    game = table.corporation("C&N", Bob=5, trains="2+1").operating("IOW", "trains")
    assert (PASS in game.legal()) == ("more than the price" in text)
    with pytest.raises(IllegalCommand, match="multiple"):
        game.apply(buy_train("2+1", "C&N", figures("depot", "for £# or any")[0] + 1))
    game.apply(buy_train("2+1", "C&N", figures("depot", "for £# or any")[0]))
    assert (game.step == "consent") == ("must agree" in text)


@pytest.mark.parametrize("options", ["", "last_two_run"])
def test_nationalisation(options):
    forecast = five_railways(Table(options=options, phase=9).nationalisation()).operating().forecast()
    gone = [len(each["nationalised"]) for each in forecast["rounds"]]
    assert gone == ([2, 2, 1] if "no corporation is left" in texts(options)["nationalisation"] else [2, 2])
