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
# Pictures, accounts, and the values that sentences are made from.
NO_SENTENCES = ("picture", "dash", "payer", "payee", "params")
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
    known = map(re.escape, sorted(filter(None, {*names, *_proper_names()}), key=len, reverse=True))
    # Babel makes the lists.
    allowed = re.compile("|".join([r"(?<![^\s⟦(])'[^']*'|`[^`]*`|\b\w*_\w*", *known, r"\b(and|or)\b"]))
    texts = [text for text in dict.fromkeys(_texts(data)) if re.search(r" |⟦|^[A-Z][a-z]+$", text)]
    return [text for text in texts if re.search("[a-z]{2}", allowed.sub("", text))]


def _texts(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            if key not in NO_SENTENCES:
                yield from _texts(inner)


@cache
def _proper_names():
    parts = wight.components()
    named = (each for kind in ("hexes", "privates", "corporations") for each in parts[kind].values())
    return {each["name"] for each in named if "name" in each}


def environment():
    """For a server that is to speak it."""
    return {"WIGHT_LANGUAGE_FOLDER": str(file().parent)}
