"""The calculations that the workers make: best runs, forecasts, advice and reviews."""

from collections.abc import Callable
from typing import cast

from wight.client.errors import JobFailed
from wight.client.transport import Transport, at, given, polls
from wight.types import Advice, BestRun, Forecast, Goal, Job, JobResult, JobType, Review

PROGRESS_SECONDS = 1


class Jobs(Transport):
    def create_job(
        self,
        game_id: str,
        type: JobType,
        *,
        goal: Goal | None = None,
        corporation: str | None = None,
        version: int | None = None,
    ) -> Job:
        """Ask for a calculation. The same question about the same position is one job."""
        body = given(type=type, goal=goal, corporation=corporation, version=version)
        return cast(Job, self._json("POST", at("games", game_id, "jobs"), json=body))

    def job(self, job_id: str) -> Job:
        return cast(Job, self._json("GET", at("jobs", job_id)))

    def wait_for_job(
        self, job_id: str, timeout: float | None = None, *, on_progress: Callable[[float], object] | None = None
    ) -> JobResult:
        """The job's result. `on_progress` is told its `progress` each second. Raises `JobFailed` or `TimeoutError`."""
        waits = polls(timeout, "the job")
        while True:
            wait = min(next(waits), PROGRESS_SECONDS) if on_progress else next(waits)
            job = self._json("GET", at("jobs", job_id), query={"wait": wait})
            if on_progress:
                on_progress(job["progress"])
            if job["status"] == "done":
                return cast(JobResult, job["result"])
            if job["status"] == "failed":
                raise JobFailed(job["error"]["code"], job["error"]["message"], problem=job["error"])

    def best_run(
        self,
        game_id: str,
        goal: Goal = "revenue",
        *,
        corporation: str | None = None,
        version: int | None = None,
        timeout: float | None = None,
    ) -> BestRun:
        """Ask for the best run and wait for it. Its `routes` are valid in a command."""
        job = self.create_job(game_id, "best_run", goal=goal, corporation=corporation, version=version)
        return cast(BestRun, self.wait_for_job(job["id"], timeout))

    def forecast(self, game_id: str, *, version: int | None = None, timeout: float | None = None) -> Forecast:
        """Ask how nationalisation would go, and wait for the answer."""
        job = self.create_job(game_id, "nationalisation", version=version)
        return cast(Forecast, self.wait_for_job(job["id"], timeout))

    def advise(self, game_id: str, *, version: int | None = None, timeout: float | None = None) -> Advice:
        """Ask for the best few moves, and wait for them."""
        job = self.create_job(game_id, "advice", version=version)
        return cast(Advice, self.wait_for_job(job["id"], timeout))

    def review(
        self,
        game_id: str,
        *,
        version: int | None = None,
        timeout: float | None = None,
        on_progress: Callable[[float], object] | None = None,
    ) -> Review:
        """Ask for the chances through a game and its turning points, and wait for them."""
        job = self.create_job(game_id, "review", version=version)
        return cast(Review, self.wait_for_job(job["id"], timeout, on_progress=on_progress))
