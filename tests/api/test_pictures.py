import json
import struct
from pathlib import Path

import pytest

import wight
from tests.api.caller import Table, problem
from tests.service.hosting import FIRST_RUN, replayed
from wight.board import raster
from wight.board.svg import document, text
from wight_api import pictures

RECEIVERS_RUN = Path(__file__).parents[1] / "fixtures" / "revision-1" / "receivers-run.json"


@pytest.fixture
def drawn(monkeypatch):
    """Each picture is the SVG that it would be made from."""
    drawn = []
    monkeypatch.setattr(pictures, "_draw", lambda svg: drawn.append(svg) or svg)
    return drawn


def test_the_png_is_the_librarys_picture(api):
    game = api.game(to=FIRST_RUN)
    picture = api.get(f"{game.path}/board.png")
    assert (picture.mimetype, picture.data[1:4]) == ("image/png", b"PNG")
    assert struct.unpack(">II", picture.data[16:24]) == (1600, 1083)
    assert picture.data == wight.board_png(replayed("worked-example", FIRST_RUN))


@pytest.mark.parametrize("family", [wight.board.palette.SANS, wight.board.palette.SERIF])
def test_text_is_drawn_without_the_machines_fonts(family):
    def picture(words):
        return raster.rasterised(document([text(words, 9, 50 + 5j, font_family=family)], 0j, 100 + 10j))

    assert len({picture(words) for words in ("", "£", "–", "&", "Ryde")}) == 5


def test_a_preview_shows_what_the_move_will(api, drawn):
    game = api.game(to=FIRST_RUN)
    body = {"version": FIRST_RUN, "commands": [game.lines[FIRST_RUN + 1]["command"]]}
    previewed = api.post(f"{game.path}/previews/board.png", body).data
    assert previewed != api.get(f"{game.path}/board.png").data
    game.play_to(FIRST_RUN + 1)
    assert previewed == api.get(f"{game.path}/board.png").data == api.get(f"{game.path}/board.svg").data
    assert problem(api.post(f"{game.path}/previews/board.png", body | {"version": 0})) == (422, "wrong_step")


def test_a_receivers_picture_marks_the_run_that_replaced_the_one_sent(api, drawn):
    file = json.loads(RECEIVERS_RUN.read_text(encoding="utf-8"))
    table = Table(api, api.post("/v1/games", {"players": file["players"]}).json)
    old, game, version = wight.Game(file["players"], revision=1), wight.Game(file["players"]), 0
    for command in file["commands"]:
        # Revision 2 has prompts that the file lacks.
        for each in [{"type": "pass"}] * ((game.player, game.step) != (old.player, old.step)) + [command]:
            game.apply(each)
            table.send(version, each)
            version += 1
        old.apply(command)
    poor = {"type": "run_routes", "routes": [{"train": "2+1", "path": ["F2-0", "F2-1"]}]}
    previewed = api.post(f"{table.path}/previews/board.png", {"version": version, "commands": [poor]}).data
    assert table.send(version, poor).status_code == 201
    ran = game.apply(poor)[0]
    assert ran["replaced"]
    assert previewed == api.get(f"{table.path}/board.svg").data == wight.board_svg(game, ran["routes"]).encode()


def test_a_map_is_drawn_once_and_only_the_latest_are_kept(api, drawn, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT", 1)
    game = api.game(to=FIRST_RUN)
    tags = [api.get(f"{game.path}/board.png?version={version}").headers["ETag"] for version in (0, 1, FIRST_RUN)]
    assert api.get(f"{game.path}/board.png?version=0", headers={"If-None-Match": tags[0]}).status_code == 304
    assert len(drawn) == 2
    api.get(f"{game.path}/board.png?version=0")
    assert len(drawn) == 3


def test_pictures_count_as_jobs(api_with, drawn):
    api = api_with(rate_limits="on", rate_jobs=1)
    game = api.game()
    assert api.get(f"{game.path}/board.png").status_code == 200
    assert problem(api.post(f"{game.path}/previews/board.png", {"version": 0, "commands": []})) == (429, "rate_limited")
