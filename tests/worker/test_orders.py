from dataclasses import replace
from itertools import pairwise

import pytest

from tests.recordings import needs_shared_games
from tests.service.hosting import FIRST_RUN, FIRST_STOCK_ROUND, PASS, SECOND_STOCK_ROUND, Hosted, replayed, work
from wight_service.actions import moves
from wight_service.model.credentials import Credentials
from wight_service.model.seats import Orders
from wight_service.model.work import Work

ALL_ORDERS = Orders(pass_when_forced=True, run="revenue", pass_stock_round=True, buy_until_floated="C&N")
LASTING_ORDERS = Orders(pass_when_forced=True, run="revenue")


def buy(corporation):
    return {"type": "buy_share", "corporation": corporation, "source": "ipo"}


def orders_of(game, player):
    return game.service.hosted_games.record(game.id).seat_of(player).orders


def made_by_orders(game):
    return [(body["player"], body["command"]) for body in game.bodies() if body.get("by") == "order"]


def test_an_order_makes_the_best_run_and_the_log_says_so(service):
    game = Hosted(service, to=FIRST_RUN)
    game.seat("S1", orders=Orders(run="revenue"))
    work(service)
    assert [(player, command["type"]) for player, command in made_by_orders(game)] == [("S1", "run_routes")]
    assert game.hosted.position.game.view()["earnings"] == {"revenue": 50, "subsidy": 0}


def test_pass_when_forced_leaves_a_choice_to_the_player(service):
    game = Hosted(service, to=FIRST_STOCK_ROUND)
    game.seat("S3", orders=Orders(pass_when_forced=True))
    work(service)
    assert game.version == FIRST_STOCK_ROUND


def test_a_move_that_gives_the_turn_to_an_order_asks_for_a_worker_at_once(backend, service):
    game = Hosted(service, to=FIRST_STOCK_ROUND)
    game.seat("S2", orders=Orders(pass_stock_round=True))
    backend.sent.clear()
    game.play(PASS, "S3")
    assert Work("bots", game.id) not in backend.sent
    game.play(PASS, "S1")
    assert Work("bots", game.id) in backend.sent


def test_orders_alone_float_a_corporation_and_end_the_stock_round(service):
    game = Hosted(service, to=FIRST_STOCK_ROUND)
    game.seat("S1", orders=Orders(buy_until_floated="IOW", pass_stock_round=True))
    for player in ("S2", "S3"):
        game.seat(player, orders=Orders(pass_stock_round=True))
    work(service)
    assert made_by_orders(game) == [(line["player"], line["command"]) for line in game.lines[26:37]]
    assert not any(seat.orders for seat in game.hosted.record.seats)


def test_buying_ends_when_the_corporation_floats(service):
    game = Hosted(service, to=32)
    game.seat("S1", orders=Orders(buy_until_floated="IOW", pass_stock_round=True))
    game.play(buy("IOW"), "S1")
    assert orders_of(game, "S1") == Orders(pass_stock_round=True)


def test_an_order_that_cannot_buy_waits_for_the_player(service):
    game = Hosted(service, to=FIRST_STOCK_ROUND)
    game.seat("S3", orders=Orders(buy_until_floated="FYN"))
    work(service)
    assert game.version == FIRST_STOCK_ROUND


@pytest.mark.parametrize(
    ("version", "command", "seat"),
    [
        pytest.param(35, PASS, "S2", id="the stock round ends"),
        pytest.param(29, {"type": "sell_shares", "corporation": "IOW", "count": 1}, "S2", id="another sells"),
        pytest.param(
            SECOND_STOCK_ROUND + 1, {"type": "par", "corporation": "FYN", "price": 68}, "S2", id="another starts"
        ),
        pytest.param(FIRST_STOCK_ROUND, buy("C&N"), "S2", id="another buys into the seat's corporation"),
    ],
)
def test_the_stock_round_orders_lapse_and_the_others_stay_when(service, version, command, seat):
    game = Hosted(service, to=version)
    game.seat(seat, orders=ALL_ORDERS)
    game.play(command)
    assert orders_of(game, seat) == LASTING_ORDERS


@pytest.mark.parametrize(
    ("version", "command", "seat"),
    [
        pytest.param(FIRST_STOCK_ROUND, PASS, "S2", id="another passes"),
        pytest.param(FIRST_STOCK_ROUND, buy("IOW"), "S2", id="another buys elsewhere"),
        pytest.param(29, {"type": "sell_shares", "corporation": "IOW", "count": 1}, "S1", id="the seat itself sells"),
        pytest.param(26, buy("IOW"), "S1", id="the seat itself buys"),
        pytest.param(39, PASS, "S3", id="an operating round ends"),
    ],
)
def test_no_order_lapses_when(service, version, command, seat):
    game = Hosted(service, to=version)
    game.seat(seat, orders=ALL_ORDERS)
    game.play(command)
    assert orders_of(game, seat) == ALL_ORDERS


@pytest.mark.parametrize(("version", "shares", "kept"), [(30, 4, LASTING_ORDERS), (33, 5, ALL_ORDERS)])
def test_a_rivals_purchase_ends_no_order_of_a_president_who_holds_half(service, version, shares, kept):
    game = Hosted(service, to=version)
    game.seat("S1", orders=ALL_ORDERS)
    assert game.hosted.position.game.shares("S1", "IOW") == shares
    game.play(buy("IOW"), "S2")
    assert orders_of(game, "S1") == kept


def test_no_order_moves_in_an_abandoned_game(service):
    game = Hosted(service, to=FIRST_RUN)
    game.seat("S1", orders=Orders(run="total"))
    service.games.change(game.id, lambda hosted: replace(hosted.record, abandoned=True))
    work(service)
    assert game.version == FIRST_RUN


@pytest.mark.parametrize(
    "name", ["random-0002", pytest.param("real-bank", marks=[needs_shared_games, pytest.mark.slow])]
)
def test_forced_passes_and_best_runs_need_no_request(service, name):
    """Where the recording ran less than its best, the host takes the order's run back to stay on its course."""
    game, recorded, read_to = Hosted(service, name), replayed(name, 0), 0
    for before, line in pairwise(game.lines):
        if not orders_of(game, line["player"]):
            game.seat(line["player"], orders=LASTING_ORDERS)
        work(service, "bots")
        events = recorded.apply(line["command"])
        if before["legal"] != [PASS] and "runs" not in before:
            read_to = moves.submit(
                service, Credentials(game.token(line["player"])), game.id, read_to, line["command"]
            ).hosted.position.version
            continue
        read_to += 1
        made = service.log.entry(game.id, read_to).body()
        assert (made["by"], made["command"]["type"]) == ("order", line["command"]["type"])
        if "runs" in before:
            assert earnings(made["events"]) == earnings([{"type": "routes_run", **before["runs"]["best_revenue"]}])
            if earnings(made["events"]) != earnings(events):
                game.rewind(read_to - 1)
                read_to = game.play(line["command"]).hosted.position.version
    assert game.hosted.position.game.result["scores"] == game.lines[-1]["state"]["result"]["scores"]


def earnings(events):
    return [(event["revenue"], event["subsidy"]) for event in events if event["type"] == "routes_run"]
