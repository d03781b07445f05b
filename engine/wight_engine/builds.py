"""How this copy of the engine was built. No result depends on it."""

from wight_engine.rules import flow
from wight_engine.search import native
from wight_engine.types import BuildInfo


def build_info() -> BuildInfo:
    """Whether the `search` is `native` or `python`, and whether the `rules` are `compiled` or `python`."""
    return {
        "search": "native" if native.IN_USE else "python",
        "rules": "python" if hasattr(flow.apply, "__code__") else "compiled",
    }
