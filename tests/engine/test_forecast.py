import pytest

from tests.engine.commands import PASS, buy_train, happened, play, play_quietly, sell
from tests.engine.positions import NAMES, Table, five_railways
from tests.recordings import RECORDED, recording
from wight_engine import Game

FIRST = {"revenues": {"C&N": 30, "IWNJ": 40, "FYN": 50, "IOW": 60, "S&C": 80}, "nationalised": ["C&N", "IWNJ"]}
SECOND = {"revenues": {"FYN": 50, "IOW": 60, "S&C": 80}, "nationalised": ["FYN", "IOW"]}


def test_a_forecast_gives_each_rounds_revenues_and_the_final_scores():
    game = five_railways(Table(phase=9).nationalisation()).operating()
    assert game.forecast() == {
        "hypothetical": False,
        "rounds": [FIRST, SECOND],
        "scores": {"Ann": 500 + (30 + 2 * 50 + 2 * 80) // 2 + 1500, "Bob": 500 + (40 + 2 * 60) // 2 + 1000},
        "winners": ["Ann"],
    }


def test_in_mid_round_it_includes_those_that_have_had_their_turn():
    game = five_railways(Table(phase=9).nationalisation(), cash=800).operating()
    whole = game.forecast()
    for moment in (("IWNJ", "track"), ("FYN", "run"), ("FYN", "trains")):
        play_quietly(game, until=lambda game, moment=moment: (game.corporation, game.step) == moment)
        assert game.forecast() == whole
    play_quietly(game, until=lambda game: game.round["number"] == 2)
    assert game.forecast() == whole | {"rounds": [SECOND]}


@pytest.mark.parametrize("start", [Table.stock_round, Table.operating])
def test_before_nationalisation_it_is_as_if_that_began_now_with_a_new_round(start):
    game = start(five_railways(Table(phase=6)).privates(Bob="RPSC"))
    before = game.snapshot()
    forecast = game.forecast()
    assert (forecast["hypothetical"], forecast["rounds"]) == (True, [FIRST, SECOND])
    assert forecast["scores"]["Bob"] == game.value("Bob") + 2 * 30 + (40 + 2 * 60) // 2
    assert game.snapshot() == before


def test_a_corporation_discards_and_buys_only_what_it_must():
    table = Table(phase=6).corporation("IOW", cash=2000).corporation("C&N", Bob=5, trains="4+2 5+3 6+3")
    assert table.stock_round().forecast()["scores"] == {"Ann": 500 + 5 * 90, "Bob": 500 + 5 * 90}


def test_an_offer_for_a_train_lapses():
    table = Table().corporation("C&N", Bob=5, trains="2+1").corporation("IOW", cash=50)
    game = table.operating("IOW", "trains")
    before = game.forecast()
    play(game, buy_train("2+1", "C&N", 50))
    assert game.forecast() == before


def test_a_broken_bank_leaves_one_round():
    game = five_railways(Table(phase=6), without="S&C").corporation("VYSC").cash(Ann=10_000).stock_round()
    play(game, sell("VYSC"))
    assert len(game.forecast()["rounds"]) == 1


def test_with_nothing_floated_there_is_one_empty_round_and_after_the_end_none():
    assert Game(NAMES).forecast()["rounds"] == [{"revenues": {}, "nationalised": []}]
    game = Table(turn=100).stock_round()
    play(game, PASS, PASS)
    assert game.forecast() == {"hypothetical": False, "rounds": []} | {k: game.result[k] for k in ("scores", "winners")}


def nationalising():
    names = [path.name.split(".")[0] for path in RECORDED]
    return [name for name in names if recording(name)[-1]["state"]["nationalisation"]]


def test_in_recorded_games_it_agrees_with_playing_on_by_hand():
    assert nationalising()
    for name in nationalising():
        first, *lines = recording(name)
        game = Game(first["players"], first["options"])
        for number, line in enumerate(lines):
            if number % 4 == 0 and game.view()["nationalisation"]:
                forecast, by_hand = game.forecast(), game.copy()
                events = play_quietly(by_hand)
                assert forecast["scores"] == by_hand.result["scores"]
                assert sorted(name for round in forecast["rounds"] for name in round["nationalised"]) == sorted(
                    event["corporation"] for event in happened(events, "corporation_nationalised")
                )
            game.apply(line["command"])
