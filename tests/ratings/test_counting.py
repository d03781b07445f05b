"""Each rated game is counted once, and the ratings can be read, backed up and made again."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.exceptions import ConnectionError

from tests.api.caller import Api, problem
from tests.archive.helpers import archive
from tests.control.strangers import DELETE, END
from tests.following.clocks import late
from tests.people.someone import Someone
from tests.ratings.rated import against_bots, ladder, rated, won
from tests.service.hosting import Backend, work
from wight_service.admin import ratings
from wight_service.admin.backup import back_up, restore
from wight_service.admin.verify import rebuild, verify_ratings
from wight_service.store.keys import Key, Partition

NOT_FOUND = 404, "not_found"


@pytest.fixture
def people(api):
    return [Someone(api, name) for name in ("Ann", "Bob", "Cy")]


def in_a_circle(api, people):
    """The order of these games decides the ratings."""
    games = []
    for number in range(4):
        games.append(won(api, people[number % 3], people[(number + 1) % 3]))
        work(api.service)
    return games


def all_about(api, people):
    paths = [f"/v1/people/{each.id}{rest}" for each in people for rest in ("", "/games")]
    return ladder(api), [answer.json for answer in map(api.get, paths) if answer.status_code == 200]


def test_a_result_shows_on_the_ladder_and_on_both_profiles(api, people):
    ann, bob, cy = people
    assert problem(api.get(f"{rated(api).path}/ratings")) == NOT_FOUND
    game = won(api, ann, bob)
    assert ladder(api) == [("Ann", 1579, 242, 1), ("Bob", 1421, 242, 1)]
    bob.patch("/v1/me", {"name": "Rob"})
    rating = {"value": 1421, "deviation": 242, "games": 1}
    profile = {"id": bob.id, "name": "Rob", "bot": False, "installed": False, "rating": rating}
    assert (api.get(f"/v1/people/{bob.id}").json, api.get(f"/v1/people/{cy.id}").json["rating"]) == (profile, None)
    (result,) = api.get(f"/v1/people/{bob.id}/games").json["games"]
    seat = result["seats"][game.people.index(bob)]
    assert (result["id"], seat["name"], seat["place"], seat["after"]) == (game.id, "Rob", 2, rating)


def test_an_installed_bot_has_one_profile_however_many_seats_it_takes(api):
    game, seat = against_bots(api, "random", "greedy", "random")
    ids = [each["profile"] for each in game.read()["seats"]]
    assert (len(set(ids)), api.get(f"/v1/people/{ids[seat - 1]}").json["installed"]) == (3, True)
    api.service.games.change(game.id, lambda hosted: hosted.resigned(game.names[seat]))
    api.service.games.change(game.id, lambda hosted: hosted.ended())  # for the bots, who would take seconds
    *bots, last = ladder(api)
    assert (sorted((name, games) for name, *_, games in bots), last[0]) == ([("greedy", 1), ("random", 1)], "Ann")


def test_pages_skip_nobody_and_a_deleted_person_leaves_for_good(api, people):
    def pages(path, key, field, cursor=""):
        page = api.get(f"{path}?limit=1&cursor={cursor}").json
        return [each[field] for each in page[key]] + (pages(path, key, field, page["next"]) if page["next"] else [])

    games, (ann, bob, cy) = in_a_circle(api, people), people
    assert pages(f"/v1/people/{ann.id}/games", "games", "id") == [games[number].id for number in (3, 2, 0)]
    assert pages("/v1/ratings", "ratings", "id") == [ann.id, cy.id, bob.id]
    api.service.people.delete(ann.id)  # a deletion that was cut off
    assert pages("/v1/ratings", "ratings", "rank") == [1, 2]
    cy.delete("/v1/me")
    ratings.rebuild(api.service)
    assert [each.id for each in api.service.ratings.ladder(0, 9)] == [bob.id]
    assert problem(api.get(f"/v1/people/{cy.id}")) == problem(api.get(f"/v1/people/{cy.id}/games")) == NOT_FOUND


def test_workers_that_race_count_each_game_once(api, api_with, people):
    games, workers = [won(api, *people[:2]) for _ in range(4)], [api_with().service for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda service: [service.folds.fold(game.id) for game in games], workers))
    assert ([games for *_, games in ladder(api)], list(verify_ratings(api.service))) == ([4, 4], [])


def test_a_game_whose_count_fails_is_folded_again(api, people, monkeypatch):
    def fail(*_, **__):
        raise ConnectionError

    game = won(api, *people[:2])
    with monkeypatch.context() as outage, pytest.raises(ConnectionError):
        outage.setattr(api.service.ratings, "save", fail)
        api.service.folds.fold(game.id)
    assert len(ladder(api)) == 2


def test_a_resignation_and_a_last_agreement_that_race_are_counted_as_they_were_answered(api, api_with):
    other = api_with()
    for _ in range(3):
        game = rated(api).everyone_moves()
        game.propose(0, END)
        game.people[0].api = other
        with ThreadPoolExecutor(2) as pool:
            resigned, _ = pool.submit(game.resign, 0), pool.submit(game.propose, 1, END)
        seats = game.read("/ratings")["seats"]
        assert [each["resigned"] for each in seats] == [resigned.result().status_code == 201, False]
        assert [each["name"] for each in seats if each["place"] == 1] == game.read()["state"]["result"]["winners"]
    assert [games for *_, games in ladder(api)] == [1] * 6


def test_deleting_a_game_before_its_fold_does_not_take_the_result_back(api, people):
    game = won(api, *people[:2])
    assert [game.propose(seat, DELETE).status_code for seat in (0, 1)] == [201, 204]
    assert (ratings.rebuild(api.service), len(ladder(api))) == (1, 2)


def test_an_archived_game_is_lost_on_time_and_gives_its_result_and_a_rematch(api_with, tmp_path):
    api = api_with(archive_url=tmp_path.as_uri(), archive_after_seconds=0)
    game = rated(api).everyone_moves()
    slow = game.read()["state"]["to_act"]["player"]
    archive(api.service, game)
    late(api.service, game.lobby["deadline"]["seconds"] + 1)
    assert ladder(api)[1][0] == slow
    archive(api.service, game)
    assert [seat["name"] for seat in game.read("/ratings")["seats"] if seat["resigned"]] == [slow]
    rematch = [each.post(f"{game.path}/rematches").json for each in game.people][-1]
    assert rematch["rated"] and rematch["game"] and api.service.archive.stub(game.id)


def test_a_rebuild_gives_the_same_ratings_and_mends_lost_ones(api_with, people, tmp_path, monkeypatch):
    monkeypatch.setattr(ratings, "AT_ONCE", 2)
    api = api_with(archive_url=tmp_path.as_uri(), archive_after_seconds=0)
    games, service, name = in_a_circle(api, people), api.service, Partition(0).name
    archive(service, games[0])
    before = all_about(api, people)
    for game in games:
        rebuild(service, game.id)
    assert (all_about(api, people), list(verify_ratings(service))) == (before, [])
    service.database.client.delete(name(Key.ratings), name(Key.ladder), name(Key.rated_of, people[0].id))
    assert [finding.rebuildable for finding in verify_ratings(service)] == [True] * 3
    assert (ratings.rebuild(service), all_about(api, people), list(verify_ratings(service))) == (4, before, [])


@pytest.mark.slow
def test_a_rebuild_keeps_a_game_that_is_counted_meanwhile(api, api_with, people, monkeypatch):
    in_a_circle(api, people)
    waiting, admin, save = [won(api, *people[:2])], api_with().service, api.service.ratings.save

    def overtaken(length, games, rated):
        if rated and waiting:
            api.service.folds.fold(waiting.pop().id)
        return save(length, games, rated)

    monkeypatch.setattr(admin.ratings, "save", overtaken)
    assert (ratings.rebuild(admin), list(verify_ratings(admin))) == (5, [])


@pytest.mark.slow
def test_a_backup_has_the_order_and_the_results_of_deleted_and_archived_games(api_with, people, tmp_path):
    api = api_with(archive_url=(tmp_path / "old").as_uri(), archive_after_seconds=0)
    games = in_a_circle(api, people)
    api.service.games.delete(games[1].id)
    archive(api.service, games[3])
    people[2].delete("/v1/me")
    won(api, *people[:2])  # which is counted only after the backup
    counts = back_up(api.service, file := io.BytesIO(), pytest.fail)
    restored = Api(Backend().service(partitions=3, archive_url=(tmp_path / "new").as_uri()))
    assert restore(restored.service, file)["rated"] == counts["rated"] == 4
    assert ladder(restored) == ladder(api) and len(ladder(api)) == 2
    assert list(verify_ratings(restored.service)) == []


@pytest.mark.parametrize("step", ["_check", "write_games"])
def test_a_restore_that_is_cut_off_before_its_first_game_can_be_run_again(api, people, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    won(api, *people[:2])
    expected, new = ladder(api), Backend()
    back_up(api.service, file := io.BytesIO(), pytest.fail)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(f"wight_service.admin.backup.{step}", interrupt)
        patch.setattr("wight_service.admin.backup.LobbyLine.write", lambda *_: None)  # as if it had expired
        restore(new.service(), file)
    restore(service := new.service(), file)
    assert ladder(Api(service)) == expected


def test_a_lost_result_is_reported_and_the_rest_is_backed_up(api, people):
    games, lost = in_a_circle(api, people), {}
    api.service.database.client.hdel(Partition(0).name(Key.rated_games), games[1].id)
    assert (back_up(api.service, io.BytesIO(), lost.__setitem__)["rated"], list(lost)) == (3, [games[1].id])
    assert [finding.rebuildable for finding in verify_ratings(api.service)] == [False]
