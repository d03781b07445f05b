import re
from datetime import datetime, timedelta
from functools import partial
from typing import get_type_hints

import httpx
import pytest

import wight
from tests.files.samples import recorded
from wight import ApiError, Client, Mirror, types

OPENING = recorded("worked-example")
RUN = 47  # the version at which IOW is to run
BID, PASS = {"type": "bid", "amount": 10}, {"type": "pass"}


class LosingEveryFirstAnswer(httpx.HTTPTransport):
    """The server carries out each request twice, and the client hears only of the second time."""

    def __init__(self):
        super().__init__()
        self.requests = []

    def handle_request(self, request):
        response = super().handle_request(request)
        if (
            request in self.requests
            or request.url.path.endswith(("/tokens", "/me", "/sign-ins"))
            or "/devices/" in request.url.path
        ):
            self.requests.append(request)
            return response
        self.requests.append(request)
        response.close()
        raise httpx.ReadError("lost")


def is_a(kind, answer):
    """The answer has every key that its type promises, and no other."""
    assert kind.__required_keys__ <= answer.keys() <= get_type_hints(kind).keys()
    return answer


def use_games(client):
    game = is_a(types.NewGame, client.create_game(["Zoë", "Bob"], ["two_player_map"]))
    id_, zoe = game["id"], client.with_token(game["tokens"]["seats"]["Zoë"])
    assert is_a(types.Outcome, client.preview(id_, 0, [BID]))["state"]["auction"]["bid"] == 10
    assert is_a(types.Outcome, zoe.send(id_, 0, BID, game["stamp"]))["version"] == 1
    assert is_a(types.You, zoe.game(id_)["you"])["undo_to"] == 0
    assert zoe.rewind(id_, 1, to=0)["state"] == game["state"]
    assert [is_a(types.LogEntry, entry)["kind"] for entry in client.log(id_)] == ["created", "command", "rewind"]
    assert len(is_a(types.HostedGame, client.game(id_, 1, hints=True))["hints"]) == 2
    assert all(line["status"] == "abandoned" for line in client.games("abandoned"))
    return game


def use_seats(client, game):
    id_, host = game["id"], client.with_token(game["tokens"]["host"])
    bob = client.with_token(host.replace_token(id_, 1))
    assert is_a(types.Orders, bob.set_orders(id_, 1, run="total")) == bob.orders(id_, 1)
    assert is_a(types.Seat, bob.set_display_name(id_, 1, "Robert"))["display_name"] == "Robert"
    said = is_a(types.Message, bob.post_message(id_, "Good luck!"))
    assert host.messages(id_) == [said] == [next(host.watch_messages(id_, timeout=30))]
    assert host.set_deadline(id_, {"seconds": 600, "then": "bot"})["due_at"]
    assert bob.dismiss_stand_in(id_, 1)["stand_in"] is None
    assert host.set_bot(id_, 1, "random")["bot"] == "random"
    assert host.abandon_game(id_)["status"] == bob.wait_for_turn(id_, "Bob")["status"] == "abandoned"
    host.delete_game(id_)


def use_files_and_jobs(client):
    id_ = client.import_game(wight.write_game(OPENING))["id"]
    assert wight.read_game(client.export(id_, "18xx")) == OPENING
    assert client.statistics(id_) == wight.statistics(OPENING)
    assert "<svg" in client.board_svg(id_, 3)
    assert client.board_png(id_, 0) == client.preview_png(id_, 0, [BID]) != b""
    fork = client.fork(id_, RUN)
    best = client.best_run(fork["id"], timeout=120)
    assert (best["revenue"], client.quote(fork["id"], RUN, best["routes"])["problems"]) == (50, [])
    assert client.forecast(id_, timeout=120) == OPENING.play().forecast()
    assert is_a(types.Job, client.job(client.create_job(id_, "nationalisation")["id"]))["status"] == "done"
    assert is_a(types.Advice, client.advise(id_, version=0, timeout=120))["player"] == OPENING.players[0]
    told = []
    review = client.review(id_, version=0, timeout=120, on_progress=told.append)  # a move might take playouts
    assert (is_a(types.Review, review)["versions"], told[-1]) == ([0], 1)


