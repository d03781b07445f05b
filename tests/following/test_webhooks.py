import io
import logging
from dataclasses import replace

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.api.caller import problem, validator
from tests.following.club import KEY, RIVAL, Club
from tests.harness.processes import eventually
from tests.harness.receiver import Receiver
from tests.service.hosting import all_keys, work
from wight_service.admin import backup
from wight_service.model.webhooks import Reply, back_off_seconds
from wight_service.store.keys import Key


def test_a_notice_is_signed_as_the_standard_says(club, receiver):
    hook, game = club.hook(f"{receiver.url}/in?a=1"), club.game()
    club.deliver()
    ((path, headers, body),) = receiver.received
    notice = Webhook(hook["secret"]).verify(body, headers)
    validator(b'{"$ref": "#/components/schemas/Notice"}').validate(notice)
    assert (path, notice["type"]) == ("/in?a=1", "turn")
    assert notice["data"]["link"] == f"http://localhost/#game={game.id}"
    with pytest.raises(WebhookVerificationError):
        Webhook(hook["secret"]).verify(body.replace(b"turn", b"tern"), headers)
    assert [(each["id"], each["delivered"]) for each in club.deliveries(hook)] == [(headers["webhook-id"], True)]
    assert club.owed() == []
    assert club.get("/v1/webhooks", key=KEY).json["webhooks"] == [{k: v for k, v in hook.items() if k != "secret"}]


def test_a_run_of_quick_moves_gives_one_notice(backend, receiver):
    club = Club(backend, webhook_delay_seconds=600)
    club.hook(receiver.url)
    game = club.game()
    for version in range(1, 10):
        game.play_to(version)
        club.deliver()
    assert receiver.received == []
    club.pass_time()
    club.deliver()
    assert receiver.notices() == [("turn", game.lines[10]["player"])]


def test_a_key_hears_of_each_turn_once_and_a_person_of_their_own(club, receiver):
    game = club.game()
    first = game.read()["players"][0]
    with Receiver() as personal:
        club.hook(receiver.url)
        club.hook(personal.url, token=club.person(game))
        turns = []
        for version in range(1, 48):
            game.play_to(version)
            club.deliver()
            if game.lines[version + 1]["player"] != game.lines[version]["player"]:
                turns.append(("turn", game.lines[version + 1]["player"]))
        assert 10 < len(turns) < 47
        assert receiver.notices() == turns
        assert personal.notices() == [turn for turn in turns if turn[1] == first]


def test_only_the_chosen_events_of_ones_own_games_are_sent_and_no_turn_of_a_bot(club, receiver):
    club.hook(f"{receiver.url}/ends", events=["finished"])
    club.hook(f"{receiver.url}/turns", events=["turn"])
    club.game(key=RIVAL)
    game = club.game()
    club.patch(f"{game.path}/seats/0", {"bot": "random"}, token=game.host)
    club.deliver()
    assert receiver.received == []
    club.patch(f"{game.path}/seats/0", {"bot": None}, token=game.host)
    club.deliver()
    club.patch(game.path, {"status": "abandoned"}, token=game.host)
    club.deliver()
    assert [(each.path, each.json["type"]) for each in receiver.received] == [("/turns", "turn"), ("/ends", "finished")]


