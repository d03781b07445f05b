"""The page of Python's public names, from their signatures and docstrings."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any, is_typeddict

from docs.generate.api import SCHEMAS
from docs.generate.markdown import codes, table
from wight import types

MODULES = ("wight", "wight.env", "wight.openspiel", "wight.bots.expert")


def python() -> Iterator[str]:
    yield "# Python"
    yield "These names are public. All others are internal, and may change in any release."
    seen: list[object] = []
    for module in map(import_module, MODULES):
        members = {name: getattr(module, name) for name in module.__all__}
        constants = [name for name in members if name.isupper()]
        members = {name: each for name, each in members.items() if callable(each) and each not in seen}
        seen += members.values()
        yield from (f"## {module.__name__}", f"Constants: {codes(constants)}." if constants else "")
        yield _table({name: each for name, each in members.items() if not inspect.isclass(each)})
        for name, each in members.items():
            if inspect.isclass(each):
                call = "" if issubclass(each, Exception) else _call(name, each)
                yield from (f"### {name}", call, inspect.cleandoc(each.__doc__ or ""))
                yield _table(_methods(each))
    yield from _types()


def _methods(owner: type) -> dict[str, Any]:
    """Those that wight's own classes give it."""
    ours = [base for base in reversed(owner.__mro__) if base.__module__.startswith("wight")]
    members = {name: getattr(owner, name, None) for base in ours for name in vars(base) if not name.startswith("_")}
    return {name: each for name, each in members.items() if inspect.isroutine(each) or isinstance(each, property)}


def _table(members: dict[str, Any]) -> str:
    return table(["Name", "Meaning"], ([_call(name, each), each.__doc__ or ""] for name, each in members.items()))


def _call(name: str, member: Any) -> str:
    """The signature without annotations, which Python spells out at great length."""
    if isinstance(member, property):
        return f"`{name}`"
    given = inspect.signature(member).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in given if each.name != "self"])
    return f"`{name}{re.sub(r'<([^<>]|<[^>]*>)*>', '...', str(bare))}`"


def _types() -> Iterator[str]:
    yield "## wight.types"
    yield (
        "These are TypedDicts, unions and Literals for a type checker. At run time the values are plain dicts, lists\n"
        "and strings. Most have the name of an [object](objects.md) or an [event](events.md). The others follow."
    )
    others = {name: getattr(types, name) for name in sorted(types.__all__) if name not in SCHEMAS}
    dicts = {name: each for name, each in others.items() if is_typeddict(each)}
    rows = ([f"`{name}`", codes(each.__annotations__), each.__doc__ or ""] for name, each in dicts.items())
    yield table(["Type", "Keys", "Meaning"], rows)
    yield f"The unions and aliases are {codes(name for name in others if name not in dicts)}."