def use_people_and_lobbies(client):
    ann, bob = (client.with_token(is_a(types.NewPerson, client.create_person(name))["token"]) for name in "AB")
    assert ann.with_token(ann.add_token()).rename_me("Ann")["name"] == "Ann"
    ann.sign_others_out()
    assert is_a(types.Person, ann.me())["devices"] == 1
    lobby_id = is_a(types.NewLobby, ann.open_lobby(3, public=True, name="Friday", control="host"))["id"]
    assert bob.join_lobby(lobby_id) == bob.lobby(lobby_id) == next(bob.my_lobbies())
    assert is_a(types.Lobby, bob.leave_lobby(lobby_id)) in client.lobbies()
    id_ = ann.fill_lobby(lobby_id, "random")["game"]
    assert bob.wait_for_start(lobby_id, timeout=30) == id_
    ann.close_lobby(lobby_id)
    (seat,) = ann.wait_for_turn(id_, timeout=120)["you"]["seats"]
    assert is_a(types.PersonalGame, next(ann.my_games("active")))["your_turn"]
    assert bob.claim_seat(id_, seat, ann.replace_token(id_, seat))["person"] == bob.me()["id"]
    assert bob.set_seat_metadata(id_, seat, {"a": 1})["metadata"] == ann.set_metadata(id_, {"a": 1})["metadata"]
    said = ann.post_message(id_, "Your seat now.")
    assert next(bob.my_games(waiting=True))["unread"] == 1
    bob.mark_read(id_, said["id"])
    assert next(bob.my_games())["unread"] == 0
    assert ann.rename_game(id_, "Saturday")["name"] == "Saturday"
    assert ann.end_game(id_)["status"] == "finished"
    assert id_ in [game["id"] for game in client.games(player="Ann", updated_since=datetime.now() - timedelta(hours=1))]
    bob.delete_me()


def use_invitations(client):
    ann, bob = (client.with_token(client.create_person(name, bot=name == "B")["token"]) for name in "AB")
    bob.announce_presence("Plays boldly.")
    assert bob.me()["id"] in [is_a(types.ConnectedBot, bot)["id"] for bot in client.connected_bots()]
    bob.withdraw_presence()
    lobby_id = ann.open_lobby(3, invite=[bob.me()["id"]])["id"]
    assert ann.remove_member(lobby_id, bob.me()["id"])["invitations"][0]["status"] == "withdrawn"
    assert ann.invite(lobby_id, bob.me()["id"]) == next(bob.my_invitations())
    bob.decline_invitation(lobby_id)
    bob.join_lobby(lobby_id)
    id_ = ann.start_lobby(lobby_id)["game"]
    assert is_a(types.NewLobby, bob.rematch(id_))["id"] == ann.rematch(id_)["id"]


def use_proposals(client):
    game = client.create_game(["Ann", "Bob", "Cy"])
    id_, (ann, bob, cy) = game["id"], map(client.with_token, game["tokens"]["seats"].values())
    ann.send(id_, 0, BID)
    assert is_a(types.Proposal, ann.propose(id_, "end")["proposal"])["awaited"] == ["Bob", "Cy"]
    bob.decline(id_)
    assert [each.propose(id_, "rewind", 0, version=1)["version"] for each in (ann, bob, cy)] == [1, 1, 2]
    assert cy.resign(id_, 2)["seats"][2]["resigned"]
    assert bob.resign(id_, 1)["state"]["result"]["winners"] == ["Ann"]


def use_ratings(client):
    ann, bob = (client.with_token(client.create_person(name)["token"]) for name in ("Ann", "Bob"))
    id_ = bob.join_lobby(ann.open_lobby(2, rated=True)["id"])["game"]
    first, second = (ann, bob) if client.game(id_)["players"][0] == "Ann" else (bob, ann)
    first.send(id_, 0, BID)
    second.send(id_, 1, {"type": "pass"})
    second.resign(id_, 1)
    assert [is_a(types.RatedGame, client.rated_game(id_))] == list(client.rated_games(winner := first.me()["id"]))
    assert is_a(types.Profile, client.profile(winner))["rating"]["value"] > 1500
    assert winner in [is_a(types.RankedProfile, each)["id"] for each in client.ratings()]


def use_devices(client):
    ann, game = client.with_token(client.create_person("Ann")["token"]), client.create_game(["Ann", "Bob"])
    ann.claim_host(game["id"], game["tokens"]["host"])
    assert client.with_token(ann.replace_host_token(game["id"])).game(game["id"])["you"]["host"]
    for code in (is_a(types.SignInLink, ann.sign_in_link())["code"], ann.recovery_code()):
        assert client.sign_in(code, "Phone")["name"] == "Ann"
    ann.sign_out(is_a(types.Device, ann.devices()[-1])["id"])
    assert [each["name"] for each in ann.devices()].count("Phone") == 1
    for needs_a_key in (ann.token_for, partial(ann.seat_person, game["id"], 0)):
        with pytest.raises(ApiError, match="key_required"):
            needs_a_key(ann.me()["id"])


def use_batches(client):
    id_ = is_a(types.HostedBatch, client.create_batch(3, ["random", "random"], seed=5, first=2))["id"]
    assert [result["index"] for result in client.batch_results(id_, follow=True)] == [2, 3, 4]
    assert client.wait_for_batch(id_, timeout=120)["summary"]
    assert id_ in [batch["id"] for batch in client.batches()]
    assert client.cancel_batch(client.create_batch(10_000, ["random", "random"])["id"])["status"] == "cancelled"


