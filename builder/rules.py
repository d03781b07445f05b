"""The rules and the built-in bots, compiled by mypyc from their Python source."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from builder.toolchain import SUFFIX, compile_object, link, run

ROOT = Path(__file__).resolve().parents[1]

# docs/internals/builds.md says what compiled code must mind.
COMPILED = (
    "engine/wight_engine/board/*.py",
    "engine/wight_engine/box/*.py",
    "engine/wight_engine/commands.py",
    "engine/wight_engine/log.py",
    "engine/wight_engine/views/forecast.py",
    "engine/wight_engine/views/narration.py",
    "engine/wight_engine/lookahead/key.py",
    "engine/wight_engine/lookahead/moves.py",
    "engine/wight_engine/views/view.py",
    "engine/wight_engine/routes/*.py",
    "engine/wight_engine/rules/**/*.py",
    "engine/wight_engine/search/best_run.py",
    "engine/wight_engine/search/calls.py",
    "engine/wight_engine/search/native.py",
    "engine/wight_engine/search/packing.py",
    "engine/wight_engine/search/scoring.py",
    "engine/wight_engine/snapshot.py",
    "engine/wight_engine/state.py",
    "engine/wight_engine/whole.py",
    "engine/wight_engine/wording.py",
    "library/wight/bots/box.py",
    "library/wight/bots/geography.py",
    "library/wight/bots/offers.py",
    "library/wight/bots/*/**/*.py",
    "library/wight/env/actions.py",
    "library/wight/env/encoding.py",
    "library/wight/env/fields.py",
)
# The bots' public classes stand in `__init__.py`, and `setup.py` checks what users pass.
LEFT_OUT = ("__init__.py", "setup.py")

# Only the mypyc that the tests have met. A build installs it apart from the user's packages.
REQUIREMENTS = ["mypy>=2.5,<2.6", "setuptools>=65.5"]
# -O3 takes far longer, and gains little. A fused multiply-add would round differently from Python.
FLAGS = ["-O2", "-fno-plt", "-DNDEBUG", "-fwrapv", "-fvisibility=hidden", "-ffp-contract=off", "-w"]

# It runs in a process of its own, as mypyc exits on an error, and writes to the working folder.
_TRANSLATE = """
import json, sys
from mypyc.build import mypycify
modules = mypycify(sys.argv[1:], group_name="wight", multi_file=True, target_dir="c")
with open("modules.json", "w") as file:
    json.dump([[module.name, module.sources, module.include_dirs] for module in modules], file)
"""


def sources() -> list[Path]:
    return sorted({file for pattern in COMPILED for file in ROOT.glob(pattern) if file.name not in LEFT_OUT})


def compile_rules(folder: Path) -> None:
    """Writes the extension modules under `folder`, as they lie in site-packages. Raises `BuildError`."""
    with TemporaryDirectory() as name, ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        work = Path(name)
        modules = _translate(work)
        objects = {
            module: [
                pool.submit(compile_object, work / file, [*FLAGS, *(f"-I{work / each}" for each in includes)])
                for file in files
            ]
            for module, files, includes in modules
        }
        for module, futures in objects.items():
            link([future.result() for future in futures], folder / (module.replace(".", "/") + SUFFIX))


def _translate(work: Path) -> list[tuple[str, list[str], list[str]]]:
    """Each extension module's name, C files and folders of headers."""
    # Linked here, so that tracebacks name no folder of the machine that built them.
    packages = {file.relative_to(ROOT).parts[:2] for file in sources()}
    for layer, package in packages:
        (work / package).symlink_to(ROOT / layer / package)
    files = [str(Path(*file.relative_to(ROOT).parts[1:])) for file in sources()]
    # Only the compiled files need check out: the others import libraries that a build does not install.
    mypy = ["--config-file=", "--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
    run([sys.executable, "-P", "-c", _TRANSLATE, *mypy, *files], cwd=work)
    modules: list[tuple[str, list[str], list[str]]] = json.loads((work / "modules.json").read_text())
    return modules
