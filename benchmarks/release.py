"""Release 1.1.0, the baseline of several suites. It is compiled from git once, and runs in processes of its own."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "a5ddd14"
ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "build" / f"release-{COMMIT}"


def released() -> Path:
    """The folder that has its packages, as pip installs them."""
    if not FOLDER.exists():
        FOLDER.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=FOLDER.parent) as work:
            source = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
            subprocess.run(["tar", "-x"], input=source, cwd=work, check=True)
            install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", "installed", "."]
            subprocess.run(install, cwd=work, check=True)
            Path(work, "installed").rename(FOLDER)
    return FOLDER


def released_environment() -> dict[str, str]:
    """Under it, `python -P` imports the release."""
    return os.environ | {"PYTHONPATH": str(released())}
