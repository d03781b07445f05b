import pytest

from tests.api.caller import Table
from tests.service.hosting import PASS

BID = {"type": "bid", "amount": 10}


@pytest.fixture
def game(api):
    game = Table(api, api.post("/v1/games", {"players": ["1", "10"]}).json)
    rename(game, 0, "Ann")
    return game


def rename(game, seat, name):
    game.api.patch(f"{game.path}/seats/{seat}", {"display_name": name}, token=game.host)


def send(game, command, player="1"):
    body = {"version": 0, "command": command}
    return game.api.post(f"{game.path}/commands?names=display", body, token=game.seats[player]).json


def test_texts_use_display_names_only_where_asked_and_data_never(game):
    body = {"version": 0, "commands": [BID]}
    previewed = game.api.post(f"{game.path}/previews?names=display", body).json["events"]
    assert send(game, BID)["events"] == previewed == game.read("/log?names=display")["entries"][1]["events"]
    assert (previewed[0]["text"], previewed[0]["player"]) == ("Ann bids £10.", "1")
    assert game.read("/log")["entries"][1]["events"][0]["text"] == "1 bids £10."


def test_a_refusal_uses_them(game):
    rename(game, 1, "Bob")
    too_high = {"type": "bid", "amount": 5000}
    assert send(game, PASS, "10")["detail"] == "It is Ann's turn, not Bob's."
    assert send(game, too_high)["detail"].startswith("Ann has £")
    previewed = game.api.post(f"{game.path}/previews?names=display", {"version": 0, "commands": [too_high]})
    assert previewed.json["detail"].startswith("Ann has £")


def test_a_display_name_cannot_pass_for_another_seat_and_a_new_one_changes_the_logs_tag(game):
    first = game.api.get(f"{game.path}/log?names=display")
    rename(game, 1, "ann")
    second = game.api.get(f"{game.path}/log?names=display", headers={"If-None-Match": first.headers["ETag"]})
    assert second.json["entries"][0]["events"][0]["text"].startswith("Ann (1) and ann (10) start with")


def test_explanations_come_with_hints_and_use_them(api):
    game = api.game()
    rename(game, 1, "Zoë")
    most = game.read()["legal"][0]["amount"]["max"]
    api.post(f"{game.path}/commands", {"version": 0, "command": {"type": "bid", "amount": most}}, token=game.host)
    assert "explanations" not in game.read()
    (reason,) = game.read("?hints=true&names=display")["explanations"]
    assert (reason["code"], reason["refused"]) == ("bid_too_high", {"type": "bid", "amount": most + 5})
    assert reason["text"].startswith("Zoë has £")


def test_hints_use_them_and_have_a_tag_of_their_own(api):
    game = api.game("random-0002")
    for seat in range(len(game.seats)):
        rename(game, seat, f"Zoë {seat}")
    while "becomes president" not in str(game.read("?hints=true")["hints"]):
        game.play_to(game.read()["version"] + 1)
    plain = api.get(f"{game.path}?hints=true")
    shown = game.read("?hints=true&names=display", headers={"If-None-Match": plain.headers["ETag"]})
    (hint, *_) = [hint for hint in shown["hints"] if "becomes president" in hint["text"]]
    assert "Zoë" in hint["text"]
    assert "Zoë" not in plain.text.partition('"hints"')[2]
