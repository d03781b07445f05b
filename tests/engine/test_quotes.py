"""What a frontend needs to let a player draw routes."""

import pytest

from tests.engine.commands import route
from tests.engine.positions import COAST, EAST, INLAND, RYDE, Table
from wight_engine import IllegalCommand


@pytest.fixture
def game():
    return Table().tiles(EAST).corporation("IOW", trains="2+1 3+2").operating("IOW", "run")


def problems(quote):
    return [(problem["code"], problem["route"]) for problem in quote["problems"]]


def test_the_quote_of_a_legal_run_is_its_price_with_no_problems(game):
    routes = [route("3+2", INLAND)]
    assert game.quote(routes) == game.price_run(routes) | {"problems": []}


def test_a_route_that_has_got_as_far_as_a_halt_is_priced_so_far(game):
    quote = game.quote([route("3+2", "I3-0 J4-0 I5-0")])
    assert (quote["revenue"], quote["subsidy"], problems(quote)) == (60, 10, [("ends_in_halt", 0)])


def test_a_route_is_priced_as_far_as_it_follows_track(game):
    quote = game.quote([route("3+2", "I3-0 J4-0 J8-0")])
    assert (quote["revenue"], problems(quote)) == (60, [("no_such_track", 0)])


@pytest.mark.parametrize("path", ["", "I3-0", "H6", "I3-0 J4-0 I5-0 H6", "Atlantis I3-0"])
def test_a_path_that_is_hardly_begun_or_breaks_off_is_a_problem_and_no_error(game, path):
    assert ("no_such_track", 0) in problems(game.quote([route("3+2", path)]))


def test_every_problem_is_listed_with_its_route_or_none_for_the_whole_run(game):
    quote = game.quote([route("3+2", "J4-0 J6-0"), route("2+1", COAST)])
    assert problems(quote) == [("no_token", 0), ("too_long", 1), ("shared_track", None)]


def test_drawing_nothing_is_a_problem_while_a_legal_run_exists(game):
    assert problems(game.quote([])) == [("must_run", None)]


@pytest.mark.parametrize("question", ["quote", "price_run"])
def test_runs_are_priced_only_at_the_run_step(question):
    with pytest.raises(IllegalCommand) as refused:
        getattr(Table().stock_round(), question)([])
    assert refused.value.code == "wrong_step"


def test_the_view_has_the_trains_stops_and_links_to_draw_with():
    table = Table().tiles(RYDE).corporation("C&N", tokens="J4-0").corporation("IOW", trains="2+1")
    assert table.operating("IOW", "run").view()["run"] == {
        "trains": ["2+1"],
        "leased": False,
        "stops": [
            {"id": "I3-0", "hex": "I3", "kind": "city", "revenue": 30, "blocked": False, "token": True},
            {"id": "J4-0", "hex": "J4", "kind": "city", "revenue": 20, "blocked": True, "token": False},
        ],
        "links": [{"from": "I3-0", "to": "J4-0", "via": []}],
    }


def test_a_link_is_listed_once_with_the_plain_hexes_that_it_crosses(game):
    links = game.view()["run"]["links"]
    assert len(links) == len({frozenset((link["from"], link["to"])) for link in links}) == 9
    assert [link["via"] for link in links if link["via"]] == [["H6"]]
