"""A pseudo-language, in which a sentence that missed the catalogue stands out: the others read ⟦łíķé ţĥíš⟧."""

import re
import string
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import wight
from builder import messages
from wight.languages.catalogue import forms

CODE = "en-XA"
# Pictures, and the values that sentences are made from.
NO_SENTENCES = ("picture", "dash", "params")
ACCENTS = str.maketrans(string.ascii_letters, "åƀçðéƒĝĥíĵķłɱñöþǫŕšţüṽŵẋýžÅƁÇÐÉƑĜĤÍĴĶŁṀÑÖÞǪŔŠŢÜṼŴẊÝŽ")


def accented(template):
    """Placeholders stay as they are."""
    parts = re.split(r"(\{[^{}]*\})", template)
    return "⟦" + "".join(part if index % 2 else part.translate(ACCENTS) for index, part in enumerate(parts)) + "⟧"


@cache
def _folder():
    folder = TemporaryDirectory(prefix="wight-pseudo-")
    path = Path(folder.name, f"{CODE}.po")
    catalogue = messages.updated(CODE, path)
    for entry in filter(lambda entry: entry.id, catalogue):
        entry.string = tuple(map(accented, forms(entry.id))) if entry.pluralizable else accented(entry.id)
    messages.write(catalogue, path)
    return folder


def file():
    """The catalogue, made from the sources as they are now."""
    return Path(_folder().name, f"{CODE}.po")


def untranslated(data, names=()):
    """The texts in JSON data that hold English words. What is in quotes, and these `names`, may stay as it is."""
    if isinstance(data, dict | list):
        items = data.items() if isinstance(data, dict) else enumerate(data)
        return [text for key, inner in items if key not in NO_SENTENCES for text in untranslated(inner, names)]
    if not isinstance(data, str) or not (" " in data or "⟦" in data or re.fullmatch("[A-Z][a-z]+", data)):
        return []
    rest = data
    for name in sorted({*names, *_proper_names()}, key=len, reverse=True):
        rest = rest.replace(name, "")
    rest = re.sub(r"(?<![^\s⟦(])'[^']*'|`[^`]*`|\S*_\S*|\b(and|or)\b", "", rest)  # Babel makes the lists
    return [data] if re.search("[a-z]{2}", rest) else []


@cache
def _proper_names():
    parts = wight.components()
    named = (each for kind in ("hexes", "privates", "corporations") for each in parts[kind].values())
    return {each["name"] for each in named if "name" in each}


def environment():
    """For a server that is to speak it."""
    return {"WIGHT_LANGUAGE_FOLDER": str(file().parent)}
