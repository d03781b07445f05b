"""Every sentence in the reader's language. Each `.po` file in this folder is one language."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from wight.languages.catalogue import Translation

T = TypeVar("T")

ENGLISH = "en"
_FOLDERS = [Path(__file__).parent, *map(Path, filter(None, [os.environ.get("WIGHT_LANGUAGE_FOLDER")]))]
FILES = {file.stem.replace("_", "-"): file for folder in _FOLDERS for file in sorted(folder.glob("*.po"))}
LANGUAGES = (ENGLISH, *sorted(FILES.keys() - {ENGLISH}))


def closest(wanted: str) -> str | None:
    """The language for a tag such as `nl` or `nl-BE`: itself, else the language in general, else a variety of it."""
    tag = wanted.lower().replace("_", "-")
    general, known = tag.partition("-")[0], {code.lower(): code for code in (ENGLISH, *FILES)}
    varieties = (code for lower, code in known.items() if lower.startswith(f"{general}-"))
    return known.get(tag) or known.get(general) or next(varieties, None)


@cache
def translation(language: str) -> "Translation":
    """Read when first used, so that a program in English never loads Babel."""
    from wight.languages.catalogue import Translation

    return Translation(language, FILES.get(language))


def translated(text: str, language: str) -> str:
    """A `Message` in one of the `LANGUAGES`. Any other text stays as it is."""
    return str(text) if language == ENGLISH else translation(language).say(text)


def spoken(wanted: str) -> str:
    """The `closest` language. Raises `ValueError` if there is none."""
    if not (language := closest(wanted)):
        raise ValueError(f"There is no language {wanted!r}. Choose from {', '.join(LANGUAGES)}.")
    return language


def in_language(data: T, language: str) -> T:
    """A copy of JSON data with each `Message` translated, as a plain string: many writers refuse a subclass."""
    return cast(T, _plain(data, spoken(language)))


def _plain(data: Any, language: str) -> Any:
    if isinstance(data, dict):
        return {key: _plain(inner, language) for key, inner in data.items()}
    if isinstance(data, list):
        return [_plain(inner, language) for inner in data]
    return str(translated(data, language)) if isinstance(data, str) else data
