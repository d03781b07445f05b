import pytest

from wight import Batch, Client, InvalidSetup, load_game, play_batch, play_game
from wight.measures import BUILT_IN

PAIR = ["random", "random"]


def test_the_built_in_measures_agree_with_the_saved_game(tmp_path):
    (line,) = play_batch(Batch(1, ["greedy", "random", "random"], measures=list(BUILT_IN)), 1, tmp_path)
    file, measures = load_game(tmp_path / "game-000000.json"), line["measures"]
    game, phases, founded, failures = file.start(), {}, {}, 0
    starting_cash = game.cash("Seat 0")
    for command in file.commands:
        before = game.copy()
        game.apply(command)
        seat, turn = before.players.index(before.player), before.round["turn"]
        if command["type"] == "par":
            founded.setdefault(command["corporation"], (seat, command["price"], turn))
        if before.step == "choose":
            assert measures["auction"][command.get("private") or command["corporation"]]["seat"] == seat
            spent = [starting_cash - game.cash(player) for player in game.players]
        phases |= {str(game.phase): turn} if game.phase > before.phase else {}
        failures += sum(bool(before.price(each)) and not game.price(each) for each in measures["bankruptcies"])
    lots = measures["auction"].values()
    assert [sum(lot["bid"] + lot["price"] for lot in lots if lot["seat"] == seat) for seat in range(3)] == spent
    assert sorted(lot["order"] for lot in lots) == [1, 2, 3, 4, 5, 6]
    for name, found in measures["corporations"].items():
        assert tuple(found.values()) == (*founded.get(name, [None] * 3), game.price(name))
    assert {phase: turn for phase, turn in measures["phases"].items() if turn} == phases
    assert sum(kind["new"] for kind in measures["trains"].values()) == game.trains_sold
    assert sum(measures["bankruptcies"].values()) == failures


def test_a_users_function_gets_the_game_and_if_it_asks_the_events(tmp_path):
    (tmp_path / "m.py").write_text("def over(game): return game.is_over, float('nan')")

    def last(game, events):
        return events[-1]["type"]

    line = play_game(Batch(1, PAIR, measures=[f"{tmp_path}/m.py:over", last]), 0)
    assert line.pop("measures") == {"over": [True, None], "last": "game_ended"}
    assert line == play_game(Batch(1, PAIR), 0)


@pytest.mark.parametrize(
    ("measure", "why"),
    [(lambda game: 1 / 0, "ZeroDivisionError"), (lambda game: {1}, "not a set"), (lambda game: "x" * 10**6, "bytes")],
)
def test_a_measure_that_fails_fails_its_game(measure, why):
    error = play_game(Batch(1, PAIR, measures=[measure]), 0)["error"]
    assert error.startswith("The measure <lambda> crashed") and why in error


@pytest.mark.parametrize(
    ("measures", "why"),
    [
        (["autcion"], "Choose from auction"),
        ("auction", "a list"),
        (["gone.py:f"], "no file"),
        ([lambda: 1], "must take"),
        ([lambda game: 1, lambda game: 2], "Two measures"),
    ],
)
def test_a_wrong_measure_is_refused_before_any_game(measures, why):
    with pytest.raises(InvalidSetup, match=why):
        Batch(1, PAIR, measures=measures)


def test_a_server_takes_built_in_measures_and_parameters_but_no_file(server_url):
    plan = {"games": 1, "bots": ["planner:steps=1", "random"], "measures": list(BUILT_IN)}
    with Client(server_url) as client:
        lines = list(client.batch_results(client.create_batch(**plan)["id"], follow=True))
        assert lines == [play_game(Batch(**plan), 0)]
        with pytest.raises(Exception, match="measures"):
            client.create_batch(1, PAIR, measures=["m.py:f"])
