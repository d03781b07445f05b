"""A page is made as a series of blocks, which blank lines separate."""

from collections.abc import Iterable


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Without rows, there is no table."""
    head = list(headings)
    body = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body]) if body else ""


def codes(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)
