"""The page of settings, from the fields of `Settings` and the text under each."""

import inspect
import re
from collections.abc import Iterator

from docs.generate.markdown import table
from wight_service.settings import Settings, variable

GROUP = re.compile(r"(?m)^    # (.+)\n")
FIELD = re.compile(r'(?m)^    (\w+): .* = setting\((?:.*|\n(?:        .*\n)+    \))\n    """([^"]+)"""')


def settings() -> Iterator[str]:
    yield "# Settings"
    yield (
        "`wight serve`, `api`, `worker` and `admin` read these from the environment. Each process checks them all at\n"
        "its start, and stops with a line for each wrong value or misspelt name. An empty variable counts as unset.\n"
        "Give the API and the workers the same values. [Operating](../operating.md) says how they fit together."
    )
    _, *parts = GROUP.split(inspect.getsource(Settings))
    for title, source in zip(parts[::2], parts[1::2], strict=True):
        rows = ([f"`{variable(name)}`", _default(name), text] for name, text in FIELD.findall(source))
        yield from (f"## {title}", table(["Variable", "Default", "Meaning"], rows))


def _default(name: str) -> str:
    value = getattr(Settings, name)
    return "" if value in ("", ()) else f"`{'auto' if value is None else str(value).lower()}`"
