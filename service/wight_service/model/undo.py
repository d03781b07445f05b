"""Who may rewind to where.

A seat may rewind over its own commands and those of bots and standing orders, and redo its own rewind. All else
is the host's. A command that the host made for a seat counts as that seat's. What a fork has copied is no seat's.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from wight_service.errors import Refusal
from wight_service.model.callers import HOST, PEOPLE, Caller, Role
from wight_service.model.entries import CommandBody, Entry
from wight_service.model.hosted_game import HostedGame

# Gives the entry of a version, then its parent, and so on back to the first.
Ancestry = Callable[[int], Iterator[Entry]]


def undo_to(hosted: HostedGame, caller: Caller) -> int | None:
    """The version before the caller's last decision, unless another person has decided something since."""
    decision = hosted.position.last_decision
    return _offered(hosted, decision.version - 1) if decision and caller.acts_for(decision.player) else None


def redo_to(hosted: HostedGame, caller: Caller) -> int | None:
    """The version left by the latest rewind that has not been redone, if the caller may take that rewind back."""
    redo = hosted.position.redo
    return _offered(hosted, redo.to) if redo and caller in (HOST, redo.caller) else None


def _offered(hosted: HostedGame, to: int) -> int | None:
    return None if hosted.is_final or to < (hosted.record.forked_at or 0) else to


def rewinder(ancestry: Ancestry, role: Role, hosted: HostedGame, to: int) -> tuple[Caller, bool]:
    """Who makes a role's rewind, and whether it is an undo: one of its seats if any may, or else the host."""
    decision = hosted.position.last_decision
    *others, last = role.callers(decision.player if decision else None)
    for caller in others:
        with suppress(Refusal):
            return caller, check(ancestry, caller, hosted, to, role.players)
    return last, check(ancestry, last, hosted, to, role.players)


def check(ancestry: Ancestry, caller: Caller, hosted: HostedGame, to: int, also_held: Collection[str] = ()) -> bool:
    """Whether the rewind is an undo, bringing no command back. Raises Refusal unless the caller may make it."""
    if to >= (latest := hosted.position.version):
        raise Refusal("bad_rewind", f"A rewind goes to a version before the latest, which is {latest}.")
    dropped, restored = _since_they_parted(ancestry(latest), ancestry(to))
    is_undo = not restored
    if caller == HOST:
        return is_undo
    for verb, commands in (("undo", dropped), ("redo", restored)):
        for version, body in commands:
            if version <= (hosted.record.forked_at or 0):
                raise Refusal("rewind_forbidden", f"That would {verb} a move from before the fork. Ask the host.")
            if body["by"] in PEOPLE and body["player"] not in (caller.player, *also_held):
                raise Refusal("rewind_forbidden", f"That would {verb} a decision of {body['player']}'s. Ask the host.")
    if restored:
        left_by = next(ancestry(to + 1))
        if left_by.body["kind"] != "rewind" or not left_by.was_made_by(caller):
            raise Refusal("rewind_forbidden", "A seat may redo only what its own rewind undid. Ask the host.")
    return is_undo


def _since_they_parted(*ancestries: Iterator[Entry]) -> list[list[tuple[int, CommandBody]]]:
    """For each of two ancestries, the commands that the other lacks, with their versions."""
    tips = [next(ancestry) for ancestry in ancestries]
    commands: list[list[tuple[int, CommandBody]]] = [[], []]
    while tips[0].version != tips[1].version:
        side = int(tips[1].version > tips[0].version)
        body = tips[side].body
        if body["kind"] == "command":
            commands[side].append((tips[side].version, body))
        tips[side] = next(ancestries[side])
    return commands
