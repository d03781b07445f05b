"""`moves()` and `key()`, for bots that search."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from tests.engine.positions import EAST, NAMES, RYDE, Table
from tests.engine.temperaments import decide
from wight_engine import OPTIONS, Game, canonical_command

PASS = {"type": "pass"}


def positions(temperament, players=3, options=(), seed=1):
    game, rng = Game(NAMES[:players], options), Random(seed)
    while not game.is_over:
        yield game
        game.apply(decide(game, temperament, rng))
    yield game


def after(game, *commands):
    game = game.copy()
    for command in commands:
        game.apply(command)
    return game


def bids(*amounts):
    return [{"type": "bid", "amount": amount} for amount in amounts]


def sale(corporation):
    return {"type": "sell_shares", "corporation": corporation, "count": 1}


def lay(hex, tile, rotation):
    return {"type": "lay_tile", "hex": hex, "tile": tile, "rotation": rotation}


def ask(price):
    return [{"type": "buy_train", "train": "2+1", "seller": "C&N", "price": price}, {"type": "decline"}]


def buying_a_train():
    table = Table().corporation("IOW", cash=405).corporation("C&N", Bob=5, trains="2+1")
    return table.operating("IOW", "trains")


@pytest.mark.parametrize("temperament", ["reckless", "hoarding"])
def test_every_move_is_accepted_and_every_offer_has_a_move(temperament):
    for game in positions(temperament):
        moves = game.moves()
        assert len({json.dumps(move) for move in moves}) == len(moves)
        assert [canonical_command(move) for move in moves] == moves
        for move in moves:
            after(game, move)
        for offer in game.legal():
            fixed = {name: value for name, value in offer.items() if not isinstance(value, dict)}
            assert any(fixed.items() <= move.items() for move in moves)
    assert moves == []


def test_prices_are_sampled_from_end_to_end():
    assert [move["price"] for move in buying_a_train().moves() if "seller" in move] == [10, 120, 250, 400]
    assert after(Game(NAMES[:2]), *bids(965)).moves() == [*bids(970), PASS]


def test_the_move_of_a_run_is_the_best_run():
    game = Table(phase=4).tiles(EAST).corporation("IOW", trains="4+2").operating("IOW", "run")
    (move,) = game.moves()
    assert game.price_run(move["routes"])["revenue"] == game.best_run()["revenue"] > 0


def test_a_copy_and_a_restored_snapshot_have_the_key_and_no_earlier_position_has():
    seen = set()
    for game in positions("reckless"):
        assert game.key() == game.copy().key() == Game.restore(json.loads(json.dumps(game.snapshot()))).key()
        assert game.key() not in seen
        seen.add(game.key())


def test_transpositions_have_one_key():
    auction = Game(NAMES[:2])
    assert after(auction, *bids(5, 10, 40)).key() == after(auction, *bids(40)).key()
    market = Table().corporation("IOW").corporation("C&N", price=74).stock_round()
    assert after(market, sale("IOW"), sale("C&N")).key() == after(market, sale("C&N"), sale("IOW")).key()
    assert after(buying_a_train(), *ask(10), *ask(50)).key() == after(buying_a_train(), *ask(50)).key()


def test_a_symmetrical_tile_has_one_key_for_like_rotations():
    game = Table().corporation("IOW", trains="2+1").operating()
    assert after(game, lay("J4", "57", 2)).key() == after(game, lay("J4", "57", 5)).key()
    lays = [move for move in game.moves() if move.get("tile") in ("5", "6")]
    assert len({after(game, move).key() for move in lays}) == len(lays) == 2


def test_what_the_view_does_not_show_still_counts():
    assert len({after(buying_a_train(), *asked).key() for asked in ([], ask(10), ask(50))}) == 3
    game = Table(3).corporation("IOW").stock_round()
    for field, value in [("passes", 1), ("sold_in_round", ((1, "IOW"),)), ("sold_in_turn", ("IOW",))]:
        other = game.copy()
        setattr(other._state, field, value)
        assert other.view() == game.view()
        assert other.key() != game.key()


def test_the_setup_counts_but_not_the_names():
    games = [Game(NAMES[:players]) for players in (2, 3, 4)]
    games += [Game(NAMES[:2], [option]) for option in OPTIONS]
    games += [Game(NAMES[:2], revision=1)]
    games += [Game(NAMES[:2], house_rules={"trains": {"3+2": {"price": price}}}) for price in (280, 290)]
    assert len({game.key() for game in games}) == len(games)
    assert Game(["X", "Y"], house_rules={"trains": {"3+2": {"price": 300}}}).key() == games[0].key()


@pytest.mark.parametrize("temperament", ["reckless", "hoarding"])
def test_positions_with_one_key_play_on_alike(temperament):
    """Pairs are found two moves ahead, and each is then played on side by side."""
    rng, pairs = Random(2), []
    for game in (game for game in positions(temperament) if rng.random() < 0.15):
        found = {}
        for child in [after(game, move) for move in game.moves()[:8]]:
            for reached in [after(child, move) for move in child.moves()[:8]]:
                first = found.setdefault(reached.key(), reached)
                if first.snapshot() != reached.snapshot():
                    pairs.append((first.copy(), reached))
    assert len(pairs) >= 20
    for one, other in rng.sample(pairs, 20):
        for _ in range(40):
            assert (one.key(), one.player, one.standings()) == (other.key(), other.player, other.standings())
            assert sorted(map(json.dumps, one.legal())) == sorted(map(json.dumps, other.legal()))
            if not one.is_over:
                command = decide(one, temperament, rng)
                one.apply(command)
                other.apply(command)


def test_another_process_gives_the_same_keys():
    games = [game.copy() for game in positions("reckless")][::25]
    program = "import json, sys, wight_engine as e; print([e.Game.restore(s).key() for s in json.load(sys.stdin)])"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        input=json.dumps([game.snapshot() for game in games]).encode(),
        env=os.environ | {"PYTHONHASHSEED": "123", "WIGHT_PURE": "1"},
    )
    assert json.loads(printed) == [game.key() for game in games]


def test_both_builds_give_this_key():
    game = Table(house_rules={"bank": 9000}).tiles(RYDE).corporation("IOW", trains="2+1").operating()
    assert game.key() == 0x67B5B44211DA6C2AF9CD95E720534AAA
