import json
from dataclasses import replace

import pytest

from tests.files.samples import export, read, recorded, refusal, story
from wight import write_game
from wight.files.site.history import standing_moves

UNDO, REDO, CHAT = {"type": "undo"}, {"type": "redo"}, {"type": "message", "message": "hello"}
LOG = {"type": "log", "message": "consent was given"}
A, B, C = ({"type": name} for name in "abc")


def standing(*actions):
    numbered = [{"id": id_, **action} for id_, action in enumerate(actions, 1)]
    return "".join(move["type"] for _, move in standing_moves(numbered))


def undo_to(id_):
    return {"type": "undo", "action_id": id_}


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        pytest.param([A, B, CHAT, UNDO], "a", id="an undo looks past chat"),
        pytest.param([A, B, UNDO, UNDO, C], "c", id="each undo takes one more"),
        pytest.param([UNDO, A], "a", id="an undo of nothing does nothing"),
        pytest.param([A, B, C, undo_to(1)], "a", id="an undo to an id keeps that action"),
        pytest.param([A, CHAT, B, undo_to(2)], "a", id="an undo to the id of a message"),
        pytest.param([A, B, UNDO, C, undo_to(2)], "a", id="an undo to an id that was undone"),
        pytest.param([A, B, undo_to(0)], "", id="an undo to 0 takes everything"),
        pytest.param([A, B, C, UNDO, undo_to(1), REDO], "ab", id="a redo puts back the latest undo"),
        pytest.param([A, B, C, UNDO, undo_to(0), REDO, CHAT, REDO], "abc", id="chat does not end the chance to redo"),
        pytest.param([{**A, "auto_actions": [B]}, C], "abc", id="auto actions come right after"),
        pytest.param([A, {**B, "auto_actions": [C]}, UNDO], "a", id="auto actions are undone with their action"),
        pytest.param([A, {"type": "program_share_pass", "auto_actions": [B]}], "ab", id="an order's moves are played"),
        pytest.param([A, {"type": "program_disable"}, UNDO], "a", id="an undo counts an order as an action"),
        pytest.param([A, LOG, B], "ab", id="a note in the log is no move"),
        pytest.param([A, LOG, B, UNDO, UNDO], "a", id="an undo counts a note as an action"),
        pytest.param([A, {**LOG, "auto_actions": [B]}, UNDO, REDO], "ab", id="a note's moves are played"),
        pytest.param([A, {**CHAT, "auto_actions": [B]}, C], "abc", id="a message's moves are played"),
        pytest.param([A, {**CHAT, "auto_actions": [B]}, C, undo_to(0)], "b", id="a message's moves are never undone"),
        pytest.param([A, UNDO, {**CHAT, "auto_actions": [B]}, REDO], "ab", id="a redo puts a move back in its place"),
    ],
)
def test_the_moves_that_stand(actions, expected):
    assert standing(*actions) == expected


def opening():
    return json.loads(write_game(recorded("worked-example"), "18xx"))


def first(document, kind):
    return next(action for _, action in standing_moves(document["actions"]) if action["type"] == kind)


def test_another_action_ends_the_chance_to_redo():
    document = opening()
    document["actions"][1:] = [UNDO, {**document["actions"][0], "id": 3}, REDO]
    assert refusal(document).message == "Action 4 is a redo, but there is nothing to put back."


def test_end_game_leaves_the_game_where_it_stood():
    document = opening()
    document["actions"].append({"id": 99, "type": "end_game", "entity": 1, "entity_type": "player"})
    file = read(document)
    assert file.ended_early
    assert file.commands == recorded("worked-example").commands


def test_end_game_can_be_undone_but_not_played_past():
    document = opening()
    *before, last = document["actions"]
    end = {"id": 60, "type": "end_game"}
    assert not read({**document, "actions": [*before, end, UNDO, {**last, "id": 62}]}).ended_early
    assert "game_over" in refusal({**document, "actions": [*before, end, {**last, "id": 62}]}).message


def test_the_scores_come_from_the_moves_and_not_from_the_files_result():
    assert read({**export(), "result": {"101": 1, "102": 2}}).play().result["scores"]["Player 1"] == 5278


