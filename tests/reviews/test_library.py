"""Advice and reviews in Python and on the command line."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import wight
from tests.recordings import recording
from wight import Game, GameFile
from wight.reviews.wording import label
from wight_cli.main import main

SVG = "{http://www.w3.org/2000/svg}"


def overbid(first="Ann"):
    """The first player pays £600 for nothing but the first choice."""
    game, commands = Game([first, "Bob"]), [{"type": "bid", "amount": 600}, {"type": "pass"}]
    for command in commands:
        game.apply(command)
    return GameFile(game.players, commands=[*commands, game.legal()[0]])


def recorded(name, moves=None):
    first, *lines = recording(name)
    return GameFile(first["players"], first["options"], commands=[line["command"] for line in lines[:moves]])


def run(*arguments):
    return CliRunner().invoke(main, ["review", "-", *map(str, arguments)], input=wight.write_game(overbid()))


@pytest.mark.parametrize("moves", [0, 30, 47])
def test_advice_is_legal_moves_with_the_best_first_and_leaves_the_game_alone(moves):
    game = recorded("worked-example", moves).play()
    before, advice = game.key(), wight.advise(game)
    own = [move["chances"][game.player] for move in advice["moves"]]
    assert (advice["player"], game.key(), own) == (game.player, before, sorted(own, reverse=True))
    assert 1 <= len(own) <= 3
    assert "estimates" in advice["note"]
    for move in advice["moves"]:
        after = game.copy()
        after.apply(move["command"])
        assert move["chances"] == wight.chances(after)
        assert 0 < move["error"] < 0.5
        form = r"The route search finds no .+" if game.step == "run" else r"[A-Z].+ \(compared with .+\)\."
        assert re.fullmatch(form, move["reason"])
        assert move["reason_facts"][-1]["code"] in ("best_run_found", "compared", "compared_rotation")
        assert "with rotation" not in move["reason"]
        assert f"“{move['label']}”" not in move["reason"]


def test_there_is_no_advice_after_the_end_or_for_no_moves():
    with pytest.raises(wight.IllegalCommand, match="The game is over"):
        wight.advise(recorded("random-0022").play())
    with pytest.raises(ValueError, match="1 or more"):
        wight.advise(Game(["Ann", "Bob"]), 0)


@pytest.mark.parametrize("budget", [-1, 0.5, "many", None])
def test_a_budget_is_a_whole_number(budget):
    with pytest.raises(ValueError, match="budget must be a whole number"):
        wight.review(overbid(), budget=budget)


@pytest.mark.parametrize("name", ["random-0022", "random-0009"])
def test_every_move_of_a_game_has_a_label_with_its_own_amount(name):
    file = recorded(name)
    game = file.start()
    for command in file.commands:
        words = label(game, command)
        assert words[0].isupper()
        if command["type"] == "bid" or "seller" in command:
            assert words.endswith(f"£{command.get('amount') or command['price']:,}")
            assert " to £" not in words
        for event in game.apply(command)[:1]:
            assert event["type"] != "routes_run" or f"£{event['revenue']:,}" in words


@pytest.mark.usefixtures("by_bids")
def test_a_review_tells_the_chances_of_each_position_first_and_then_its_progress():
    file, told = overbid(), []
    review = wight.review(file, told.append, on_curve=told.append)
    assert told.pop(0) == {key: review[key] for key in ("players", "chances", "versions", "rounds", "note")}
    positions = [replace(file, commands=file.commands[:moves]).play() for moves in range(4)]
    assert review["chances"] == [wight.chances(game) for game in positions]
    assert review["versions"] == [0, 1, 2, 3]
    assert (told, told[-1], len(set(told)) > 3) == (sorted(told), 1, True)


@pytest.mark.usefixtures("by_bids")
class TestWithForeseeablePlayouts:
    def test_a_blunder_is_a_turning_point_with_the_better_move(self):
        (point,) = wight.review(overbid(), versions=[4, 5, 6, 7])["turning_points"]
        assert (point["position"], point["version"], point["player"], point["round"]) == (0, 4, "Ann", "Auction")
        assert point["move"]["command"] == {"type": "bid", "amount": 600}
        assert point["better"]["command"] == wight.advise(Game(["Ann", "Bob"]))["moves"][0]["command"]
        assert point["difference"] == pytest.approx(0.5 - point["error"])
        assert point["difference"] == pytest.approx(point["better"]["chances"]["Ann"] - point["move"]["chances"]["Ann"])
        assert re.fullmatch(r"The player (does not risk a bid|bids only £\d+ instead) of £600\.", point["reason"])
        assert point["text"] == (
            f"Ann chose “Bid £600” in the auction. In 12 playouts of each, “{point['better']['label']}” raised the"
            f" chance to win by at least 47 points (± 3). {point['reason']}"
        )

    @pytest.mark.parametrize("budget", [0, 23])
    def test_a_blunder_that_the_budget_cannot_prove_is_only_a_loss(self, budget):
        review = wight.review(overbid(), budget=budget)
        assert review["turning_points"] == []
        assert 0 < review["losses"]["Ann"]["auction"]["loss"] < 0.25

    def test_losses_are_by_player_and_kind_of_decision(self):
        review = wight.review(overbid())
        ann, (point,) = review["losses"]["Ann"], review["turning_points"]
        assert list(ann) == ["auction", "shares", "track", "tokens", "runs", "dividends", "trains"]
        assert (ann["auction"]["decisions"], ann["shares"]) == (2, {"decisions": 0, "differed": 0, "loss": 0})
        assert ann["auction"]["loss"] == pytest.approx(point["difference"], abs=0.1)
        assert review["losses"]["Bob"]["auction"] == {"decisions": 1, "differed": 0, "loss": 0}

    def test_a_review_without_the_later_fields_still_has_a_picture(self):
        review = wight.review(overbid())
        picture = wight.review_svg(review)
        del review["losses"], review["turning_points"][0]["error"], review["turning_points"][0]["reason"]
        assert wight.review_svg(review) == picture

    def test_a_game_without_moves_has_one_position_and_a_picture(self):
        review = wight.review(GameFile(["Ann", "Bob"]))
        assert (len(review["chances"]), review["turning_points"]) == (1, [])
        assert ElementTree.fromstring(wight.review_svg(review)).tag == f"{SVG}svg"

    def test_a_game_that_was_ended_early_ends_with_its_result(self):
        assert wight.review(replace(overbid(), ended_early=True))["chances"][-1] == {"Ann": 0, "Bob": 1}

    def test_a_player_who_resigned_does_not_win_it(self):
        review = wight.review(replace(overbid(), ended_early=True, resigned=["Bob"]))
        assert review["chances"][-1] == {"Ann": 1, "Bob": 0}

    def test_rounds_start_where_the_game_enters_them(self):
        rounds = wight.review(recorded("worked-example", 30), budget=0)["rounds"]
        assert rounds == [{"name": "Auction", "position": 0}, {"name": "SR 1", "position": 25}]

    def test_the_picture_has_a_line_for_each_player_and_keeps_names_as_text(self):
        picture = ElementTree.fromstring(wight.review_svg(wight.review(overbid("<b>&"))))
        lines = [line for line in picture.iter(f"{SVG}polyline") if len(line.get("points").split()) == 4]
        words = [text.text for text in picture.iter(f"{SVG}text")]
        assert (len(lines), "<b>&" in words, "estimates" in words[-1]) == (2, True, True)

    def test_the_command_prints_text_json_or_the_picture(self, tmp_path):
        review, path = wight.review(overbid()), tmp_path / "curve.svg"
        parts = ["Chance to win", f"Move 1: {review['turning_points'][0]['text']}", "Points lost", review["note"]]
        assert re.search(".*".join(map(re.escape, parts)), run().stdout, re.DOTALL)
        assert "proved no single move" in run("--budget", 0).stdout
        assert json.loads(run("--json", "--svg", path).stdout) == review
        assert run("--svg").stdout == path.read_text() == wight.review_svg(review) + "\n"

    def test_the_command_refuses_what_it_could_not_write(self, tmp_path):
        assert "cannot both be printed" in run("--json", "--svg").stderr
        assert "no such folder" in run("--svg", tmp_path / "missing" / "curve.svg").stderr
