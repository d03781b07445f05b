"""Whole numbers, of whatever class."""

from numbers import Integral


def whole_number(value: object) -> int | None:
    """A plain `int` for an integer, numpy's among them. None for anything else, `True` and `False` too."""
    if type(value) is int:
        return value
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None
