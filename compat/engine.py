"""The released name `engine`. New programs import `wight`, which has all of these.

The name is a common one, so this file gives way to any other `engine` on the path.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from pathlib import Path

from wight_engine import (
    DEFAULT_BUDGET,
    MAX_NAME_LENGTH,
    OPTIONS,
    REFUSALS,
    REVISION,
    Game,
    IllegalCommand,
    InvalidSetup,
    UnknownRevision,
    components,
)

__all__ = [
    "DEFAULT_BUDGET",
    "MAX_NAME_LENGTH",
    "OPTIONS",
    "REFUSALS",
    "REVISION",
    "Game",
    "IllegalCommand",
    "InvalidSetup",
    "UnknownRevision",
    "components",
]


def _hidden_by_this_file() -> ModuleSpec | None:
    """An `engine` later on the path, as in an editable install or beside a bot's file."""
    folders = [Path(entry).resolve() for entry in sys.path]
    here = Path(__file__).parent.resolve()
    later = folders[folders.index(here) :] if here in folders else []
    return PathFinder.find_spec("engine", [str(folder) for folder in later if folder != here])


if (_theirs := _hidden_by_this_file()) and _theirs.origin and _theirs.loader:
    sys.modules["engine"] = module_from_spec(_theirs)
    _theirs.loader.exec_module(sys.modules["engine"])
else:
    # A folder `engine` with no __init__.py loses to any file of that name, so its modules are offered from here.
    __path__ = [str(folder) for entry in sys.path if (folder := Path(entry, "engine").resolve()).is_dir()]
    # Pickles of release 1.0 name these two modules.
    for _name in ("errors", "game"):
        if not PathFinder.find_spec(_name, __path__):
            sys.modules[f"engine.{_name}"] = import_module(f"wight_engine.{_name}")
