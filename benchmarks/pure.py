"""The measures that depend on the build, taken again in pure Python, to be shown beside the compiled ones."""

import json
import os
import subprocess
import sys
from importlib import import_module

from benchmarks.workload import ROOT
from wight import build_info

# By suite, its function that gives them.
COMPARED = {"engine": "beside_the_yardstick", "bots": "on_one_core", "env": "beside_self_play"}


def is_pure() -> bool:
    return set(build_info().values()) == {"python"}


def in_pure_python(suite: str) -> dict[str, float]:
    """By name, from another process, which imports the checkout in place of the compiled copy on PYTHONPATH."""
    if suite not in COMPARED or is_pure():
        return {}
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"WIGHT_PURE": "1"}
    command = [sys.executable, "-m", "benchmarks.pure", suite]
    values: dict[str, float] = json.loads(subprocess.check_output(command, cwd=ROOT, env=env))
    return values


if __name__ == "__main__":
    measures = getattr(import_module(f"benchmarks.{sys.argv[1]}"), COMPARED[sys.argv[1]])() if is_pure() else ()
    print(json.dumps({measure.name: measure.value for measure in measures}))