def test_a_failed_notice_comes_again_later_with_the_same_id_and_no_redirect_is_followed(club, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    receiver.answers = [(429, {"Retry-After": "900"}), (307, {"Location": f"{receiver.url}/elsewhere"})]
    hook, _ = club.hook(f"{receiver.url}/hush"), club.game()
    club.deliver()
    club.deliver()
    assert len(receiver.received) == 1 and club.get(f"/v1/webhooks/{hook['id']}", key=KEY).json["failing_since"]
    assert club.pass_time()[0] > 600_000
    for _ in range(2):
        club.deliver()
        club.pass_time()
    assert len({(each.path, each.headers["webhook-id"]) for each in receiver.received}) == 1
    assert [(each["attempt"], each["status"]) for each in club.deliveries(hook)] == [(3, 204), (2, 307), (1, 429)]
    assert club.get(f"/v1/webhooks/{hook['id']}", key=KEY).json["failing_since"] is None
    assert club.owed() == [] and "hush" not in caplog.text and hook["secret"] not in caplog.text


def test_the_waits_double_up_to_an_hour_until_the_notice_is_given_up():
    waits = [back_off_seconds(failures, Reply(500), 10_000) for failures in range(1, 16)]
    assert waits == [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 3600, 3600, None]


def test_a_notice_whose_worker_died_is_sent_by_another(club, receiver):
    club.hook(receiver.url)
    club.game()
    assert club.service.notices.claim(club.owed()[0])
    club.deliver()
    assert receiver.received == []
    club.pass_time()
    club.deliver()
    assert len(receiver.received) == 1


@pytest.mark.parametrize(("status", "attempts"), [(410, 1), (500, 3)])
def test_lasting_failure_switches_a_webhook_off(club, receiver, status, attempts):
    receiver.usual = status
    hook, game = club.hook(receiver.url), club.game()
    for _ in range(5):
        club.deliver()
        club.pass_time()
        key = club.service.database.partition(hook["id"]).name(Key.webhook, hook["id"])
        club.service.database.client.hset(key, "failing_since", 1)
    assert len(receiver.received) == attempts
    assert not club.get(f"/v1/webhooks/{hook['id']}", key=KEY).json["active"]
    game.play_to(1)
    assert club.owed() == []


@pytest.mark.parametrize("vice", ["hang", "drip"])
def test_a_slow_receiver_delays_no_game_and_no_other_receiver(backend, receiver, vice):
    club = Club(backend, webhook_timeout_seconds=60)
    with Receiver(usual=vice) as slow:
        hooks = [club.hook(slow.url) for _ in range(5)]
        club.hook(receiver.url)
        games = [club.game() for _ in range(6)]
        club.deliver(and_wait=False)
        eventually(lambda: len(slow.received) == 20 and len(receiver.received) == 6, "the first notices")
        games[0].play_to(1)
        club.deliver(and_wait=False)
        eventually(lambda: len(receiver.received) == 7, "the next notice")
        assert not any(map(club.deliveries, hooks))
    club.service.couriers.join()


def test_names_in_discord_and_slack_mention_nobody(backend, receiver):
    club = Club(backend, public_url="https://wight.example")
    for format in ("discord", "slack"):
        club.hook(f"{receiver.url}/{format}", format=format)
    setup = {"players": ["@everyone <@1> <!here>", "Bob"], "name": "[a](https://b.example) <#C1>"}
    link = f"https://wight.example/#game={club.post('/v1/games', setup, key=KEY).json['id']}"
    club.deliver()
    sent = {each.path: each.json for each in receiver.received}
    assert sent["/discord"]["allowed_mentions"] == {"parse": []}
    for text in (sent["/discord"]["content"], sent["/slack"]["text"]):
        assert text.startswith("It is ") and link in text
        assert not [each for each in ("@everyone", "<@1>", "<!here>", "<#C1>", "://b", "b.example") if each in text]


def test_a_webhook_is_its_makers_alone_and_limited_in_number(backend, receiver):
    club = Club(backend, max_webhooks=1)
    path = f"/v1/webhooks/{club.hook(receiver.url)['id']}"
    assert problem(club.post("/v1/webhooks", {"url": receiver.url}, key=KEY)) == (409, "too_many_webhooks")
    for who in ({"key": RIVAL}, {"token": club.person()}):
        assert club.get("/v1/webhooks", **who).json == {"webhooks": []}
        for response in (club.get(path, **who), club.get(f"{path}/deliveries", **who), club.delete(path, **who)):
            assert problem(response) == (404, "not_found")
    club.game()
    assert len(club.owed()) == 1 and club.delete(path, key=KEY).status_code == 204
    club.deliver()
    assert receiver.received == []
    assert not [key for key in all_keys(club.service) if "hook" in key or "notices" in key]


def test_a_repeated_creation_gives_the_same_webhook(backend, receiver):
    club, headers = Club(backend, max_webhooks=1), {"Idempotency-Key": "once"}

    def make(url, key=KEY):
        return club.post("/v1/webhooks", {"url": url}, key=key, headers=headers)

    assert make(receiver.url).json == make(receiver.url).json != make(receiver.url, RIVAL).json
    assert problem(make(f"{receiver.url}/other")) == (422, "idempotency_key_reused")


def test_a_webhook_comes_back_from_a_backup_and_a_cursor_does_not(backend, club, receiver):
    hook, game, cursor, file = club.hook(receiver.url), club.game(), club.now(), io.BytesIO()
    backup.back_up(club.service, file, pytest.fail)
    club.service.database.client.flushall()
    club = Club(backend, partitions=3)
    backup.restore(club.service, file)
    game.api = club
    game.play_to(1)
    club.deliver()
    ((_, headers, body),) = receiver.received
    assert Webhook(hook["secret"]).verify(body, headers)["data"]["version"] == 1
    assert problem(club.changes(cursor)) == (410, "cursor_expired")


def test_deleting_a_person_deletes_their_webhooks_and_feed(club, receiver):
    token = club.person(club.game())
    club.hook(receiver.url, token=token)
    club.now(token=token)
    assert club.delete("/v1/me", token=token).status_code == 204
    assert not [key for key in all_keys(club.service) if "hook" in key or "feed" in key]


def test_an_archived_game_sends_its_notice_and_a_deleted_one_none(backend, receiver, tmp_path):
    club = Club(backend, archive_url=tmp_path.as_uri())
    club.hook(receiver.url)
    kept, deleted = club.game(), club.game()
    work(club.service, "games")
    club.service.archiver.archive(kept.id)
    club.delete(deleted.path, key=KEY)
    club.deliver()
    assert [each.json["data"]["game"] for each in receiver.received] == [kept.id]
    assert club.service.archive.stub(kept.id) and club.owed() == []


@pytest.mark.parametrize(
    "url",
    [
        "ftp://a.example",
        "http://u:p@a.example",
        "http://a.example:0",
        "http://a.example:99999",
        "http://[:]/",
        "http://a.example/\n",
        "http://a.example/ b",
        "http://",
        "http://a.example/" + "x" * 2000,
    ],
)
def test_what_is_no_url_is_refused(club, url):
    assert problem(club.post("/v1/webhooks", {"url": url}, key=KEY)) == (422, "invalid_request")


def test_an_address_that_is_not_allowed_is_refused_at_creation_and_at_delivery(backend, club, receiver):
    strict = Club(backend, webhook_allow=())
    assert problem(strict.post("/v1/webhooks", {"url": receiver.url}, key=KEY)) == (422, "forbidden_address")
    hook, _ = club.hook(receiver.url), club.game()
    strict.service.sender = replace(strict.service.sender, resolver=lambda _: ["127.0.0.1"])
    strict.deliver()
    assert [each["error"] for each in club.deliveries(hook)] == ["forbidden_address"] and receiver.received == []


def test_a_display_name_cannot_pass_for_another_player_in_a_sentence(club, receiver):
    club.hook(receiver.url, format="slack")
    made = club.post("/v1/games", {"players": ["Ann", "Bob"]}, key=KEY).json
    club.patch(f"/v1/games/{made['id']}/seats/0", {"display_name": "Bob"}, key=KEY)
    club.deliver()
    assert receiver.received[0].json["text"].startswith("It is Bob (Ann)'s turn")
