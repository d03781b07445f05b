"""`python -m builder FOLDER` makes a compiled copy of `wight` and `wight_engine`, to be put on PYTHONPATH."""

import shutil
import sys
from pathlib import Path

from builder.kernel import compile_kernel
from builder.rules import ROOT, compile_rules
from builder.toolchain import BuildError

PACKAGES = (ROOT / "engine" / "wight_engine", ROOT / "library" / "wight")


def main(folder: Path) -> None:
    for package in PACKAGES:
        shutil.rmtree(folder / package.name, ignore_errors=True)
        shutil.copytree(package, folder / package.name, ignore=shutil.ignore_patterns("__pycache__", "*.so"))
    compile_kernel(folder)
    compile_rules(folder)


if __name__ == "__main__":
    if len(sys.argv) != 2 or any(Path(sys.argv[1]).resolve() == package.parent for package in PACKAGES):
        raise SystemExit("Name one folder for the copy, such as build/compiled.")
    try:
        main(Path(sys.argv[1]).resolve())
    except BuildError as error:
        raise SystemExit(str(error)) from None
