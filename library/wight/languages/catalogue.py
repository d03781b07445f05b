"""One language's catalogue, and saying a message with it. Babel knows its numbers, lists and plurals."""

import gettext
import re
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages import Message as Entry
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from wight_engine.message import Capitalised, Message, Series

NUMBER_SPEC = re.compile(r",?(?:\.(?P<decimals>[0-9])(?P<kind>[f%]))?")
# Between them, these counts fall into every plural category of whole numbers.
SAMPLE_COUNTS = (*range(201), 1_000_000)


class Translation:
    """An entry that is missing, marked as fuzzy or has an unknown placeholder is said in English."""

    def __init__(self, language: str, file: Path | None) -> None:
        self.locale = locale_of(language)
        self.name = str(self.locale.get_display_name()).title()
        catalogue = read_catalogue(file) if file else Catalog()
        self._form_of = gettext.c2py(catalogue.plural_expr)
        self._entries = [entry for entry in catalogue if entry.id and _is_usable(entry)]
        self._forms = {english: forms(entry.string) for entry in self._entries for english in forms(entry.id)}

    def say(self, text: str) -> str:
        if not isinstance(text, Message):
            return text
        if isinstance(text, Series):
            return self._series([self.say(item) for item in text.values["items"]], text.template)
        if isinstance(text, Capitalised):
            said = self.say(text.values["text"])
            return said[:1].upper() + said[1:]
        if not (known := self._forms.get(text.template)):
            return text.english
        form = known[self._form_of(text.values.get("count", 1))] if len(known) > 1 else known[0]
        return "".join(
            before + (self._shown(text.values[name], spec or "") if name else "")
            for before, name, spec, _ in Formatter().parse(form)
        )

    def page_messages(self) -> dict[str, str | dict[str, str]]:
        """Those that scripts use. Browsers know plurals by category, and gettext by number."""
        numbers = {self.locale.plural_form(count): self._form_of(count) for count in reversed(SAMPLE_COUNTS)}
        messages: dict[str, str | dict[str, str]] = {}
        for entry in self._entries:
            if any(file.endswith(".js") for file, _ in entry.locations):
                known = forms(entry.string)
                plurals = {"other": known[-1]} | {name: known[number] for name, number in numbers.items() if known[1:]}
                messages[forms(entry.id)[0]] = plurals if entry.pluralizable else known[0]
        return messages

    def _series(self, items: list[str], kind: str) -> str:
        if kind in ("and", "or"):
            return format_list(items, "standard" if kind == "and" else "or", self.locale)
        return kind.join(items)

    def _shown(self, value: object, spec: str) -> str:
        if isinstance(value, str):
            return self.say(value)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return str(value)
        if not (match := NUMBER_SPEC.fullmatch(spec)) or not match["kind"]:
            return format_decimal(value, locale=self.locale)
        pattern = f"#,##0.{'0' * int(match['decimals'])}".rstrip(".")
        if match["kind"] == "%":
            return format_percent(value, f"{pattern}%", self.locale)
        return format_decimal(value, pattern, self.locale)


def read_catalogue(file: Path) -> Catalog:
    with file.open("rb") as lines:
        return read_po(lines, abort_invalid=True)


def locale_of(language: str) -> Locale:
    """A variety that Babel does not know writes its numbers and lists as the language does."""
    try:
        return Locale.parse(language, sep="-")
    except UnknownLocaleError:
        return Locale.parse(language.partition("-")[0])


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """An entry's one text, or its text for each plural."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def placeholders(template: str) -> set[str]:
    """Raises `ValueError` for a stray brace."""
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def _is_usable(entry: Entry) -> bool:
    try:
        known = {"count"} if entry.pluralizable else set()
        known = known.union(*map(placeholders, forms(entry.id)))
        return not entry.fuzzy and all(form and placeholders(form) <= known for form in forms(entry.string))
    except ValueError:
        return False
