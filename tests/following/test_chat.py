"""Chat in the feed, in webhooks and in a person's list of games."""

import pytest

from tests.following.club import KEY
from tests.people.someone import BID, Someone
from tests.service.hosting import all_keys


@pytest.fixture
def table(club):
    game = club.game()
    return game, *(Someone(club, name, key=KEY).claim(game, seat) for seat, name in enumerate(["Ann", "Bob"]))


def say(game, who, text="Hello"):
    return who.post(f"{game.path}/messages", {"text": text}).json["id"]


def unread(*people):
    return [each.games()[0]["unread"] for each in people]


def test_messages_are_unread_for_the_others_until_they_mark_them_or_write(club, table):
    game, ann, bob = table
    first, *_ = (say(game, ann) for _ in range(3))
    bob.get(f"{game.path}/messages")
    assert unread(ann, bob) == [0, 3]
    for message, left in ((first + 1, 1), (first, 1), (99, 0)):
        assert bob.put(f"{game.path}/messages/read", {"id": message}).status_code == 204
        assert unread(bob) == [left]
    club.post(f"{game.path}/messages", {"text": "Play on."}, key=KEY)
    assert unread(ann, bob) == [1, 1]
    club.post(f"{game.path}/messages", {"text": "With the seat's token."}, token=list(game.seats.values())[1])
    assert unread(ann, bob) == [2, 0]
    club.delete(game.path, key=KEY)
    assert not [key for key in all_keys(club.service) if "unread" in key]


def test_a_message_is_one_change_in_the_feed_even_if_a_move_overtakes_it(club, table):
    game, ann, bob = table
    cursor, before = club.now(token=bob.token), club.service.hosted_games.read(game.id)
    for _ in range(2):
        ann.post(f"{game.path}/messages", {"text": "Once"}, headers={"Idempotency-Key": "k"})
    game.send(0, BID)
    club.service.chat.add(before, None, [], "Late", "ab")
    first, second, _ = game.read()["players"]
    assert club.changes(cursor, token=bob.token).json["changes"] == [
        {"game": game.id, "version": 0, "status": "active", "to_act": first, "message": 1},
        {"game": game.id, "version": 1, "status": "active", "to_act": second},
        {"game": game.id, "version": 1, "status": "active", "to_act": second, "message": 2},
    ]


def test_a_webhook_that_asks_is_told_once_of_what_its_person_has_not_read(club, table, receiver):
    game, ann, bob = table
    for who in (ann, bob):
        club.hook(receiver.url, who.token, events=["message"])
    club.hook(receiver.url, bob.token, events=["turn"])
    say(game, ann), say(game, ann, "A secret")
    club.deliver()
    (notice,) = [request.json for request in receiver.received]
    assert (notice["type"], notice["data"]["message"]) == ("message", 2)
    assert notice["data"]["player"] == game.read()["players"][0] and "secret" not in str(notice)
    bob.put(f"{game.path}/messages/read", {"id": say(game, ann)})
    club.deliver()
    assert (len(receiver.received), club.owed()) == (1, [])


def test_the_list_can_have_only_the_games_that_wait_for_a_move_or_an_answer(table):
    game, ann, bob = table
    assert [len(each.games("?waiting=true")) for each in (ann, bob)] == [1, 0]
    game.send(0, BID)
    assert [len(each.games("?waiting=true")) for each in (ann, bob)] == [0, 1]
    bob.post(f"{game.path}/proposals", {"type": "end"})
    assert [len(each.games("?waiting=true")) for each in (ann, bob)] == [1, 1]
