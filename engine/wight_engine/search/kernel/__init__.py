"""The search in C, and whether to use it. This is the one module of the engine that looks at its surroundings."""

import os
import warnings
import zlib
from importlib import import_module
from pathlib import Path

MODULE = "wight_engine.search._kernel"


def source_digest() -> int:
    """Of the C sources beside this file. It is 0 where there are none, as in a wheel."""
    sources = sorted(Path(__file__).parent.glob("*.[ch]"))
    return zlib.crc32(b"".join([source.read_bytes() for source in sources])) >> 1


def is_usable() -> bool:
    """Whether the kernel is wanted, has been built, and was built from the sources as they are now."""
    if os.environ.get("WIGHT_PURE", "0") not in ("", "0"):
        return False
    try:
        built_from = import_module(MODULE).SOURCE_DIGEST
    except ModuleNotFoundError:
        return False
    except ImportError as error:
        trouble = f"cannot be loaded ({error})"
    else:
        if source_digest() in (0, built_from):
            return True
        trouble = "was built from other sources: `make kernel` builds it anew"
    warnings.warn(f"Searching in Python, because the search kernel {trouble}.", RuntimeWarning, stacklevel=2)
    return False
