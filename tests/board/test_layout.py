from itertools import combinations
from xml.etree import ElementTree

import pytest

import wight_engine as engine
from wight import components
from wight.board.geometry import APOTHEM, EDGES, centre, neighbour, overhang, towards, turned
from wight.board.layout import lay_out
from wight.board.lettering import REVENUE_RADIUS, marks, name_plate

PARTS = components()
FACES = {name: lay_out(name, printed) for name, printed in (PARTS["hexes"] | PARTS["tiles"]).items()}


def discs(face):
    """The centre and radius of each stop and revenue."""
    stops = [(at, stop.radius) for stop in face.stops for at in stop.slots or [stop.at]]
    return stops + [(at, REVENUE_RADIUS) for _, at in marks(face).revenues]


def may_lie_on(tile, printed):
    def towns(face):
        return sum(stop["kind"] != "city" for stop in face["stops"])

    alike = tile.get("label") == printed.get("label") and towns(tile) == towns(printed)
    return alike and ("label" in tile or len(tile["stops"]) == len(printed["stops"]))


def test_neighbours_meet_at_the_middle_of_their_edge():
    for edge in EDGES:
        assert centre("G5") + towards(edge) == pytest.approx(centre(neighbour("G5", edge)) + towards(edge + 3))
    assert towards(0) == pytest.approx(APOTHEM * 1j)
    assert neighbour("G5", 1) == "F6"


def test_track_stays_on_its_tile_and_meets_each_edge_squarely():
    for name, face in FACES.items():
        for piece in face.pieces:
            assert all(overhang(piece.curve.at(step / 10)) < 0.01 for step in range(11)), name
            for end, near, at in zip(piece.ends, (0.001, 0.999), (0, 1), strict=True):
                if end[0] == "e":
                    inwards = piece.curve.at(near) - piece.curve.at(at)
                    assert piece.curve.at(at) == pytest.approx(towards(int(end[1]))), name
                    assert inwards / abs(inwards) == pytest.approx(-towards(int(end[1]), 1), abs=0.01), name


def test_no_track_passes_under_a_stop_that_it_does_not_serve():
    for name, face in FACES.items():
        for index, stop in enumerate(face.stops):
            rails = [p.curve.at(step / 20) for p in face.pieces if f"s{index}" not in p.ends for step in range(21)]
            assert all(abs(rail - at) > stop.radius + 2 for rail in rails for at in stop.slots or [stop.at]), name


def test_stops_and_revenues_lie_on_their_tile_and_clear_of_each_other():
    for name, face in FACES.items():
        assert all(overhang(at) + radius < 0 for at, radius in discs(face)), name
        assert all(abs(a - b) > r + s - 0.01 for (a, r), (b, s) in combinations(discs(face), 2)), name


@pytest.mark.parametrize("hex_id", [hex_id for hex_id, printed in PARTS["hexes"].items() if "name" in printed])
def test_a_name_covers_no_stop_or_revenue_under_any_tile_in_any_rotation(hex_id):
    printed = PARTS["hexes"][hex_id]
    lays = [
        (name, rotation)
        for name, tile in PARTS["tiles"].items()
        if may_lie_on(tile, printed) and hex_id != "J2"
        for rotation in ([0] if tile.get("fixed") else EDGES)
    ]
    for name, rotation in [(hex_id, 0), *lays]:
        plate = name_plate(printed["name"], FACES[name], rotation)
        for at, radius in discs(FACES[name]):
            offset = turned(at, rotation) - plate.at
            gap = complex(
                max(0, abs(offset.real) - plate.size.real / 2), max(0, abs(offset.imag) - plate.size.imag / 2)
            )
            # A line of type has a little air above and below it.
            assert abs(gap) > radius - 2, (name, rotation)


def test_the_components_are_the_engines_with_how_to_draw_them():
    def without_drawing(data):
        if isinstance(data, dict):
            added = ("at", "centre", "picture", "drawing", "notes", "note_facts") + (
                ("colour", "ink") if "ink" in data else ()
            )
            return {key: without_drawing(value) for key, value in data.items() if key not in added}
        return [without_drawing(each) for each in data] if isinstance(data, list) else data

    small = components(["two_player_map"])
    assert [small["market"].pop(key) for key in ("bankruptcy", "end", "rows")] == [0, 340, 2]
    assert without_drawing(small) == engine.box_contents(["two_player_map"])
    assert small["hexes"]["G5"]["centre"] == [540, 207.8]
    assert [stop["at"] for stop in small["tiles"]["744"]["stops"]] == [[0, 22], [0, -22]]
    assert len({corporation["colour"] for corporation in small["corporations"].values()}) == 8


def test_each_tile_has_a_picture_with_all_its_track_and_stops():
    for tile in PARTS["tiles"].values():
        classes = [each.get("class", "").split(" ")[0] for each in ElementTree.fromstring(tile["picture"]).iter()]
        assert (classes.count("track"), classes.count("stop")) == (len(tile["track"]), len(tile["stops"]))
