"""Compiles the search kernel. As a script it does so in place, and passes its arguments to the compiler."""

import os
import runpy
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

SOURCES = Path(__file__).parent
FLAGS = ("-std=c11", "-O2", "-Wall", "-Wextra", "-fPIC", "-fvisibility=hidden")


def build(folder: Path, flags: Sequence[str] = ()) -> Path:
    """The module, made in this folder. Raises `OSError` with no compiler, and `CalledProcessError` if it fails."""
    digest = runpy.run_path(str(SOURCES / "__init__.py"))["source_digest"]()
    module = folder / f"_kernel{sysconfig.get_config_var('EXT_SUFFIX')}"
    # A running process may have the old module mapped, so that file is replaced and never written to.
    unfinished = module.with_name(f".{os.getpid()}{module.name}")
    compiler = _words("CC") or ["cc"]
    linking = ["-bundle", "-undefined", "dynamic_lookup"] if sys.platform == "darwin" else ["-shared"]
    includes = [f"-I{sysconfig.get_path(name)}" for name in ("include", "platinclude")]
    options = [*FLAGS, *linking, *includes, f"-DSOURCE_DIGEST={digest}", *_words("CFLAGS"), *_words("LDFLAGS"), *flags]
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run([*compiler, *options, *sorted(SOURCES.glob("*.c")), "-o", unfinished], check=True)
    return unfinished.replace(module)


def _words(variable: str) -> list[str]:
    return shlex.split(os.environ.get(variable, ""))


if __name__ == "__main__":
    print(build(SOURCES.parent, sys.argv[1:]))
