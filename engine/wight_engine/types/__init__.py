"""Plain JSON data: what crosses the engine's boundary."""

from typing import Any

Json = dict[str, Any]
