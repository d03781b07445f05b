"""What the board takes for granted about the tile supply."""

from wight_engine.board.island import island
from wight_engine.board.layout import STOP, fitting


def every_upgrade(hex):
    layouts = [hex.printed]
    for old in layouts:
        for new in fitting(old, hex.open_edges):
            yield old, new
            if new not in layouts:
                layouts.append(new)


def test_no_lay_that_fits_gives_a_city_another_number():
    cities = 0
    for hex in island(two_player_map=False).hexes.values():
        for old, new in every_upgrade(hex):
            for index in [index for index, stop in enumerate(old.tile.stops) if stop.kind == "city"]:
                edges = {end for end in old.joined[STOP + index] if end < STOP}
                assert new.tile.stops[index].kind == "city"
                assert edges <= set(new.joined[STOP + index]), (hex.id, old.name, new.name)
                cities += 1
    assert cities > 300
