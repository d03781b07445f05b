"""The search kernel, compiled from C."""

import os
import shlex
import sys
from pathlib import Path

from builder.rules import ROOT
from builder.toolchain import compiler, run

SCRIPT = ROOT / "engine" / "wight_engine" / "search" / "kernel" / "build.py"
_BUILD = "import pathlib, runpy, sys; runpy.run_path(sys.argv[1])['build'](pathlib.Path(sys.argv[2]))"


def compile_kernel(folder: Path) -> None:
    """Writes the extension module under `folder`, as it lies in site-packages. Raises `BuildError`."""
    target = folder / "wight_engine" / "search"
    target.mkdir(parents=True, exist_ok=True)
    run([sys.executable, "-P", "-c", _BUILD, str(SCRIPT), str(target)], env=os.environ | {"CC": shlex.join(compiler())})
