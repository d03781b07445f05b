"""The C compiler: the one that `CC` names, or that this Python was built for, or else the system's."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

SUFFIX: str = sysconfig.get_config_var("EXT_SUFFIX")


class BuildError(Exception):
    """A tool is missing, or has failed."""


def run(command: list[str], cwd: Path | None = None, env: dict[str, str] | None = None) -> None:
    try:
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, errors="replace", check=False)
    except OSError as error:
        raise BuildError(f"{command[0]} cannot be run: {error.strerror}.") from None
    if done.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{done.stdout}{done.stderr}")


def compile_object(source: Path, flags: Iterable[str] = ()) -> Path:
    target, headers = source.with_suffix(".o"), sysconfig.get_paths()
    includes = [f"-I{headers['include']}", f"-I{headers['platinclude']}"]
    options = [*_setting("CCSHARED"), *includes, *flags, *shlex.split(os.environ.get("CFLAGS", ""))]
    run([*compiler(), *options, "-c", str(source), "-o", str(target)])
    return target


def link(objects: Iterable[Path], target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    options = [*_setting("LDSHARED")[len(_setting("CC")) :], *shlex.split(os.environ.get("LDFLAGS", ""))]
    run([*compiler(), *options, *map(str, objects), "-o", str(target)])


@cache
def why_not_compile() -> str | None:
    """None if an extension module can be built here, and is wanted."""
    if os.environ.get("WIGHT_PURE", "0") not in ("", "0"):
        return "WIGHT_PURE is set."
    if not _setting("CC"):
        return "This Python names no C compiler."
    with TemporaryDirectory() as folder:
        source = Path(folder, "trial.c")
        source.write_text("#include <Python.h>\nint trial;\n")
        try:
            link([compile_object(source)], source.with_suffix(SUFFIX))
        except BuildError as error:
            return str(error)
    return None


def compiler() -> list[str]:
    """A Python that was built elsewhere may name a compiler that this machine does not have."""
    own = _setting("CC")
    return shlex.split(os.environ.get("CC", "")) or (own if own and shutil.which(own[0]) else ["cc"])


def _setting(name: str) -> list[str]:
    return shlex.split(sysconfig.get_config_var(name) or "")
