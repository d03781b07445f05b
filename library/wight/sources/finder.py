"""The import system's side of users' files."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from inspect import isfunction
from pathlib import Path
from types import ModuleType

from wight.sources import aliases
from wight.sources.source import MARK, PACKAGE, Source


class Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(PACKAGE + MARK):
            owner = aliases.current
            if owner and owner.owns(name.partition(".")[0]):
                return ModuleSpec(name, _Alias(f"{owner.package}.{name}"))
            return None
        file, _, plain = name.removeprefix(PACKAGE).partition(".")
        source = Source.named(PACKAGE + file)
        if not plain:
            package = ModuleSpec(name, None, is_package=True)
            package.submodule_search_locations = source.folders
            return package
        spec = spec_from_file_location(name, source.path) if name == source.main else PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Sibling(source, name, spec.loader.path)
        return spec


class _Sibling(SourceFileLoader):
    """Reads no cached bytecode, which misses an edit made within the same second."""

    def __init__(self, source: Source, name: str, path: str) -> None:
        super().__init__(name, path)
        self._source = source

    def exec_module(self, module: ModuleType) -> None:
        source, path = self._source, Path(self.path)
        text = source.texts[path] = path.read_bytes()
        vars(module)["__builtins__"] = source.builtins
        source.with_aliases(exec)(compile(text, path, "exec", dont_inherit=True), vars(module))
        for bot in list(vars(module).values()):
            if isinstance(bot, type) and bot.__module__ == self.name and hasattr(bot, "decide"):
                for method in ("__init__", "decide"):
                    if isfunction(function := vars(bot).get(method)):
                        setattr(bot, method, source.with_aliases(function))


class _Alias(Loader):
    def __init__(self, real_name: str) -> None:
        self._real_name = real_name

    def exec_module(self, module: ModuleType) -> None:
        del sys.modules[module.__name__]
        real = import_module(self._real_name)
        assert aliases.current
        aliases.current.modules[module.__name__] = real
        aliases.add(module.__name__, real)
