"""Games part-way through a recording, and their drawings as trees."""

from xml.etree import ElementTree

from tests.recordings import recording
from wight import Game, board_svg


def played(name, commands=None):
    first, *rest = recording(name)
    game = Game(first["players"], first["options"])
    for line in rest[:commands]:
        game.apply(line["command"])
    return game


def richest_run(name):
    """The game at the step `run` where the most is to be earned."""
    lines = recording(name)
    at_run = [index for index, line in enumerate(lines) if "runs" in line]
    return played(name, max(at_run, key=lambda index: lines[index]["runs"]["best_revenue"]["revenue"]))


def drawing(game, routes=None):
    return ElementTree.fromstring(board_svg(game, routes))


def of_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def hex_of(board, hex_id):
    return board.find(f".//*[@data-hex='{hex_id}']")


def words(element):
    return [each.text for each in element.iterfind(".//{*}text")]
