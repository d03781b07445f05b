"""wight as users get it: built, and installed into environments of its own. The fixtures are in tests/conftest.py."""

import fcntl
import os
import shutil
import subprocess
import sys
import venv
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.harness.processes import Process
from tests.harness.service import RunningService
from wight_cli.launcher.binaries import find_server

ROOT = Path(__file__).parents[2]
FIRST_RELEASE, RELEASE = "add3375", "a5ddd14"
PURE = {"WIGHT_PURE": 1}
OLDER_HTTPX = "0.28.1"


def run(*command, cwd=None, env=None):
    """The output of a command that must succeed."""
    process = Process(command, None, env)
    done = subprocess.run(process.command, cwd=cwd, env=process.env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{' '.join(process.command)} failed:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def made_once(tmp_path_factory, name, make):
    """A folder that `make(folder)` fills once in a session, however many of xdist's workers ask for it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"once-{name}"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.with_suffix(".made").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            folder.with_suffix(".made").touch()
    return folder


@dataclass(frozen=True)
class Install:
    """A virtual environment. Those of the fixtures are shared, so a test must not change them."""

    folder: Path

    @property
    def python(self):
        return self.folder / "bin" / "python"

    @property
    def wight(self):
        return self.folder / "bin" / "wight"

    def create(self, *requirements, env=None):
        """Makes the environment, and gives `requirements` to `pip install`."""
        venv.create(self.folder, symlinks=True)
        pip = (sys.executable, "-m", "pip", "--python", self.python)
        run(*pip, "install", "--quiet", "--no-compile", *requirements, cwd=self.folder, env=env)
        return self

    def run(self, program, *arguments, cwd=None, env=None):
        """The output of its `python` or its `wight`, by default far from the checkout."""
        return run(self.folder / "bin" / program, *arguments, cwd=cwd or self.folder, env=self._env | (env or {}))

    def service(self, folder, *arguments, **settings):
        """Its `wight serve`, to be used in a `with`."""
        service = RunningService(folder, *arguments, wight=[self.wight], **settings)
        service.env |= self._env
        return service

    @property
    def _env(self):
        # Nothing is byte-compiled on installing, so the first run must be allowed to keep what it compiles.
        path = os.pathsep.join([str(find_server().parent), os.environ["PATH"]])
        return {"PATH": path, "PYTHONDONTWRITEBYTECODE": ""}


def install_release(commit, folder):
    """A release, from git history, on the dependencies that it pinned. Nothing is compiled."""
    known = ["git", "-C", ROOT, "cat-file", "-e", f"{commit}^{{commit}}"]
    if not shutil.which("git") or subprocess.run(known, capture_output=True, check=False).returncode:
        pytest.skip(f"the release, commit {commit}, is not in this checkout's git history")
    source = folder / "source"
    run("git", "-C", ROOT, "archive", "--output", folder / "source.tar", commit)
    source.mkdir()
    run("tar", "-xf", folder / "source.tar", "-C", source)
    Install(folder).create("--constraint", source / "constraints.txt", source, env=PURE)


def build_sdist(folder):
    run(sys.executable, "-m", "build", "--sdist", "--outdir", folder, ROOT, cwd=folder)


def build_wheel(sdist, folder):
    pip = (sys.executable, "-m", "pip")
    run(*pip, "wheel", "--quiet", "--no-deps", "--no-cache-dir", "--wheel-dir", folder, sdist, cwd=folder)


def install_wheel(wheel, folder):
    Install(folder).create("--constraint", ROOT / "constraints.txt", wheel)


def install_from_git(folder):
    """The working tree is committed to a repository of its own, so that changes not yet committed are tested too."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    repository = folder / "wight.git"
    run("git", "init", "--quiet", "--bare", repository)
    git = ("git", "--git-dir", repository, "--work-tree", ROOT, "-c", "user.name=test", "-c", "user.email=test@test")
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "The working tree", cwd=ROOT)
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    (folder / "pins.txt").write_text("\n".join(pin for pin in pins if not pin.startswith("httpx==")))
    wanted = (f"git+{repository.as_uri()}", f"httpx=={OLDER_HTTPX}")
    Install(folder).create("--constraint", folder / "pins.txt", *wanted, env=PURE)
