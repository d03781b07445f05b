"""A table's cells as text: as wight writes them, and as spreadsheets, pandas and R save them."""

import re
from collections.abc import Iterable

from wight.batches.files.columns import column
from wight.measures.flat import Cell

# What a spreadsheet would take for a formula, a number, a date or a truth value, and the mark itself.
_NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r\n]|\s*(true|false|[\d.][\d\s.,:/%-]*(e[-+]?\d+)?)?\Z", re.IGNORECASE)
_NULLS = {"", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
_TRUTHS = {"true": True, "false": False}
_NUMBER = re.compile(
    r"(?P<sign>[-+−])?£? ?"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[.,'’\s])\d{3}(?:(?P=group)\d{3}){0,20}|\d{1,300})"
    r"(?:(?P<point>[.,])(?P<fraction>\d{1,300}))?(?P<exponent>[eE][-+]?\d{1,3})?"
)
# 1,234 and 1.234 are each a thousand to some, and one and a bit to others.
_AMBIGUOUS = re.compile(r"[-+−]?£? ?[1-9]\d{0,2}(?P<mark>[.,])(?P<digits>\d{3})(?P<exponent>[eE][-+]?\d{1,3})?")


def text_of_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if _NOT_TEXT.match(cell) or cell_of(cell, set()) != cell else cell
    return "" if cell is None else str(cell).lower()


def cell_of(text: str, thousands: set[str]) -> Cell:
    """`thousands` has the marks that, before three digits, are no decimal point in this table."""
    if text.isdecimal() and len(text) < 300:
        return int(text)
    if text.startswith("'"):
        return text[1:]
    if (text := text.strip()) in _NULLS:
        return None
    if not (number := _NUMBER.fullmatch(text)):
        return _TRUTHS.get(text.lower(), text)
    sign, whole, fraction = "-" * (number["sign"] in ("-", "−")), re.sub(r"\D", "", number["whole"]), number["fraction"]
    if (unsure := _AMBIGUOUS.fullmatch(text)) and (unsure["exponent"] or unsure["mark"] not in thousands):
        whole, fraction = whole[:-3], whole[-3:]
    if fraction or number["exponent"]:
        return float(f"{sign}{whole}.{fraction or 0}{number['exponent'] or ''}")
    return int(sign + whole)


def thousands_marks(cells: Iterable[tuple[str, str]], delimiter: str) -> set[str]:
    """From a table's headings and texts. A score is whole, and a mark that is a decimal point once is one always."""
    points, groups = set(), {","} & {delimiter}
    for heading, text in cells:
        if text.isdecimal() or not (number := _NUMBER.fullmatch(text.strip())):
            continue
        if not (unsure := _AMBIGUOUS.fullmatch(number[0])):
            points.add(number["point"])
            groups.add(number["group"])
        elif unsure["digits"] != "000" and not unsure["exponent"] and (column(heading) or "").startswith("scores."):
            groups.add(unsure["mark"])
    return groups - points