def test_too_many_halts_are_ignored():
    document = opening()
    first(document, "run_routes")["routes"][0]["halts"] = 3
    assert read(document).commands == recorded("worked-example").commands


@pytest.mark.parametrize("discarded", [False, True])
def test_a_discarded_train_and_a_new_one_of_its_type_are_told_apart(discarded):
    file = recorded("random-0022", 435)
    purchase = {"type": "buy_train", "train": "6+3", **({"discarded": True} if discarded else {})}
    exported = write_game(replace(file, revision=2, commands=[*file.commands, purchase]), "18xx")
    imported = read(json.loads(exported))
    assert imported.commands[-1] == purchase
    depot = read(json.loads(write_game(imported))).play().view()["depot"]
    assert (depot["next"], depot["discarded"]) == (("6+3", []) if discarded else ("7+4", ["6+3"]))


@pytest.mark.parametrize("route", [{"connections": []}, {"hexes": [], "revenue": 0}])
def test_a_train_that_did_not_run_is_left_out(route):
    document = opening()
    first(document, "run_routes")["routes"].append({"train": "2+1-1", **route})
    assert read(document).commands == recorded("worked-example").commands


def test_routes_need_neither_nodes_nor_the_stops_inside_cowes():
    document = export()
    for action in document["actions"]:
        for route in action.get("routes", ()):
            del route["nodes"]
            route["connections"] = [[hex_.partition(" ")[0] for hex_ in hexes[::-1]] for hexes in route["connections"]]
    assert story(read(document)) == story(read(export()))


def test_an_old_sale_without_a_percent_sells_its_certificates():
    document = export("random-0022")
    for action in document["actions"]:
        if action["type"] == "sell_shares" and not action["shares"][-1].endswith("_0"):
            del action["percent"]
    assert read(document) == read(export("random-0022"))


@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        ("bid", {"price": 3}, "Action 1, 'bid', is illegal (bid_too_low)"),
        ("bid", {"entity": 2}, "Action 1, 'bid', is illegal (not_your_turn): S2 is to act, not 'S3'."),
        ("bid", {"price": None}, "Its `price` must be a whole number, and is missing."),
        ("bid", {"type": "merge"}, "Action 1, 'merge', is illegal (malformed_command): 1860 has no such action."),
        ("bid", {"type": "setup"}, "It sets up a position by hand"),
        ("par", {"share_price": "91,0,24"}, "Action 5, 'par', is illegal (bad_price)"),
        ("par", {"share_price": "high"}, "`share_price` must be a price"),
        ("buy_shares", {"shares": ["IOW_1", "IOW_2"]}, "`shares` must be a list of at most 1"),
        ("lay_tile", {"entity": "C&N"}, "IOW is to act, not 'C&N'."),
        ("lay_tile", {"rotation": 0}, "Action 37, 'lay_tile', is illegal (track_off_map)"),
        ("lay_tile", {"tile": "57"}, "`tile` must be a name and a number"),
        ("place_token", {"city": "57-1-0"}, "`city` must be on a tile that lies on the map"),
        ("buy_train", {"price": 10}, "`price` must be the depot's £250, and is 10."),
        ("run_routes", {"routes": [{"train": "2+1-0", "connections": [["I3", "H4"]]}]}, "(no_such_track)"),
        ("run_routes", {"routes": [{"train": "2+1-0", "connections": [["I3", "J4"] * 999]}]}, "no longer than a route"),
        ("run_routes", {"routes": [{"train": "3+2-0", "connections": [["I3", "J4"]]}]}, "(no_such_train)"),
    ],
)
def test_an_illegal_action_is_named_with_its_id_and_the_rule(kind, change, words):
    document = opening()
    first(document, kind).update(change)
    error = refusal(document)
    assert error.code == "illegal_action"
    assert words in error.message


def test_a_tile_that_lies_on_the_map_cannot_be_laid_again():
    document = export()
    lays = [action for _, action in standing_moves(document["actions"]) if action["type"] == "lay_tile"]
    lays[1]["tile"] = lays[0]["tile"]
    assert f"not the one on {lays[0]['hex']}" in refusal(document).message
