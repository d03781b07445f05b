"""Jobs: asking for one, waiting for it, and a worker's part in answering it."""

import logging
from dataclasses import dataclass

from wight.types import Curve, JobType
from wight_engine import IllegalCommand
from wight_engine.types import Json
from wight_engine.wording import say
from wight_service import metrics
from wight_service.actions import access, advice, history
from wight_service.actions.job_types import JOB_TYPES, Calculation, Question
from wight_service.errors import Refusal, no_such, too_new
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.hosted_game import HostedGame
from wight_service.model.jobs import Job
from wight_service.model.waiters import IN_PROCESS, Waiter
from wight_service.model.work import Work
from wight_service.outbox.pending import MAX_DEATHS
from wight_service.service import Service
from wight_service.store.jobs.scripts import Requested
from wight_service.store.server import memory

logger = logging.getLogger(__name__)

PROGRESS_STEP = 0.02


def request(service: Service, credentials: Credentials, game_id: str, asked: Json) -> Job:
    """`asked` has the job's `type`, and may have its parameters and a `version` and `stamp`.

    A service with API keys wants one of them, or a token of the game. Raises Refusal or IllegalCommand.
    """
    hosted = service.hosted_games.read(game_id, asked.get("version"), asked.get("stamp"))
    access.key_owner(service, credentials, required=permissions.reader(hosted.record, credentials) is None)
    calculation = JOB_TYPES[asked["type"]]
    if calculation.is_advice:
        advice.require_allowed(service, game_id)
    parameters = calculation.prepare(hosted.position.game, asked)
    return enqueue(service, hosted, {"type": asked["type"], **parameters})


def enqueue(service: Service, hosted: HostedGame, parameters: Json) -> Job:
    """The job for this position and these parameters: a new one if there is none, or it had failed. Raises Refusal."""
    position, most = hosted.position, service.settings.max_open_jobs
    has_room = _has_room(service, hosted.id, position.version, parameters["type"])
    job_id, outcome = service.jobs.add(hosted.id, position.version, position.stamp, parameters, most, has_room=has_room)
    if outcome is Requested.FULL:
        raise memory.full()
    if outcome is Requested.GAME_GONE:
        raise no_such("game")
    if outcome is Requested.TOO_MANY:
        raise Refusal("too_many_jobs", say("This game already has {most} jobs queued or running.", most=most))
    return service.jobs.read(job_id)


def _has_room(service: Service, game_id: str, version: int, job_type: JobType) -> bool:
    """A nearly full store takes only the small answers that a player needs for the move at hand."""
    if service.memory.has_room(game_id):
        return True
    head = service.hosted_games.head(game_id)
    return not JOB_TYPES[job_type].is_advice and head is not None and head.version == version


def read(service: Service, job_id: str, wait: float = 0, waiter: Waiter = IN_PROCESS) -> Job:
    """The job once it has ended, or as it stands after `wait` seconds."""
    jobs = service.jobs
    return service.changes.wait(
        job_id, wait, jobs.read(job_id), lambda: jobs.read(job_id), lambda job: not job.is_open, waiter
    )


def work_on(service: Service, work: Work) -> None:
    """The work of the queue `analysis`."""
    with service.outbox.claim(work) as claims:
        if not claims:
            return
        try:
            job = service.jobs.read(work.name)
        except Refusal:  # the job has expired
            service.outbox.discard(work)
            return
        if job.type not in JOB_TYPES:
            raise too_new(say("a job of type {type}", type=repr(job.type)))
        if claims > MAX_DEATHS:
            service.jobs.fail(job, "internal_error", say("{deaths} workers died at this job.", deaths=MAX_DEATHS))
        elif question := _question(service, job):
            _calculate(service, job, JOB_TYPES[job.type], question)
        else:
            service.jobs.fail(job, "stale_version", say("The version that this job is about is no longer in the log."))


def _question(service: Service, job: Job) -> Question | None:
    try:
        game = service.hosted_games.read(job.game, job.version, job.stamp).position.game.copy()
        past = history.past(service, job.game, job.version) if JOB_TYPES[job.type].needs_past else None
    except Refusal:
        return None
    reporter = Reporter(service, job)
    return Question(game, job.parameters, past, reporter.on_progress, reporter.on_curve)


@dataclass
class Reporter:
    """Stores what a running job has to show."""

    service: Service
    job: Job
    done: float = 0.0
    curve: Curve | None = None

    def on_progress(self, done: float) -> None:
        if self.done + PROGRESS_STEP <= done < 1:
            self.done = done
            self._store()

    def on_curve(self, curve: Curve) -> None:
        self.curve = curve
        self._store()

    def _store(self) -> None:
        try:
            has_room = self.service.memory.has_room(self.job.id)
            self.service.jobs.report(self.job, round(self.done, 2), self.curve if has_room else None)
        except Exception:  # an outage of the store must not pass for a failed calculation
            logger.warning("A job's progress was not stored.", exc_info=True)


def _calculate(service: Service, job: Job, calculation: Calculation, question: Question) -> None:
    service.jobs.start(job)
    try:
        with metrics.JOB_SECONDS.labels(job.type).time():
            result = calculation.work(question)
    except IllegalCommand as error:
        service.jobs.fail(job, error.code, error.message)
    except Exception:  # the calculation is pure, so another attempt would only fail again
        logger.exception("A job failed.")
        metrics.TASK_FAILURES.labels("analysis").inc()
        service.jobs.fail(job, "internal_error", say("The calculation failed. The worker's log says why."))
    else:
        if calculation.is_advice and not service.memory.has_room(job.id):  # the store has filled since it was queued
            service.jobs.fail(job, memory.full().code, memory.full().message)
            return
        service.jobs.finish(job, result)
        logger.info("A job is done.", extra={"type": job.type})
