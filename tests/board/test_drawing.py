import pytest

import wight
from tests.board.positions import drawing, hex_of, of_class, played, richest_run, words
from tests.recordings import RECORDED
from wight import Game, InvalidSetup, board_svg, components

NAMES = [path.name.removesuffix(".jsonl.xz") for path in RECORDED]
ALLOWED = {"svg", "g", "title", "path", "polygon", "circle", "rect", "text"}


def test_a_new_game_shows_every_hex_and_its_name():
    board = drawing(Game(["Ann", "Bob"]))
    hexes = components()["hexes"]
    assert [each.get("data-hex") for each in of_class(board, "hex")] == list(hexes)
    for hex_id, printed in hexes.items():
        name = board.find(f".//*[@data-names='{hex_id}']/*")
        assert (" ".join(line.text for line in name.findall("{*}text")) if name is not None else None) == printed.get(
            "name"
        )


def test_terrain_costs_and_the_piers_revenues_are_printed():
    board = drawing(Game(["Ann", "Bob"]))
    assert words(hex_of(board, "H6")) == ["£60"]
    assert words(hex_of(board, "J2")) == ["0", "20", "40"]


def test_the_two_player_map_has_fewer_hexes_and_one_wall_less():
    full, small = drawing(Game(["Ann", "Bob"])), drawing(Game(["Ann", "Bob"], ["two_player_map"]))
    assert hex_of(full, "A5") is not None
    assert hex_of(small, "A5") is None
    assert [len(of_class(board, "walls")[0]) for board in (full, small)] == [6, 5]


def test_a_home_city_is_marked_until_its_token_is_placed():
    def marks(game):
        home = hex_of(drawing(game), "I3")
        return [[each.get("data-corporation") for each in of_class(home, kind)] for kind in ("reservation", "token")]

    assert marks(played("worked-example", 0)) == [["IOW"], []]
    assert marks(played("worked-example")) == [[], ["IOW"]]


@pytest.mark.parametrize("name", NAMES)
def test_a_finished_game_shows_each_tile_and_token_where_it_lies(name):
    game = played(name)
    state, board = game.view(), drawing(game)
    tiles = {
        each.get("data-hex"): {"tile": each.get("data-tile"), "rotation": int(each.get("data-rotation"))}
        for each in board.iterfind(".//*[@data-tile]")
    }
    tokens = [
        (token.get("data-corporation"), stop.get("data-stop"))
        for stop in of_class(board, "stop")
        for token in of_class(stop, "token")
    ]
    assert tiles == state["tiles"]
    assert sorted(tokens) == sorted(
        (id_, stop) for id_, each in state["corporations"].items() for stop in each["tokens"]
    )


def test_a_route_marks_just_the_track_that_it_runs_over():
    board = drawing(played("worked-example"), [{"train": "2+1", "path": ["I3-0", "J4-0"]}])
    marked = [
        (each.get("data-hex"), track.get("data-ends"))
        for each in of_class(board, "hex")
        for track in of_class(each, "track")
        if of_class(track, "route")
    ]
    assert marked == [("I3", "I3-0 J4"), ("J4", "I3 J4-0")]


@pytest.mark.parametrize("name", NAMES)
def test_each_train_of_a_run_has_its_own_pattern_and_a_line_in_the_key(name):
    game = richest_run(name)
    routes = game.best_run()["routes"]
    board = drawing(game, routes)
    (hexes,), (key,) = of_class(board, "hexes"), of_class(board, "run-key")
    patterns = {line.get("data-route"): line[1].get("stroke-dasharray") for line in of_class(hexes, "route")}
    assert len(set(patterns.values())) == len(patterns) == len(routes) > 0
    for route, caption in zip(routes, words(key), strict=True):
        assert caption.startswith(route["train"])
        assert caption.endswith(f"£{route['revenue']}")


@pytest.mark.parametrize(
    ("route", "message"),
    [
        ({"train": "2+1", "path": ["I3-0", "H4", "G5-0"]}, "Route 1 does not follow the track at I3"),
        ({"train": "2+1", "path": ["Z9-0", "<b>"]}, "Route 1 does not follow the track at Z9"),
        ({"train": "2+1", "path": ["I3-0"]}, "Route 1 has fewer than two stops"),
        ({"train": "<b>", "path": ["I3-0", "J4-0"]}, "Route 1 is for a train that does not exist"),
        ({"train": "2+1"}, "Route 1 must have a `train` as text, and a `path`"),
        ({"train": "2+1", "path": "I3-0 J4-0"}, "Route 1 must have"),
        ({"train": "2+1", "path": [1, 2]}, "Route 1 must have"),
        (["I3-0", "J4-0"], "Route 1 must have"),
    ],
)
def test_a_route_that_cannot_be_drawn_is_refused(route, message):
    with pytest.raises(ValueError, match=message):
        board_svg(played("worked-example"), [route])


def test_a_whole_run_in_place_of_its_routes_is_refused():
    with pytest.raises(ValueError, match="The routes must be a list"):
        board_svg(played("worked-example"), {"revenue": 0, "routes": []})


@pytest.mark.parametrize("options", ["two_player_map", None])
def test_the_components_refuse_options_that_are_no_list_as_a_game_does(options):
    with pytest.raises(InvalidSetup, match="The options must be a list of names"):
        components(options)


def test_the_drawing_has_nothing_that_a_strict_content_policy_would_block():
    game = richest_run("random-0022")
    for element in drawing(game, game.best_run()["routes"]).iter():
        assert element.tag.rpartition("}")[2] in ALLOWED
        assert not [name for name in element.attrib if name in ("style", "href") or name.startswith("on")]


def test_a_game_shows_its_board_in_a_notebook():
    game = wight.Game(["Ann", "Bob"])
    assert game._repr_svg_() == board_svg(game)
