"""A sentence that remembers what it was made from, so that it can be said again in another language.

`wight_engine.wording` makes them. They stand apart from it because compiled code cannot subclass `str`.
"""

from typing import Any


class Message(str):
    """The sentence in English. Whatever makes a new string of it, such as `+` or an f-string, leaves only English."""

    __slots__ = ("english", "template", "values")

    english: str  # the same text as a plain string
    template: str  # a format string, which is also its key in the catalogues
    values: dict[str, Any]


class Series(Message):
    """Several `values["items"]` in a row. The `template` is `and`, `or`, or what stands between them."""

    __slots__ = ()
