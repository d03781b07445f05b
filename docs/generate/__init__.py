"""Makes docs/reference/ from the code. `make reference` runs it."""

from pathlib import Path

from docs.generate import api, flags, library, settings

FOLDER = Path(__file__).parents[1] / "reference"
NOTICE = "<!-- Made from the code by `make reference`. Change the code, not this page. -->"


def pages() -> dict[Path, str]:
    """The text that each page should have."""
    makers = (api.routes, api.objects, api.events, api.errors, settings.settings, flags.flags, library.python)
    return {FOLDER / f"{make.__name__}.md": "\n\n".join(filter(None, [NOTICE, *make()])) + "\n" for make in makers}
