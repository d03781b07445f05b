"""The names of the columns, and the other spellings that programs and people give them."""

import re
from functools import cache, lru_cache

from wight.measures import BUILT_IN
from wight_engine import box_contents

MEASURES = "measures."
# The columns that follow `index`, `bots.0` and on, `revision`, and `scores.0` and on.
FURTHER = {
    "reason": str,
    "commands": int,
    "error": str,
    "winner": int,
    "winning_bot": str,
    "forfeit": int,
    "seed": int,
    "options": str,
    "house_rules": str,
    "start.at": int,
    "start.digest": str,
    "opening_key": str,
    "final_key": str,
}

_BY_SEAT = re.compile(r"(bots|scores|options)(\d)")
_HOUSE_RULE = re.compile(r"(?is)house.?rules\.(.+)")
_MEASURE = re.compile(r"(?is)measures([._ ])(.+)")
_BUILT_IN = re.compile(rf"({'|'.join(BUILT_IN)})(.+?)(seat|bid|price|order|founder|par|turn|new|used)?")


@lru_cache(maxsize=8192)
def column(heading: str) -> str | None:
    """The name as wight writes it, whatever its case and punctuation. None for a column that somebody has added."""
    heading, letters = heading.strip(), _letters(heading)
    if found := _MEASURE.fullmatch(heading):
        return MEASURES + (_built_in(*found.groups()) or found[2])
    if found := _HOUSE_RULE.fullmatch(heading):
        return f"house_rules.{_parts().get(_letters(found[1]), found[1].lower())}"
    if found := _BY_SEAT.fullmatch(letters):
        return f"{found[1]}.{found[2]}"
    names = ("index", "bots", "revision", "scores", "start", "measures", *FURTHER)
    return next((name for name in names if _letters(name) == letters), None)


@lru_cache(maxsize=8192)
def type_of(name: str) -> type | None:
    """`int` or `str`. None if only its values can tell."""
    if name.startswith(MEASURES):
        return int if _built_in(".", name.removeprefix(MEASURES)) else None
    return {"index": int, "revision": int, "scores": int, "bots": str}.get(name.partition(".")[0], FURTHER.get(name))


def _built_in(separator: str, name: str) -> str | None:
    found = _BUILT_IN.fullmatch(_letters(name))
    if not found or found[1] != name.lower().partition(separator)[0] or found[2] not in _parts():
        return None
    return ".".join(filter(None, (found[1], _parts()[found[2]], found[3])))


@cache
def _parts() -> dict[str, str]:
    box = box_contents()
    names = [*box["corporations"], *box["privates"], *box["trains"], *box["phases"]]
    names += [f"privates.{private}.{key}" for private in box["privates"] for key in ("value", "income")]
    return {_letters(name): name for name in names}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
