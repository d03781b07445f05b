"""The expert's moves: legal everywhere, the same every time, and proof against the usual tricks."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from benchmarks.expert.looter import Looter
from tests.bots.tables import TABLES
from tests.engine.positions import Table
from tests.engine.test_whole_games import random_house_rules
from wight import OPTIONS, Batch, ExpertBot, Game, InvalidSetup, load_bot, play_game, simulate
from wight.bots.expert.candidates import candidates
from wight.bots.expert.imagination import Imagination
from wight_engine.queries import state_of


def decide(game, steps=3_000):
    return ExpertBot(steps).decide(game, Random(1))


def two_railways(**second):
    return Table(phase=4, turn=5).corporation("C&N", **second).corporation("IOW", cash=400, trains="3+2", Bob=6)


@pytest.mark.parametrize("tables", [range(3), pytest.param(range(3, 24), marks=pytest.mark.slow)], ids=["few", "many"])
def test_it_finishes_games_under_every_option_both_revisions_and_house_rules(tables):
    assert {option for options, _ in TABLES[:24] for option in options} == set(OPTIONS)
    for index in tables:
        options, players = TABLES[index]
        bots = ["expert:steps=0", "random", "expert:steps=300" if index % 6 == 5 else "greedy", "random"][:players]
        rules = random_house_rules(Random(index)) if index % 3 else None
        line = play_game(Batch(1, bots, options, revision=1 + index % 2, house_rules=rules), index)
        assert "error" not in line, line


def auction(game, rng):
    commands = []
    while game.round["kind"] == "auction":
        commands.append(ExpertBot(0).decide(game, rng))
        game.apply(commands[-1])
    return commands


def test_house_rules_cannot_make_an_auction_long():
    rules = {"starting_cash": {"2": 1_000_000}, "bank": 100_000_000, "privates": {"CMH": {"income": 500_000}}}
    assert len(auction(Game(["Ann", "Bob"], house_rules=rules), Random(0))) < 500


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        {"certificate_limit": {"2": 3}},
        {"starting_cash": {"2": 1_000_000}, "bank": 100_000_000},
        {"starting_cash": {"2": 148}},
        {"trains": {"2+1": {"price": 1_000_000}}},
        {"trains": {"2+1": {"price": 1, "count": 99}}},
    ],
    ids=str,
)
def test_it_finishes_games_under_extreme_house_rules(rules):
    line = play_game(Batch(1, ["expert:steps=0"] * 2, house_rules=rules), 0)
    assert "error" not in line, line


@pytest.mark.parametrize("steps", [-1, 2.5, "many", None, True])
def test_steps_are_a_whole_number(steps):
    with pytest.raises(ValueError, match="steps must be a whole number"):
        ExpertBot(steps)


def test_a_name_may_carry_the_steps():
    assert isinstance(load_bot("expert:steps=50")(), ExpertBot)
    with pytest.raises(InvalidSetup, match="steps"):
        load_bot("expert:steps=-5")


def test_threads_that_share_a_game_make_the_same_move():
    game = two_railways(trains="3+2 4+2").stock_round()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(decide, [game] * 3)) == [decide(Game.restore(game.snapshot()))] * 3


@pytest.mark.parametrize("steps", [0, 3_000])
def test_it_declines_a_pittance_for_its_only_train(steps):
    game = two_railways(trains="4+2").corporation("FYN", cash=100, Bob=5).operating("FYN", "trains")
    game.apply({"type": "buy_train", "train": "4+2", "seller": "C&N", "price": 10})
    assert decide(game, steps) == {"type": "decline"}


@pytest.mark.parametrize(("price", "answers"), [(340, {"decline"}), (350, {"accept", "decline"})])
def test_it_considers_no_offer_below_the_printed_price(price, answers):
    game = two_railways(trains="3+2 4+2").corporation("FYN", cash=400, Bob=5).operating("FYN", "trains")
    game.apply({"type": "buy_train", "train": "4+2", "seller": "C&N", "price": price})
    assert {move.command["type"] for move in candidates(state_of(game), Imagination(), 1, 0)} == answers


@pytest.mark.parametrize("steps", [0, 3_000])
def test_it_takes_a_fortune_for_a_spare_train(steps):
    game = two_railways(trains="3+2 4+2").corporation("FYN", cash=1_000, Bob=5).operating("FYN", "trains")
    game.apply({"type": "buy_train", "train": "3+2", "seller": "C&N", "price": 1_000})
    assert decide(game, steps) == {"type": "accept"}


def test_it_takes_no_train_from_a_rival_who_is_not_asked():
    table = Table(phase=6, turn=7, options="site_rules").corporation("C&N", cash=100)
    game = table.corporation("IOW", trains="6+3 6+3", Bob=6).operating("C&N", "trains")
    assert {"seller": "IOW"}.items() <= game.legal()[0].items()
    assert decide(game) == {"type": "pass"}


def test_it_gives_a_spare_train_to_a_sister_that_has_none():
    table = Table(phase=7, turn=7).corporation("C&N", price=150, cash=50, Ann=8)
    game = table.corporation("IOW", price=200, trains="6+3 6+3", Ann=6).operating("C&N", "trains")
    assert decide(game)["seller"] == "IOW"


def test_it_pays_out_in_the_last_round():
    table = Table(phase=7, turn=9).corporation("C&N", trains="6+3", Ann=7).corporation("IOW", trains="6+3", Bob=6)
    table.state.corporations["C&N"].revenue, table.state.ending = 300, "bank"
    assert decide(table.operating("C&N", "dividend")) == {"type": "dividend", "kind": "payout"}


def test_the_looter_strips_a_corporation_and_dumps_it():
    def table(trains):
        table = Table(phase=4, turn=5).corporation("C&N", cash=50, trains="3+2", Ann=7)
        return table.corporation("IOW", trains=trains, Ann=5, Bob=4)

    taken = Looter().decide(table("3+2 4+2").operating("C&N", "trains"), Random(0))
    assert taken == {"type": "buy_train", "train": "4+2", "seller": "IOW", "price": 10}
    game = table("3+2").stock_round()
    game.apply(Looter().decide(game, Random(0)))
    assert (game.president("IOW"), game.shares("Ann", "IOW")) == ("Bob", 0)


@pytest.mark.slow
def test_the_network_alone_beats_greedy():
    assert simulate(12, ["expert:steps=0", "greedy"], jobs=1)["bots"]["expert:steps=0"]["wins"] >= 9


@pytest.mark.slow
def test_it_moves_trains_between_its_corporations_and_withholds():
    batch, kinds = Batch(3, ["expert:steps=0"] * 3), Counter()
    for index in batch.indexes:
        play_game(batch, index, lambda command: kinds.update([command.get("kind"), "seller" in command]))
    assert min(kinds[True], kinds["withhold"]) >= 6
