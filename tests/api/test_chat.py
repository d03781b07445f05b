from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.caller import Table, problem
from tests.harness.processes import eventually


def say(game, text, player=None, **options):
    return game.api.post(f"{game.path}/messages", {"text": text}, token=game.seats.get(player, game.host), **options)


def heard(game, query=""):
    page = game.read(f"/messages{query}", token=game.host)
    return [message["text"] for message in page["messages"]], page["next"]


def test_the_table_talks_without_changing_the_game(api):
    game = api.game(to=2)
    tag = api.get(game.path).headers["ETag"]
    assert heard(game) == ([], 0)
    first, second = say(game, "<b>Zoë</b>\n🚂", "S2").json, say(game, "Play on.").json
    assert (first["id"], first["player"], first["text"], first["version"]) == (1, "S2", "<b>Zoë</b>\n🚂", 2)
    assert (second["id"], second["player"]) == (2, None)
    assert game.read("/messages", token=game.seats["S1"]) == {"messages": [first, second], "next": 2}
    assert (heard(game, "?after=1"), heard(game, "?after=2")) == ((["Play on."], 2), ([], 2))
    assert api.get(game.path).headers["ETag"] == tag


def test_a_game_keeps_its_latest_messages(api_with):
    game = api_with(max_messages=2).game()
    for text in "abcde":
        say(game, text)
    assert heard(game) == heard(game, "?after=1") == (["d", "e"], 5)


def test_a_writer_who_floods_the_chat_loses_only_their_own_messages(api_with):
    api, players = api_with(max_messages=2), ["Ann", 'Ann","text":']
    game = Table(api, api.post("/v1/games", {"players": players}).json)
    for text, player in [("a", players[0]), ("b", None), *((each, players[1]) for each in "cdefg")]:
        say(game, text, player)
    assert (heard(game), heard(game, "?after=2")) == ((["a", "b", "f", "g"], 7), (["f", "g"], 7))
    for text in "hi":
        say(game, text, players[0])
    assert heard(game, "?after=1") == (["b", "f", "g", "h", "i"], 9) == heard(game)


@pytest.mark.parametrize("text", ["", " \n", "x" * 1001, "a\0b", "a\u202eb", 7, None])
def test_a_bad_text_is_refused(api, text):
    assert problem(say(api.game(), text)) == (422, "invalid_request")


def test_a_repeated_request_writes_once_and_its_key_is_the_senders_own(api):
    game, key = api.game(), {"Idempotency-Key": "k"}
    first = say(game, "Hello", "S1", headers=key).json
    assert say(game, "Hello", "S2", headers=key).json["id"] == 2
    assert say(game, "Hello", "S1", headers=key).json == first
    assert problem(say(game, "Goodbye", "S1", headers=key)) == (422, "idempotency_key_reused")
    assert heard(game) == (["Hello", "Hello"], 2)


def test_a_wait_ends_with_a_message_and_not_with_a_move(api):
    game = api.game()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(heard, game, "?after=0&wait=30")
        eventually(lambda: api.service.changes.waiting)
        game.play_to(1)
        say(game, "Your turn.")
        assert waiting.result() == (["Your turn."], 1)
    assert heard(game, "?after=1&wait=0.01") == ([], 1)
    assert heard(game, "?after=9&wait=30") == ([], 1)


def test_a_token_that_is_replaced_during_a_wait_hears_no_more(api):
    game = api.game()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.get, f"{game.path}/messages?wait=30", token=game.seats[game.read()["players"][0]])
        eventually(lambda: api.service.changes.waiting)
        api.post(f"{game.path}/seats/0/tokens", token=game.host)
        say(game, "Between us")
        assert problem(waiting.result()) == (401, "unknown_token")
