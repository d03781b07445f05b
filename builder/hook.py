"""Hatch's build hook. Whatever cannot be compiled is installed as the Python that it also is."""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # Hatch loads this file by its path

from builder.kernel import compile_kernel
from builder.rules import REQUIREMENTS, compile_rules
from builder.toolchain import BuildError, why_not_compile


class CompilingHook(BuildHookInterface):  # type: ignore[misc]  # hatchling is installed only for a build
    def dependencies(self) -> list[str]:
        return [] if why_not_compile() else REQUIREMENTS

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        if reason := why_not_compile():
            self.app.display_warning(f"wight is built in pure Python. {reason}")
        elif version == "editable":
            # A compiled rule would hide an edit of its source.
            self._attempt(compile_kernel, Path(self.root, "engine"))
        else:
            for part in (compile_kernel, compile_rules):
                folder = Path(self._folder.name, part.__name__)
                if self._attempt(part, folder):
                    files = [file for file in folder.rglob("*") if file.is_file()]
                    build_data["force_include"] |= {str(file): file.relative_to(folder).as_posix() for file in files}
                    build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()

    def _attempt(self, part: Callable[[Path], None], folder: Path) -> bool:
        try:
            part(folder)
        except BuildError as error:
            self.app.display_warning(f"A part of wight stays in pure Python. {error}")
            return False
        return True
