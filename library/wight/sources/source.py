"""One user's file, and which of the names that it imports are its siblings."""

import builtins
import os
import site
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from importlib import import_module, invalidate_caches
from importlib.machinery import PathFinder
from importlib.util import find_spec
from inspect import isfunction
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, ClassVar
from urllib.parse import quote, unquote_to_bytes

from wight.sources import aliases

PACKAGE = "wight.sources."
MARK = "file-"


class Source:
    """Its `import` statements go through `_import`. Imports by name, such as pickle's, find `aliases`."""

    _by_package: ClassVar[dict[str, "Source"]] = {}

    def __init__(self, package: str) -> None:
        self.package = package
        self.path = Path(os.fsdecode(unquote_to_bytes(package.removeprefix(PACKAGE + MARK))))
        self.main = f"{package}.{self.path.stem.replace('.', '_')}"
        self.builtins = vars(builtins) | {"__import__": self._import}
        self.folders = [str(self.path.parent)]
        self.texts: dict[Path, bytes] = {}  # as they were run
        self.modules: dict[str, ModuleType | None] = {}  # by plain name; None until it is imported
        self._path_before = set(sys.path)
        self._owned: dict[str, bool] = {}

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls.named(PACKAGE + MARK + quote(bytes(path), safe="").replace(".", "%2E"))

    @classmethod
    def named(cls, package: str) -> "Source":
        if package not in cls._by_package:
            cls._by_package[package] = cls(package)
        return cls._by_package[package]

    def load(self) -> ModuleType:
        if any(not path.is_file() or path.read_bytes() != text for path, text in self.texts.items()):
            for name in [name for name in sys.modules if f"{name}.".startswith(f"{self.package}.")]:
                del sys.modules[name]
            del self._by_package[self.package]
            return self.named(self.package).load()
        if self.main not in sys.modules:
            invalidate_caches()
            self._owned.clear()
            for sibling in iter_modules(self.folders):  # so that the program's own module of that name is hidden
                if sibling.name in sys.modules and self.owns(sibling.name):
                    self.modules.setdefault(sibling.name, None)
        return import_module(self.main)

    def entry(self, module: ModuleType, name: str) -> object:
        """What a module has under a name. A function of this file's will run with its aliases."""
        found = getattr(module, name)
        if isfunction(found) and found.__module__.startswith(self.package) and not hasattr(found, "__wrapped__"):
            found = self.with_aliases(found)
            for holder in (module, sys.modules[found.__module__]):  # pickle looks for it where it was defined
                vars(holder).update({key: found for key, old in vars(holder).items() if old is found.__wrapped__})
        return found

    def with_aliases(self, function: Callable[..., Any]) -> Any:
        @wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            before = aliases.switch(self)
            try:
                return function(*arguments, **keywords)
            finally:
                aliases.switch(before)

        return call

    def owns(self, name: str) -> bool:
        """Whether a top-level name is a sibling's. One that the standard library or an installed package has is not."""
        if name not in self._owned:
            added = [entry for entry in sys.path if entry not in self._path_before and entry not in self.folders]
            self.folders += [entry for entry in added if Path(entry).resolve().is_relative_to(self.path.parent)]
            if not (sibling := PathFinder.find_spec(name, self.folders)):
                return False
            before = aliases.switch(None)
            try:
                self._owned[name] = not _is_taken(name, sibling.origin)
            finally:
                aliases.switch(before)
        return self._owned[name]

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        # C code passes an empty list, and then looks for the plain name in `sys.modules`.
        if level or fromlist == [] or not self.owns(top):
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        module = builtins.__import__(f"{self.package}.{name}", fromlist=fromlist or ())
        return module if fromlist else sys.modules[f"{self.package}.{top}"]


def _is_taken(name: str, sibling: str | None) -> bool:
    """A `sibling` of None is a plain folder, which gives way to any real module."""
    if name in sys.stdlib_module_names or name in ("wight", "engine", "__main__"):
        return True
    with suppress(ImportError, ValueError):
        if (other := find_spec(name)) and other.origin:
            if sibling is None or (name in sys.modules and Path(other.origin).resolve() == Path(sibling).resolve()):
                return True  # the program has imported this very file, and may have set it up
            return other.origin.startswith((*site.getsitepackages(), site.getusersitepackages()))
    return False
