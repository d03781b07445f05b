"""What the library gives is plain data in any language, which even a strict writer takes."""

from dataclasses import replace

import pytest
import yaml

import wight
from tests.recordings import RECORDED


@pytest.fixture(scope="module")
def file():
    whole = wight.read_game(RECORDED[0].read_bytes())
    return replace(whole, commands=whole.commands[:60])


def test_no_result_has_a_subclass_of_str(file):
    game, curves = file.play(), []
    results = [
        *(wight.OPTIONS, wight.installed_bots(), wight.components(), wight.statistics(file), wight.analyse(file)),
        *(game.components(), game.view(), game.hints(), game.opening_events(), wight.advise(game)),
        *(wight.review(file, budget=0, on_curve=curves.append), *curves),
    ]
    assert yaml.safe_load(yaml.safe_dump(results)) == results


def test_results_come_in_the_language_that_is_asked_for(file):
    game, curves = wight.Game(["Ann", "Bob"]), []
    assert "kleinere kaart" in wight.components(language="nl")["options"]["two_player_map"]
    assert wight.statistics(file, language="nl-BE")["rounds"][0]["name"] == "Veiling"
    assert wight.review(file, budget=0, on_curve=curves.append, language="nl")["rounds"][0]["name"] == "Veiling"
    assert curves[0]["rounds"][0]["name"] == "Veiling"
    assert wight.advise(game, language="nl")["note"] != wight.advise(game)["note"]
    with pytest.raises(ValueError, match="no language 'tlh'"):
        wight.review(file, language="tlh")
