"""While a user's code runs, its siblings are also in `sys.modules` under their plain names.

That is where `importlib.import_module` looks, and `pickle.load` for the classes of a saved model.
"""

import sys
from contextlib import suppress
from types import ModuleType
from typing import Protocol


class Owner(Protocol):
    package: str
    folders: list[str]
    modules: dict[str, ModuleType | None]

    def owns(self, name: str) -> bool: ...


current: Owner | None = None
_hidden: dict[str, ModuleType | None] = {}


def switch(owner: Owner | None) -> Owner | None:
    """Puts one file's aliases in place of another's, and returns that other."""
    global current
    before, current = current, owner
    if before is not owner:
        for name in list(_hidden):
            _put(name, _hidden.pop(name, None))
        if before:
            with suppress(ValueError):
                del sys.path[-1 - sys.path[::-1].index(before.folders[0])]
        if owner:
            sys.path.append(owner.folders[0])  # for the processes that it starts
            for name, module in list(owner.modules.items()):
                add(name, module)
    return before


def add(name: str, module: ModuleType | None) -> None:
    """Until the next switch."""
    _hidden.setdefault(name, sys.modules.get(name))
    _put(name, module)


def _put(name: str, module: ModuleType | None) -> None:
    if module:
        sys.modules[name] = module
    else:
        sys.modules.pop(name, None)
