"""Keeps the parts of `wight serve` running, and stops them in order."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

POLL_SECONDS = 0.1
STEADY_SECONDS = 30
LONGEST_PAUSE_SECONDS = 30
PR_SET_PDEATHSIG = 1


class Stopped(Exception):
    """Ctrl-C or SIGTERM came before the service was ready."""


@dataclass
class Part:
    """One child process, with its own children. It is killed if it takes over `grace_seconds` to stop."""

    name: str
    command: Sequence[str]
    keeps_open: Sequence[int] = ()
    niceness: int = 0
    umask: int = -1  # the supervisor's own
    grace_seconds: float = 60
    log: Path | None = None  # where it explains its failures
    diagnose: Callable[[str], str | None] = lambda _: None  # from its obituary and last words to a cause and a remedy
    # Either may raise ClickException, which stops every part.
    before_restart: Callable[[], None] = lambda: None
    tend: Callable[[], None] = lambda: None  # called over and over while it runs

    def start(self) -> None:
        # A group of its own, so that Ctrl-C reaches only the supervisor, which knows the order to stop in.
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            pass_fds=self.keeps_open,
            process_group=0,
            umask=self.umask,
            preexec_fn=self._prepare,
        )
        self.started_at = time.monotonic()

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def obituary(self) -> str:
        status = self.process.returncode
        how = f"was killed ({signal.strsignal(-status)})" if status < 0 else f"ended with status {status}"
        return f"The {self.name} {how}."

    def last_words(self) -> list[str]:
        words = []
        if self.log and self.log.exists():
            words = [f"The end of {self.log}:", *self.log.read_text(errors="replace").splitlines()[-4:]]
        diagnosis = self.diagnose("\n".join([self.obituary(), *words]))
        return [*words, diagnosis] if diagnosis else words

    def _prepare(self) -> None:
        os.nice(self.niceness)
        if sys.platform == "linux":  # no orphans, even if the supervisor is killed outright
            ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Supervisor:
    """Parts start in stages, and the stages stop in the opposite order when the `with` block ends."""

    def __init__(self) -> None:
        self._stages: list[Sequence[Part]] = []
        self._interrupts = 0

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        for stage in reversed(self._stages):
            self._stop(stage)
        return kind is Stopped

    def catch_signals(self) -> None:
        """From now on Ctrl-C stops the parts gracefully, and a second one at once."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # heed nohup
                signal.signal(number, self._interrupt)

    def start(self, parts: Sequence[Part], ready: Callable[[], bool]) -> None:
        """Returns once `ready()`. Raises ClickException if a part dies first."""
        started: list[Part] = []
        self._stages.append(started)
        for part in parts:
            part.start()
            started.append(part)
        while not ready():
            if self._interrupts:
                raise Stopped
            for part in self._parts():
                if not part.running:
                    raise click.ClickException(
                        "\n".join([f"{part.obituary()} It could not start.", *part.last_words()])
                    )
            time.sleep(POLL_SECONDS)

    def watch(self) -> None:
        """Until Ctrl-C, names each part that dies and restarts it: after a growing pause if it keeps dying."""
        pauses: dict[str, float] = {}
        due: dict[str, float] = {}
        while not self._interrupts:
            now = time.monotonic()
            for part in self._parts():
                if part.name in due and now >= due[part.name]:
                    del due[part.name]
                    part.before_restart()
                    part.start()
                elif part.name not in due and not part.running:
                    part.kill()  # its children
                    again = part.name in pauses and now - part.started_at < STEADY_SECONDS
                    pause = pauses[part.name] = min(2 * pauses[part.name] or 1, LONGEST_PAUSE_SECONDS) if again else 0
                    due[part.name] = now + pause
                    news = f"{part.obituary()} Restarting it{f' in {pause} s' if pause else ''}."
                    click.echo("\n".join([news, *part.last_words()]), err=True)
                elif part.name not in due:
                    part.tend()
            time.sleep(POLL_SECONDS)

    def _parts(self) -> list[Part]:
        return [part for stage in self._stages for part in stage]

    def _interrupt(self, *_: object) -> None:
        self._interrupts += 1

    def _stop(self, stage: Sequence[Part]) -> None:
        for part in stage:
            part.process.terminate()
        asked = time.monotonic()
        for part in sorted(stage, key=lambda part: part.grace_seconds):
            while part.running and time.monotonic() < asked + part.grace_seconds and self._interrupts < 2:
                time.sleep(POLL_SECONDS)
            part.kill()
