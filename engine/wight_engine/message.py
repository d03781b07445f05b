"""A sentence that remembers what it was made from, so that it can be said again in another language.

`wight_engine.wording` makes them. They stand apart from it because compiled code cannot subclass `str`.
"""

from typing import Any, Self


class Message(str):
    """The sentence in English. Whatever makes a new string of it, such as `+` or an f-string, leaves only English."""

    __slots__ = ("english", "template", "values")

    english: str  # the same text as a plain string
    template: str  # a format string, which is also its key in the catalogues
    values: dict[str, Any]

    @classmethod
    def of(cls, english: str, template: str, values: dict[str, Any]) -> Self:
        message = cls(english)
        message.english, message.template, message.values = english, template, values
        return message

    def format(self, *_: object, **values: object) -> "Message":
        """Fills in a `template`, also where a library does it. A value in the text is never taken for a field."""
        values = self.values | values
        return Message.of(self.template.format_map(values), self.template, values)


class Series(Message):
    """Several `values["items"]` in a row. The `template` is `and`, `or`, or what stands between them."""

    __slots__ = ()


class Capitalised(Message):
    """The clause `values["text"]`, at the start of a sentence."""

    __slots__ = ()
