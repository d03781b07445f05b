from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.service.hosting import FIRST_RUN, PASS, Hosted, all_keys, game_ids, replayed, work
from wight_service.actions import creation, jobs, moves
from wight_service.errors import Overtaken, Refusal
from wight_service.model.callers import HOST
from wight_service.model.credentials import Credentials
from wight_service.model.seats import Orders
from wight_service.store.games import games
from wight_service.store.idempotency import Idempotency
from wight_service.store.keys import META, digest
from wight_service.store.listing.listing import EVERYONE

KEY = Idempotency(digest("caller", "key"), digest("request"))
BEST_RUN = {"type": "best_run", "goal": "revenue", "corporation": "IOW"}


def fork(game, at=None):
    return creation.host(game.service, lambda: game.service.hosted_games.history(game.id, at), {})


def test_only_the_hashes_of_tokens_are_stored(service):
    game = Hosted(service)
    stored = service.database.client.hget(game.partition.game(game.id)[1], "record").decode()
    assert not any(token in stored for token in (game.token(), *game.tokens.seats.values()))


def test_changing_the_record_leaves_the_version_alone(service):
    game = Hosted(service, to=2)
    before, after = game.hosted, game.seat("S1", display_name="Sam")
    assert (after.position.version, after.position.stamp) == (2, before.position.stamp)
    assert after.record_version != before.record_version


def test_racing_changes_to_a_record_are_all_kept(backend, service):
    game = Hosted(service)

    def rename(seat):
        backend.service().games.change(game.id, lambda hosted: hosted.record.with_seat(seat, display_name=str(seat)))

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(rename, range(3)))
    assert [seat.display_name for seat in game.hosted.record.seats] == ["0", "1", "2"]


def test_a_record_can_be_changed_however_fast_the_game_moves(backend, service):
    game = Hosted(service)
    game.seat("S2", opened=True)  # or its first move would change the record too

    def seat_a_bot_while_a_move_is_made(hosted):
        game.play_to(hosted.position.version + 1)
        return hosted.record.with_seat(1, bot="random")

    backend.service().games.change(game.id, seat_a_bot_while_a_move_is_made)
    work(service)
    assert [(body["by"], body["player"]) for body in game.bodies()[1:]] == [("seat", "S2"), ("bot", "S3")]


def test_a_replaced_token_fails_at_once_in_a_process_that_has_the_game_cached(backend, service):
    game = Hosted(service, to=1)
    backend.service().games.change(game.id, lambda hosted: hosted.record.with_only_token(1, "new"))
    with pytest.raises(Refusal, match="replaced"):
        moves.submit(service, Credentials(game.token("S3")), game.id, 1, PASS)
    assert moves.submit(service, Credentials("new"), game.id, 1, PASS).hosted.position.version == 2


def test_a_fork_copies_the_log_and_then_goes_its_own_way(service):
    game = Hosted(service, to=12)
    game.rewind(3)
    hosted, tokens = fork(game)
    assert service.log.entries(hosted.id, 0, 99) == service.log.entries(game.id, 0, 99)
    moves.submit(service, Credentials(tokens.host), hosted.id, 13, PASS)
    assert game.version == 13
    with pytest.raises(Refusal, match="not one of this game's"):
        moves.submit(service, Credentials(game.token()), hosted.id, 14, PASS)


def test_a_deleted_game_leaves_no_key_behind(service):
    game = Hosted(service, owner="club", idempotency=KEY, to=FIRST_RUN)
    jobs.enqueue(service, game.hosted, BEST_RUN)
    work(service)
    jobs.enqueue(service, game.hosted, {"type": "nationalisation"})
    game.seat("S1", orders=Orders(run="total"))
    assert service.games.delete(game.id)
    assert all_keys(service) == [META]


def test_the_forks_of_a_deleted_game_live_on(backend, service):
    game = Hosted(service, to=12)
    hosted, _ = fork(game, 7)
    service.games.delete(game.id)
    assert backend.service().hosted_games.read(hosted.id).position.game.view() == replayed("worked-example", 7).view()


def test_no_script_writes_to_a_deleted_game(backend, service):
    game = Hosted(service, to=1)
    hosted, fold, job = game.hosted, service.folds.prepare(game.id), jobs.enqueue(service, game.hosted, BEST_RUN)
    backend.service().games.delete(game.id)

    with pytest.raises(Overtaken):
        moves.play(service, hosted, HOST, PASS)
    for late in (lambda: jobs.enqueue(service, hosted, BEST_RUN), lambda: game.seat("S1", bot="random")):
        with pytest.raises(Refusal, match="no such game"):
            late()
    service.folds.write(*fold)
    service.jobs.finish(job, {})
    assert all_keys(service) == [META]


def test_a_repeated_creation_gives_the_same_game_and_both_sets_of_tokens_work(service):
    first, again = Hosted(service, idempotency=KEY), Hosted(service, idempotency=KEY)
    assert again.id == first.id
    assert again.token() != first.token()
    first.play_to(1)
    again.play_to(2)
    assert 23 * 3600 < service.database.client.ttl(first.partition.key("idempotency", KEY.id)) <= 24 * 3600


def test_racing_creations_with_one_key_make_one_game(backend, service):
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(lambda _: Hosted(backend.service(), idempotency=KEY), range(4)))
    assert {game.id for game in made} == set(game_ids(service))
    assert len({game.id for game in made}) == 1


def test_a_key_cannot_be_used_for_another_request(service):
    Hosted(service, idempotency=KEY)
    with pytest.raises(Refusal, match="different request"):
        Hosted(service, idempotency=replace(KEY, request=digest("another")))


def test_the_listing_pages_through_an_owners_games_newest_first(service):
    own = [Hosted(service, owner="club").hosted for _ in range(7)]
    Hosted(service, owner="club2")
    seen, cursor = [], None
    for size in (3, 3, 1):
        page, cursor = service.listing.page("club", 3, cursor=cursor)
        assert len(page) == size
        seen += [summary["id"] for summary in page]
    assert cursor is None
    assert seen == [hosted.id for hosted in sorted(own, key=lambda t: (t.record.created_at, t.id), reverse=True)]
    assert len(service.listing.page(EVERYONE, 99)[0]) == 8


def test_the_listing_follows_status_and_turn_once_folded(service):
    moved, abandoned = Hosted(service, to=1), Hosted(service)
    service.games.change(abandoned.id, lambda hosted: replace(hosted.record, abandoned=True))
    work(service)

    def listed(**filters):
        return [summary["id"] for summary in service.listing.page(EVERYONE, 9, **filters)[0]]

    assert listed(status="active") == listed(to_act="S3") == listed(status="active", to_act="S3") == [moved.id]
    assert listed(status="abandoned") == [abandoned.id]
    assert listed(to_act="S2") == listed(status="finished") == listed(status="abandoned", to_act="S3") == []


def test_games_expire_only_if_so_configured_and_only_when_idle(backend, service, monkeypatch):
    idle, unfolded = Hosted(service), Hosted(service)
    work(service)
    unfolded.play_to(1)
    expiring, now = backend.service(game_ttl_seconds=1000), games.now_ms()
    monkeypatch.setattr(games, "now_ms", lambda: now + 700_000)
    assert expiring.games.expire() == 0
    monkeypatch.setattr(games, "now_ms", lambda: now + 1_001_000)
    assert service.games.expire() == 0
    assert expiring.games.expire() == 1
    assert list(game_ids(service)) == [unfolded.id]
    assert not any(idle.id in key for key in all_keys(service))
