"""Texts with other names for the players.

A name may be part of another, or a word of the text, such as `IOW` or `passes`. So nothing is searched for: an
event's data says which names its text has, and its type says where they stand.
"""

import re
from collections.abc import Mapping

from wight_engine.types import Event, Hint
from wight_engine.views.hints import full_text

_AMOUNT = r" -?£-?[\d,]*\d"


def renamed_event(event: Event, names: Mapping[str, str]) -> Event:
    """A copy whose `text` calls the players by these `names`. Its data keeps the names of `players`."""
    opening, players, between = _names_in(event)
    text, copy = event["text"], event.copy()
    if players and (found := re.match(opening + between.join(f"({re.escape(name)})" for name in players), text)):
        for group, player in reversed(list(enumerate(players, 1))):
            text = text[: found.start(group)] + names.get(player, player) + text[found.end(group) :]
    copy["text"] = text
    return copy


def renamed_hint(hint: Hint, names: Mapping[str, str]) -> Hint:
    """The same for a hint, whose `label` names no player."""
    effects = [renamed_event(effect, names) for effect in hint["effects"]]
    return {**hint, "text": full_text(hint["label"], effects), "effects": effects}


def _names_in(event: Event) -> tuple[str, list[str], str]:
    """The pattern of what comes before the first name, the names in order, and the pattern of what is between them."""
    match event["type"]:
        case "game_started":
            return "", event["players"], "(?:, | and )"
        case "round_ended":
            return "[^:]*: ", list(event["values"]), f"{_AMOUNT}; "
        case "private_income_paid":
            return "Privates pay ", [each["payee"].partition(":")[2] for each in event["payments"]], f"{_AMOUNT}, "
        case "game_ended":
            return r"[^.]*\. ", event["winners"], " and "
        case "passed" if event["corporation"]:
            return "", [], ""
    subject = event.get("player") or event.get("president")
    return "", [subject] if isinstance(subject, str) else [], ""