def use_feed_and_webhooks(person):
    """The person has no game, so nothing is sent."""
    assert person.changes(is_a(types.Changes, person.changes())["next"])["changes"] == []
    id_ = is_a(types.NewWebhook, person.create_webhook("https://receiver.invalid/", ["turn"], "slack"))["id"]
    assert person.webhooks() == [is_a(types.Webhook, person.webhook(id_))]
    assert person.deliveries(id_) == []
    person.delete_webhook(id_)
    assert person.webhooks() == []


def test_every_route_has_a_method_that_survives_a_lost_answer(server_url):
    lossy = LosingEveryFirstAnswer()
    with Client(server_url, http=httpx.Client(transport=lossy)) as client:
        use_seats(client, use_games(client))
        use_files_and_jobs(client)
        use_batches(client)
        use_proposals(client)
        use_ratings(client)
        use_people_and_lobbies(client)
        use_invitations(client)
        use_devices(client)
        use_feed_and_webhooks(client.with_token(client.create_person("Pat")["token"]))
        assert "A5" not in client.components(["two_player_map", "site_rules"])["hexes"]
        cheap = client.create_game(["Ann", "Bob"], house_rules={"bank": 8000})
        assert (
            client.game_components(cheap["id"])
            == client.components(house_rules=cheap["house_rules"])
            != client.components()
        )
        assert client.limits()
        assert client.page_messages(client.languages()[1]["code"])["name"] == "Nederlands"
        assert "<svg" in client.qr_code("https://example.org/#game=1")
        assert "wight_" in client.metrics()
        paths = client.openapi()["paths"]
    del paths["/v1/session"]  # the page's
    used = {f"{request.method.lower()} {request.url.path}" for request in lossy.requests}
    routes = [
        f"{method} {path}" for path in paths if "/v1/" in path for method in paths[path] if method != "parameters"
    ]
    assert [r for r in routes if not any(re.fullmatch(re.sub("{.*?}", "[^/]+", r), each) for each in used)] == []


def test_the_probes_answer_and_never_raise(client):
    assert client.is_alive()
    assert client.is_ready()
    with Client(f"{client.url}/elsewhere") as lost:
        assert not lost.is_alive()


def test_a_refusal_carries_the_code_and_the_whole_problem(client):
    game = client.create_game(["Ann", "Bob"])
    host = client.with_token(game["tokens"]["host"])
    with pytest.raises(ApiError) as caught:
        host.send(game["id"], 0, {"type": "bid", "amount": 1})
    assert (caught.value.status, caught.value.code) == (422, "bid_too_low")
    host.send(game["id"], 0, BID)
    with pytest.raises(ApiError) as caught:
        host.send(game["id"], 0, PASS)
    assert (caught.value.code, caught.value.problem["version"]) == ("stale_version", 1)


def test_a_key_of_your_own_gives_the_same_game_again(client):
    first, second = (client.create_game(["Ann", "Bob"], idempotency_key="5f0c2b1e7d94a3c6") for _ in range(2))
    assert first["id"] == second["id"]


def test_a_long_log_comes_whole_across_its_pages(client):
    file = recorded("random-0020")
    log = client.log(id_ := client.import_game(wight.write_game(file))["id"], after=0)
    assert [entry["command"] for entry in log] == file.commands
    assert [entry["command"] for entry in client.log(id_, 0, newest_first=True)] == file.commands[::-1]


def test_waiting_ends_with_the_turn_or_with_the_timeout(client):
    game = client.create_game(["Ann", "Bob", "Cy"], bots={"Ann": "greedy"})
    bob, cy = (client.with_token(game["tokens"]["seats"][name]) for name in ("Bob", "Cy"))
    assert bob.wait_for_turn(game["id"], timeout=120)["version"] == 1
    with pytest.raises(TimeoutError):
        cy.wait_for_turn(game["id"], timeout=0.5)
    with pytest.raises(ValueError, match="seat's token"):
        client.wait_for_turn(game["id"])


def test_a_mirror_follows_commands_rewinds_and_the_past(client):
    game = client.import_game(wight.write_game(recorded("worked-example", 20)))
    id_, host, mirror = game["id"], client.with_token(game["tokens"]["host"]), Mirror(client)
    steps = [
        lambda: game,
        lambda: host.send(id_, 20, OPENING.commands[20]),
        lambda: host.rewind(id_, 21, to=1),
        lambda: host.send(id_, 22, {"type": "bid", "amount": 99}),
        lambda: host.rewind(id_, 23, to=21),
        lambda: client.game(id_, 5),
        lambda: client.create_game(["Ann", "Bob"]),  # as after a failover: the known entries are not in this log
    ]
    for step in steps:
        hosted = step()
        position = mirror.position(hosted)
        assert position.view() == hosted["state"]
        position.apply(PASS if PASS in hosted["legal"] else hosted["legal"][0])
    with pytest.raises(ApiError, match="stale_version"):
        mirror.position({**game, "stamp": "lost"})
