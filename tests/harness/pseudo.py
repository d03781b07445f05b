"""A pseudo-language, in which a sentence that missed the catalogue stands out: the others read ⟦łíķé ţĥíš⟧."""

import re
import string
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from builder import messages
from wight.languages.translation import forms

CODE = "en-XA"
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


def environment():
    """For a server that is to speak it."""
    return {"WIGHT_LANGUAGE_FOLDER": str(file().parent)}
