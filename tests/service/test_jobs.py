import pytest

from tests.harness.processes import eventually
from tests.service.hosting import FIRST_RUN, PASS, Hosted, flags_up, work
from wight_engine import Game
from wight_service.errors import Refusal
from wight_service.outbox.flags import Flag


def best_run(goal="revenue"):
    return {"type": "best_run", "goal": goal, "corporation": "IOW"}


@pytest.fixture
def game(store):
    return Hosted(store, to=FIRST_RUN)


def test_the_same_question_about_the_same_position_is_one_job(backend, store, game):
    first, again, other = (store.jobs.request(game.table, best_run(goal)) for goal in ("revenue", "revenue", "total"))
    assert first == again
    assert [flag for flag in backend.sent if flag.queue == "analysis"] == [
        Flag("analysis", job.id) for job in (first, other)
    ]


def test_a_job_answers_for_its_own_version_though_the_game_has_moved_on(store, game):
    job = store.jobs.request(game.table, best_run())
    game.play_to(51)
    work(store)
    done = store.jobs.read(job.id)
    assert (done.status, done.version, done.result["revenue"], done.error) == ("done", FIRST_RUN, 50, None)


def test_the_first_answer_stands(store, game):
    job = store.jobs.request(game.table, best_run())
    store.jobs.finish(job, {"first": True})
    store.jobs.fail(job, "late", "Too late.")
    assert store.jobs.request(game.table, best_run()).result == {"first": True}


def test_a_job_that_failed_can_be_asked_for_again(store, game, monkeypatch):
    job = store.jobs.request(game.table, best_run())
    with monkeypatch.context() as patch:
        patch.setattr(Game, "best_run", lambda *_: 1 / 0)
        work(store)
    assert store.jobs.read(job.id).error["code"] == "internal_error"
    again = store.jobs.request(game.table, best_run())
    assert (again.id, again.status, again.error) == (job.id, "queued", None)
    work(store)
    assert store.jobs.read(job.id).status == "done"


def test_a_job_about_an_entry_that_was_lost_fails(store):
    game = Hosted(store, to=FIRST_RUN - 1)
    cut_back = game.save(game.partition.game(game.id)[0])
    job = store.jobs.request(game.play(PASS).table, best_run())
    cut_back()
    assert store.jobs.request(game.play(PASS).table, best_run()).id != job.id
    work(store)
    assert store.jobs.read(job.id).error["code"] == "stale_version"


def test_an_expired_job_is_gone_and_its_flag_with_it(backend):
    store = backend.store(job_ttl_seconds=1, max_open_jobs=1)
    game = Hosted(store)
    job = store.jobs.request(game.table, best_run())
    eventually(lambda: not store.database.client.exists(game.partition.key("job", job.id)))
    with pytest.raises(Refusal, match="no such job"):
        store.jobs.read(job.id)
    assert store.jobs.request(game.table, best_run("total")).status == "queued"
    work(store)
    assert flags_up(store) == []
