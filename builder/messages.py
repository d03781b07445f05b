"""`python -m builder.messages [LANGUAGE...]` brings each catalogue up to date with the sources, and starts new ones."""

import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from builder.rules import ROOT
from wight.bots.registry import BUILT_IN, description_of
from wight.languages.catalogue import forms, locale_of, read_catalogue

FOLDER = ROOT / "library" / "wight" / "languages"
SOURCES = ("engine", "library", "schemas", "service", "api")
# By ending: Babel's extractor, and which arguments of which functions are templates.
KINDS: dict[str, tuple[str, dict[str, Any]]] = {
    ".py": ("python", {"say": None, "template": None, "plural": (1, 2), "Objection": (2,)}),
    ".js": ("javascript", {"t": None, "th": None, "tn": (1, 2)}),
}
OPTIONS: Any = {"jsx": False, "template_string": True, "parse_template_string": True}


@cache
def extracted() -> Catalog:
    """Every template of the sources. A location is only a file, so that few edits change a catalogue."""
    catalogue = Catalog(fuzzy=False)
    for file in sorted(file for source in SOURCES for file in (ROOT / source).rglob("*") if file.suffix in KINDS):
        method, keywords = KINDS[file.suffix]
        if re.search(rf"\b({'|'.join(keywords)})\(", file.read_text("utf-8")):
            place = file.relative_to(ROOT).as_posix()
            for _, english, comments, _ in extract_from_file(method, file, keywords, ["Translators:"], OPTIONS, True):
                catalogue.add(english, locations=[(place, 0)], auto_comments=comments)
    for name, bot in BUILT_IN.items():
        catalogue.add(str(description_of(bot)), auto_comments=[f"What the bot {name} does."])
    for entry in catalogue:
        entry.flags -= {"python-format"}  # Babel's guess at "5% of"
    return catalogue


def updated(language: str, file: Path) -> Catalog:
    """The translations of `file`, for today's templates. A template that has changed has none."""
    old = read_catalogue(file) if file.exists() else _blank(language)
    new = Catalog(old.locale, fuzzy=False)
    new.mime_headers, new.header_comment = old.mime_headers, old.header_comment
    for entry in filter(lambda entry: entry.id, extracted()):
        copy, known = entry.clone(), old.get(entry.id)
        if known and forms(known.id) == forms(entry.id):
            copy.string, copy.user_comments = known.string, known.user_comments
            copy.flags |= known.flags & {"fuzzy"}
        new[copy.id] = copy
    return new


def _blank(language: str) -> Catalog:
    locale = locale_of(language)
    heading = f"# wight in {locale.english_name}. docs/internals/languages.md says how to keep it."
    blank = Catalog(locale, header_comment=heading, project="wight", version="1", revision_date=datetime.now(UTC))
    blank.last_translator = blank.language_team = blank.msgid_bugs_address = "none"
    return blank


def write(catalogue: Catalog, file: Path) -> None:
    with file.open("wb") as output:
        write_po(output, catalogue, width=0, include_lineno=False)


def faults(file: Path) -> Iterator[str]:
    """What keeps a catalogue from being complete and up to date."""
    catalogue, wanted = read_catalogue(file), extracted()
    yield from (f"obsolete: {english!r}" for english in catalogue.obsolete)
    yield from (f"obsolete: {entry.id!r}" for entry in catalogue if entry.id and entry.id not in wanted)
    for source in filter(lambda entry: entry.id, wanted):
        entry, fields = catalogue.get(source.id), set().union(*map(_fields, forms(source.id)))
        # A plural form for one number may spell it out, and may use it where English does not.
        optional = {"count"} if source.pluralizable else set()
        if not entry or forms(entry.id) != forms(source.id) or not all(forms(entry.string)):
            yield f"missing: {source.id!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {source.id!r}"
        elif any(_fields(form) - optional != fields - optional for form in forms(entry.string)):
            yield f"other placeholders: {source.id!r}"
        elif _is_the_pages(source.locations) != _is_the_pages(entry.locations):
            yield f"moved to or from the page: {source.id!r}"


def _fields(template: str) -> set[str]:
    """Each placeholder with its format, but for the comma: digits are grouped with or without it."""
    try:
        parts = list(Formatter().parse(template))
    except ValueError:
        return {"a stray brace"}
    return {name + (spec or "").lstrip(",") for _, name, spec, _ in parts if name is not None}


def _is_the_pages(locations: list[Any]) -> bool:
    return any(file.endswith(".js") for file, _ in locations)


def main(new_languages: list[str]) -> None:
    for file in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{language}.po" for language in new_languages)}):
        write(updated(file.stem.replace("_", "-"), file), file)
        found = list(faults(file))
        print(*found[:20], f"{file.relative_to(ROOT)}: {len(found)} of {len(extracted())} entries need work.", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
