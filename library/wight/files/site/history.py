"""An export keeps chat, standing orders, and moves that were taken back. This finds the moves that were not undone."""

from bisect import bisect_right
from typing import Any

from wight.files.errors import GameFileError, quoted
from wight.files.limits import MAX_ACTIONS, check_actions
from wight.files.playback import coerce_integer
from wight_engine.types import Json
from wight_engine.wording import say


def standing_moves(actions: list[Any]) -> list[tuple[int, Json]]:
    """The moves that no `undo` took back, with their ids. An action's `auto_actions` follow it, under its id."""
    check_actions(len(actions), MAX_ACTIONS)
    moves = []
    for id_, action in _standing(actions):
        moves.append((id_, action))
        if followers := action.get("auto_actions"):
            if not isinstance(followers, list) or not all(map(_is_action, followers)):
                raise GameFileError(
                    "invalid_file", say("The `auto_actions` of action {id} are not a list of actions.", id=id_)
                )
            moves += [(id_, follower) for follower in followers]
    check_actions(len(moves), MAX_ACTIONS)
    return [move for move in moves if _is_move(move[1]["type"])]


def _is_move(kind: str) -> bool:
    """Chat, the site's notes in its log, and standing orders change nothing themselves."""
    return kind not in ("message", "log") and not kind.startswith("program_")


def _is_action(action: Any) -> bool:
    return isinstance(action, dict) and isinstance(action.get("type"), str)


def _standing(actions: list[Any]) -> list[tuple[int, Json]]:
    """An `undo` counts every action but a `message`, which it never takes back."""
    numbered = _numbered(actions)
    # Both hold places in `numbered`. What is undone stays in `history`, past `count`, while it can be redone.
    history: list[int] = []
    messages: list[int] = []
    count = 0
    redoable: list[int] = []
    for place, (id_, action) in enumerate(numbered):
        if action["type"] == "undo":
            redoable.append(count)
            if (target := coerce_integer(action.get("action_id"))) is None:
                count = max(count - 1, 0)
            elif type(target) is int:
                count = target and bisect_right(history, target, hi=count, key=lambda kept: numbered[kept][0])
            else:
                raise GameFileError(
                    "invalid_file",
                    say("Action {id} is an undo to {target}, which is no id.", id=id_, target=quoted(target)),
                )
        elif action["type"] == "redo":
            if not redoable:
                raise GameFileError(
                    "invalid_file", say("Action {id} is a redo, but there is nothing to put back.", id=id_)
                )
            count = redoable.pop()
        elif action["type"] == "message":
            messages.append(place)
        else:
            redoable.clear()
            history[count:] = [place]
            count += 1
    return [numbered[place] for place in sorted(history[:count] + messages)]


def _numbered(actions: list[Any]) -> list[tuple[int, Json]]:
    numbered: list[tuple[int, Json]] = []
    last = 0
    for place, action in enumerate(actions, 1):
        if not _is_action(action):
            raise GameFileError(
                "invalid_file", say("Entry {place} of `actions` is not an action with a `type`.", place=place)
            )
        id_ = last + 1 if action.get("id") is None else coerce_integer(action["id"])
        if type(id_) is not int or not 0 <= id_ < 2**63:
            raise GameFileError(
                "invalid_file",
                say("Entry {place} of `actions` has the id {id}, not a number.", place=place, id=quoted(id_)),
            )
        numbered.append((id_, action))
        last = id_
    return numbered
