import pytest

from tests.engine.commands import PASS, charter, lay, offered, play, refusal, to_act, token
from tests.engine.positions import EAST, RYDE, Table


def hexes_offered(game):
    return {offer["hex"] for offer in offered(game, "lay_tile")}


def test_a_tile_must_join_the_network_and_keep_to_the_map():
    game = Table().corporation("IOW").operating()
    assert hexes_offered(game) == {"J4"}
    assert [offer["rotation"] for offer in game.legal() if offer.get("tile") == "57"] == [2, 5]
    assert [offer["rotation"] for offer in game.legal() if offer.get("tile") == "5"] == [1]


def test_two_yellow_tiles_without_cities_may_be_laid_in_one_turn():
    game = Table().tiles("J4:5:1").corporation("IOW", trains="2+1").operating()
    play(game, lay("I5", 742, 2), lay("H4", 744, 2))
    assert game.step == "run"


def test_a_city_takes_the_whole_turn_and_cannot_come_second():
    game = Table().corporation("IOW", trains="2+1").operating()
    play(game, lay("J4", 57, 2))
    assert game.step == "run"
    game = Table().tiles("J4:5:1").corporation("IOW").operating()
    play(game, lay("I5", 741, 4))
    assert (game.step, hexes_offered(game)) == ("track", set())


def test_terrain_costs_60_for_the_first_tile_and_nothing_for_an_upgrade():
    game = Table(phase=3).tiles(RYDE).corporation("IOW", cash=60, trains="3+2").operating()
    play(game, lay("K5", 743, 2))
    assert game.treasury("IOW") == 0
    game = Table(phase=3).tiles(RYDE, "K5:743:2").corporation("IOW", trains="3+2").operating()
    assert lay("K5", 749, 2) in game.legal()


def test_a_replaced_tile_returns_to_the_supply():
    game = Table(phase=3).tiles(RYDE).corporation("IOW", trains="2+1").operating()
    before = game.view()["tile_supply"]
    play(game, lay("J4", 205, 5))
    assert game.view()["tile_supply"] == before | {"57": before["57"] + 1, "205": 0}


def test_a_token_stays_with_its_city_when_an_upgrade_adds_another():
    game = Table(phase=3).corporation("IOW", trains="2+1", tokens="I11-0").operating()
    play(game, lay("I11", 760, 0))
    assert charter(game, "IOW")["tokens"] == ["I11-0", "I3-0"]


@pytest.mark.parametrize(("train", "in_reach"), [("2+1", False), ("3+2", True)])
def test_a_city_can_be_upgraded_only_if_the_biggest_train_could_call_there(train, in_reach):
    game = Table(phase=3).tiles("J4:6:0 J6:746:0").corporation("IOW", trains=train).operating()
    assert "J4" in hexes_offered(game)
    assert ("J6" in hexes_offered(game)) is in_reach


def test_a_town_just_beyond_the_last_city_in_reach_can_be_upgraded():
    game = Table(phase=3).tiles("J4:5:1 I5:743:1").corporation("IOW", trains="2+1").operating()
    assert lay("I5", 749, 1) in game.legal()


def test_an_upgrade_must_add_track_or_revenue_within_reach():
    game = Table(phase=3).tiles("J4:5:1 I5:743:1 H6:8:4").corporation("IOW", trains="2+1").operating()
    assert refusal(game, lay("H6", 16, 4)).code == "out_of_reach"  # the new piece joins nothing


@pytest.mark.parametrize(("stop", "allowed"), [("742", True), ("748", False)], ids=["one town", "two towns"])
def test_an_upgrade_can_fail_only_the_test_before_the_lay(stop, allowed):
    """Three cities and two towns on, the new tile's halt is in reach of a 3+2, but neither old stop of Merstone is."""
    table = Table(options="no_skip_towns", phase=5).tiles(f"J4:5:1 I5:{stop}:2 H4:754:3 H6:7:2 G5:773:0")
    game = table.corporation("IOW", trains="3+2").operating()
    assert (lay("G7", 761, 0) in game.legal()) is allowed


def test_a_network_goes_into_a_city_full_of_rivals_but_not_through_it():
    table = Table(phase=5).tiles(EAST).corporation("IOW", trains="5+3").corporation("C&N", price=90, tokens="J4-0")
    assert hexes_offered(table.operating()) == {"I3", "J4"}


def test_a_corporation_in_receivership_builds_nothing_and_the_priority_player_acts_for_it():
    game = Table().tiles(RYDE).corporation("IOW", market=5, cash=99, trains="2+1").priority("Bob").operating()
    assert (game.player, to_act(game)) == ("Bob", ("IOW", "run"))


def test_once_building_is_closed_a_turn_begins_with_the_run():
    game = Table(phase=9).tiles(RYDE).corporation("IOW", cash=99, trains="6+3").building_closed().operating()
    assert game.step == "run"


def test_tokens_cost_40_and_then_100():
    game = Table().tiles(EAST).corporation("IOW", cash=150, trains="2+1", tokens="J4-0").operating("IOW", "token")
    assert game.legal() == [token("J6-0"), token("J8-0"), PASS]
    play(game, token("J8-0"))
    assert (game.treasury("IOW"), game.step) == (50, "run")


@pytest.mark.parametrize("corporation", [{"cash": 39, "trains": "2+1"}, {"cash": 99, "insolvent": True}])
def test_a_corporation_that_cannot_pay_or_is_insolvent_is_not_asked_for_a_token(corporation):
    assert Table().tiles(RYDE).corporation("IOW", **corporation).operating("IOW", "token").step == "run"


def test_one_slot_of_a_home_city_is_kept_until_its_corporation_has_taken_it():
    def cities(tile):
        table = Table(phase=5).tiles(f"J4:5:1 I5:743:1 H6:8:4 H8:741:2 G7:{tile}:0")
        return table.corporation("IOW", cash=40).operating("IOW", "token").legal()

    assert token("G7-0") not in cities(761)
    assert token("G7-0") in cities(775)
