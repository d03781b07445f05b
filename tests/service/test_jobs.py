import pytest

from tests.harness.processes import eventually
from tests.service.hosting import FIRST_RUN, PASS, Hosted, pending_work, work
from wight_engine import Game
from wight_service.actions import jobs
from wight_service.errors import Refusal, Unavailable
from wight_service.model.work import Work
from wight_service.store.jobs import jobs as stored_jobs


def best_run(goal="revenue"):
    return {"type": "best_run", "goal": goal, "corporation": "IOW"}


@pytest.fixture
def game(service):
    return Hosted(service, to=FIRST_RUN)


def test_the_same_question_about_the_same_position_is_one_job(backend, service, game):
    first, again, other = (
        jobs.enqueue(service, game.hosted, best_run(goal)) for goal in ("revenue", "revenue", "total")
    )
    assert first == again
    assert [task for task in backend.sent if task.queue == "analysis"] == [
        Work("analysis", job.id) for job in (first, other)
    ]


def test_a_job_answers_for_its_own_version_though_the_game_has_moved_on(service, game):
    job = jobs.enqueue(service, game.hosted, best_run())
    game.play_to(51)
    work(service)
    done = service.jobs.read(job.id)
    assert (done.status, done.version, done.result["revenue"], done.error) == ("done", FIRST_RUN, 50, None)


def test_the_first_answer_stands(service, game):
    job = jobs.enqueue(service, game.hosted, best_run())
    service.jobs.finish(job, {"first": True})
    service.jobs.fail(job, "late", "Too late.")
    assert jobs.enqueue(service, game.hosted, best_run()).result == {"first": True}


def test_a_job_that_failed_can_be_asked_for_again(service, game, monkeypatch):
    job = jobs.enqueue(service, game.hosted, best_run())
    with monkeypatch.context() as patch:
        patch.setattr(Game, "best_run", lambda *_: 1 / 0)
        work(service)
    assert service.jobs.read(job.id).error["code"] == "internal_error"
    again = jobs.enqueue(service, game.hosted, best_run())
    assert (again.id, again.status, again.error) == (job.id, "queued", None)
    work(service)
    assert service.jobs.read(job.id).status == "done"


def test_a_job_about_an_entry_that_was_lost_fails(service):
    game = Hosted(service, to=FIRST_RUN - 1)
    cut_back = game.save(game.partition.game(game.id)[0])
    job = jobs.enqueue(service, game.play(PASS).hosted, best_run())
    cut_back()
    assert jobs.enqueue(service, game.play(PASS).hosted, best_run()).id != job.id
    work(service)
    assert service.jobs.read(job.id).error["code"] == "stale_version"


def test_an_expired_job_is_gone_and_its_pending_work_with_it(backend):
    service = backend.service(job_ttl_seconds=1, max_open_jobs=1)
    game = Hosted(service)
    job = jobs.enqueue(service, game.hosted, best_run())
    eventually(lambda: not service.database.client.exists(game.partition.key("job", job.id)))
    with pytest.raises(Refusal, match="no such job"):
        service.jobs.read(job.id)
    assert jobs.enqueue(service, game.hosted, best_run("total")).status == "queued"
    work(service)
    assert pending_work(service) == []


def test_a_job_of_an_earlier_format_is_upgraded_and_one_of_a_later_format_is_left_alone(service, game, monkeypatch):
    old = jobs.enqueue(service, game.hosted, best_run())
    with monkeypatch.context() as later_release:
        later_release.setattr(stored_jobs, "UPGRADES", [lambda question: question | {"stamp": "upgraded"}])
        new = jobs.enqueue(service, game.hosted, best_run("total"))
        assert (service.jobs.read(old.id).stamp, new.stamp) == ("upgraded", old.stamp)
    with pytest.raises(Unavailable, match="a job of storage format 2"):
        service.jobs.read(new.id)


def test_a_job_of_a_type_from_a_later_release_stays_pending(service, game):
    job = jobs.enqueue(service, game.hosted, {"type": "horoscope"})
    with pytest.raises(Unavailable, match="horoscope"):
        jobs.work_on(service, Work("analysis", job.id))
    assert (service.jobs.read(job.id).status, service.outbox.is_pending(Work("analysis", job.id))) == ("queued", True)
