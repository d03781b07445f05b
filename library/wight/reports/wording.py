"""Numbers and tables, as the page writes them."""

from collections.abc import Iterable
from math import floor, log10

from wight.reports.plots import Format


def formatter(kind: str, values: Iterable[float], is_difference: bool = False) -> Format:
    """Three digits for the largest of the values, and as many places for the others."""
    sign = "+" if is_difference else ""
    if kind != "mean":
        return lambda value: f"{100 * value:{sign}z.1f}{'%' * (not is_difference)}"
    places = min(9, max(0, 2 - floor(log10(max(map(abs, values)) or 1))))
    return lambda value: f"{value:{sign}z,.{places}f}"


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are HTML."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="wide" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'
