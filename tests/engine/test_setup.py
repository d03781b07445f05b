import copy
import json
import pickle

import pytest

from tests.engine.commands import PASS, bid, lay, play, refusal
from tests.engine.positions import NAMES, Table
from tests.recordings import SHARED_GAMES, needs_shared_games
from wight_engine import MAX_NAME_LENGTH, OPTIONS, REVISION, Game, InvalidSetup, UnknownRevision, box_contents


@pytest.mark.parametrize(("players", "cash", "limit"), [(2, 1000, 32), (3, 670, 21), (4, 500, 16)])
def test_cash_and_the_certificate_limit_go_by_the_number_of_players(players, cash, limit):
    game = Game(NAMES[:players])
    assert ({game.cash(name) for name in game.players}, game.view()["certificate_limit"]) == ({cash}, limit)


@pytest.mark.parametrize(
    "names",
    [
        ["Zoë", "Ζωή", "Зоя", "زوي"],
        ["美咲", "민준", "अर्जुन", "👩‍👧"],
        ["bank", "IOW", "{cash}", "<b>%s</b>"],
        ["a b", "a:b", "x" * MAX_NAME_LENGTH, "0"],
    ],
)
def test_names_in_any_script_are_kept_as_given(names):
    game = Game.restore(json.loads(json.dumps(Game(names).snapshot())))
    assert list(game.players) == list(game.view()["players"]) == names
    for name in names:
        assert refusal(game, bid(9999)).message.startswith(f"{name} has £500")
        assert play(game, PASS)[0]["text"] == f"{name} passes."


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["Ann"], "2 to 4 players, not 1"),
        ([*NAMES, "Eve"], "2 to 4 players, not 5"),
        ("AB", "a list of names"),
        (None, "a list of names"),
        (["Ann", 7], "must be text"),
        (["Ann", ""], "empty"),
        (["Ann", " \u200b"], "empty"),
        (["Ann", "ANN "], "Two players"),
        (["Zo\u00eb", "Zoe\u0308"], "Two players"),
        (["Ann", "x" * (MAX_NAME_LENGTH + 1)], "more than 40"),
        (["Ann", "B\nob"], "control character"),
        (["Ann", "\x1b[2JBob"], "control character"),
        (["Ann", "Bob\u202e"], "control character"),
        (["Ann", "Bob\ud800"], "control character"),
    ],
    ids=ascii,
)
def test_bad_players_are_refused_with_the_cause(players, cause):
    with pytest.raises(InvalidSetup, match=cause) as refused:
        Game(players)
    assert refused.value.code == "bad_players"
    assert refused.value.message.isprintable()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["fog"], "no option 'fog'"),
        ([["site_rules"]], "must be text"),
        ("site_rules", "a list of names"),
        (None, "a list of names"),
        (["simplified_insolvency", "original_insolvency"], "cannot be combined"),
        (["simplified_insolvency", "original_game", "site_rules"], "cannot be combined"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(InvalidSetup, match=cause) as refused:
        Game(NAMES, options)
    assert refused.value.code == "bad_options"


def test_options_are_kept_sorted_and_not_expanded():
    assert Game(NAMES, ["site_rules", "original_game", "site_rules"]).options == ("original_game", "site_rules")


@pytest.mark.parametrize("revision", [0, REVISION + 1, "1", True])
def test_an_unknown_revision_is_refused_in_a_new_game_and_in_a_snapshot(revision):
    with pytest.raises(UnknownRevision):
        Game(NAMES, revision=revision)
    with pytest.raises(UnknownRevision):
        Game.restore(Game(NAMES).snapshot() | {"revision": revision})


def test_a_snapshot_that_lacks_any_part_is_a_value_error():
    snapshot = Game(NAMES).snapshot()
    for broken in [None, [], "text", *({k: v for k, v in snapshot.items() if k != key} for key in snapshot)]:
        with pytest.raises(ValueError, match="cannot be read"):
            Game.restore(broken)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_pythons_own_ways_to_copy_give_an_independent_game(clone):
    game = Table().corporation("IOW", trains="2+1").operating()
    other = clone(game)
    play(other, lay("J4", 57, 2))
    assert (game.step, game.view()["tiles"], other.best_run()["revenue"]) == ("track", {}, 50)


@pytest.mark.parametrize("option", ["two_player_map", "original_game"])
def test_the_first_editions_map_lacks_three_hexes_and_two_tiles(option):
    full, small = box_contents(), box_contents([option])
    assert set(full["hexes"]) - set(small["hexes"]) == {"A5", "A7", "E11"}
    assert [name for name, tile in full["tiles"].items() if tile != small["tiles"][name]] == ["770", "776"]
    game = Table(options=option).corporation("FYN").operating()
    assert game.view()["tile_supply"] == {name: tile["count"] for name, tile in small["tiles"].items()}
    assert refusal(game, lay("A5", 743, 1)).code == "unknown_name"


def test_the_components_are_the_callers_to_change():
    expected, changed = json.dumps(box_contents()), box_contents()
    changed["options"].clear()
    changed["hexes"]["J2"]["stops"][0]["revenue"].clear()
    assert json.dumps(box_contents()) == expected


@needs_shared_games
def test_the_components_equal_the_reference():
    reference = json.loads((SHARED_GAMES.parent / "rules" / "components.json").read_text(encoding="utf-8"))
    del reference["two_player_map"]
    assert box_contents() == reference | {"options": OPTIONS}
