"""Who may rewind to where.

A seat may rewind over its own commands and those of bots and standing orders, and redo its own rewind. All else
is the host's. A command that the host made for a seat counts as that seat's.
"""

from wight_service.errors import Refusal
from wight_service.model.entries import PEOPLE, Entry
from wight_service.model.positions import HostedGame, Position
from wight_service.model.records import HOST, Caller
from wight_service.pacing import Pacer
from wight_service.store.log import Log


def undo_to(position: Position, caller: Caller) -> int | None:
    """The version before the caller's last decision, unless another person has decided something since."""
    decision = position.last_decision
    return decision.version - 1 if decision and caller.acts_for(decision.player) else None


def redo_to(position: Position, caller: Caller) -> int | None:
    """The version that the latest entry left, if that is an undo which the caller may take back."""
    undone_by = position.undone_by
    return position.version - 1 if undone_by and caller in (HOST, undone_by) else None


def check(log: Log, hosted: HostedGame, caller: Caller, target: Entry) -> bool:
    """Whether the rewind is an undo, bringing no command back. Raises Refusal unless the caller may make it."""
    dropped, restored = _difference(log, hosted.id, log.entry(hosted.id, hosted.position.version), target)
    is_undo = not restored
    if caller == HOST:
        return is_undo
    for verb, commands in (("undo", dropped), ("redo", restored)):
        for by, player in commands:
            if by in PEOPLE and player != caller.player:
                raise Refusal("rewind_forbidden", f"That would {verb} a decision of {player}'s. Ask the host.")
    if restored:
        left_by = log.entry(hosted.id, target.version + 1).body()
        if left_by["kind"] != "rewind" or Caller(left_by["by"], left_by["player"]) != caller:
            raise Refusal("rewind_forbidden", "A seat may redo only what its own rewind undid. Ask the host.")
    return is_undo


def _difference(log: Log, game_id: str, *ends: Entry) -> list[list[tuple[str, str]]]:
    """For each of two lines, who made its commands since they parted, and for whom."""
    lines, pace = [log.ancestry(game_id, end) for end in ends], Pacer()
    tips = [next(line) for line in lines]
    commands: list[list[tuple[str, str]]] = [[], []]
    while tips[0].version != tips[1].version:
        side = int(tips[1].version > tips[0].version)
        if (body := tips[side].body())["kind"] == "command":
            commands[side].append((body["by"], body["player"]))
        tips[side] = next(lines[side])
        pace()
    return commands
