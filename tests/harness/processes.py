"""Real processes for tests: started in a group of their own, waited for by polling, and always stopped."""

import contextlib
import os
import signal
import socket
import subprocess
import time


def free_port():
    """A free port below the range that the system lends to outgoing connections, which could take it meanwhile."""
    while True:
        port = 10_000 + int.from_bytes(os.urandom(2)) % 20_000
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def eventually(check, what="the condition", timeout=90, ignoring=()):
    """The first true value of `check()`."""
    deadline, failure = time.monotonic() + timeout, None
    while time.monotonic() < deadline:
        try:
            if value := check():
                return value
        except ignoring as error:
            failure = error
        time.sleep(0.05)
    raise AssertionError(f"Waited {timeout} s in vain for {what}") from failure


def unwind_on_signals():
    """Makes Ctrl-C and SIGTERM raise KeyboardInterrupt, so that every process is stopped on the way out."""

    def terminated(*_):
        signal.signal(signal.SIGTERM, lambda *_: None)  # make passes on a signal that its group has had already
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, terminated)
    # A shell starts a background job deaf to Ctrl-C, and the processes that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


class Process:
    """A command that can be killed, paused and started again. Its output goes to the file `log`."""

    def __init__(self, command, log, env=None, cwd=None):
        self.command, self.log, self.cwd = [str(word) for word in command], log, cwd
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("WIGHT_")}
        self.env = inherited | {name: str(value) for name, value in (env or {}).items()}
        self.popen, self.is_paused = None, False

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()

    @property
    def running(self):
        return self.popen is not None and self.popen.poll() is None

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def ready(self):
        return True

    def launch(self):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def start(self):
        self.launch()
        eventually(lambda: not self.running or self.ready(), f"{self.command} to be ready")
        assert self.running, f"{self.command} ended at once:\n{self.output}"
        return self

    def signal(self, number):
        """Signals the process and its children."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def pause(self):
        self.is_paused = True
        self.signal(signal.SIGSTOP)

    def resume(self):
        self.signal(signal.SIGCONT)
        self.is_paused = False

    def kill(self):
        self.signal(signal.SIGKILL)
        self.popen.wait()

    def stop(self):
        """Asks first, as an operator would. Returns the exit status."""
        if self.running:
            self.resume()
            self.popen.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.popen.wait(60)
            self.kill()
        return self.popen and self.popen.returncode
