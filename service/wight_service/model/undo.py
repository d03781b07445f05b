"""Who may rewind to where.

A seat may rewind over its own commands and those of bots and standing orders, and redo its own rewind. All else
is the host's. A command that the host made for a seat counts as that seat's. What a fork has copied is no seat's.

Where the players control a game, all else takes a proposal. While another person still plays there, so does a rewind
over any move of their seat, one that reopens the game, and one to a decision whose time has run out. In a rated
game, a bot counts as such a person.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from wight_engine.wording import joined, say, template
from wight_service.errors import Refusal
from wight_service.model.callers import ALL_PLAYERS, HOST, PEOPLE, Caller, Role
from wight_service.model.deadlines import Uptime
from wight_service.model.entries import CommandBody, Entry
from wight_service.model.hosted_game import HostedGame
from wight_service.model.stamps import now_ms

# Gives the entry of a version, then its parent, and so on back to the first.
Ancestry = Callable[[int], Iterator[Entry]]
_UNDOING = say("That would undo a move from before the fork."), template("That would undo a decision of {player}'s.")
_REDOING = say("That would redo a move from before the fork."), template("That would redo a decision of {player}'s.")


def undo_to(hosted: HostedGame, caller: Caller) -> int | None:
    """The version before the caller's last decision, unless another person has decided something since."""
    decision = hosted.position.last_decision
    if not decision or not caller.acts_for(decision.player):
        return None
    is_shared = caller != HOST and hosted.position.moved_for & opponents(hosted, [caller.player])
    return None if is_shared else _offered(hosted, caller, decision.version - 1)


def redo_to(hosted: HostedGame, caller: Caller) -> int | None:
    """The version left by the latest rewind that has not been redone, if the caller may take that rewind back."""
    redo = hosted.position.redo
    return _offered(hosted, caller, redo.to) if redo and caller in (HOST, redo.caller) else None


def opponents(hosted: HostedGame, players: Collection[str | None]) -> set[str]:
    """The other people still playing, if the players control the game. In a rated game, all other seats."""
    record = hosted.record
    if record.is_rated:
        return {seat.player for seat in record.seats if seat.player not in players}
    return {each for each in record.still_playing if each not in players} if record.control == "players" else set()


def forbidden(hosted: HostedGame, why: str) -> Refusal:
    if hosted.record.has_rated_bots:  # with whom nothing can be agreed
        return Refusal("rewind_forbidden", why)
    remedy = say("Ask the host.") if hosted.record.control == "host" else say("Propose it.")
    return Refusal("rewind_forbidden", joined([why, remedy]))


def _offered(hosted: HostedGame, caller: Caller, to: int) -> int | None:
    reopens = caller != HOST and hosted.position.game.is_over and opponents(hosted, [caller.player])
    if reopens or hosted.record.has_resigned(caller.player) or (caller == HOST and hosted.record.is_rated):
        return None
    return None if hosted.is_final or to < (hosted.record.forked_at or 0) else to


def rewinder(
    ancestry: Ancestry, role: Role, hosted: HostedGame, to: int, uptime: Callable[[], Uptime]
) -> tuple[Caller, bool]:
    """Who makes a role's rewind, and whether it is an undo: one of its seats if any may, or else the host."""
    decision = hosted.position.last_decision
    *others, last = role.callers(decision.player if decision else None)
    for caller in others:
        with suppress(Refusal):
            return caller, check(ancestry, caller, hosted, to, role.players, uptime)
    return last, check(ancestry, last, hosted, to, role.players, uptime)


def check(
    ancestry: Ancestry,
    caller: Caller,
    hosted: HostedGame,
    to: int,
    also_held: Collection[str] = (),
    uptime: Callable[[], Uptime] | None = None,
) -> bool:
    """Whether the rewind is an undo, bringing no command back. Raises Refusal unless the caller may make it."""
    require_earlier(hosted, to)
    dropped, restored = _since_they_parted(ancestry(hosted.position.version), ancestry(to))
    is_undo = not restored
    if caller in (HOST, ALL_PLAYERS):
        return is_undo
    if hosted.record.has_resigned(caller.player):
        raise Refusal("resigned", say("{player} has resigned, and a bot plays the seat.", player=caller.player))
    others = opponents(hosted, own := (caller.player, *also_held))
    for (before_fork, not_theirs), commands in ((_UNDOING, dropped), (_REDOING, restored)):
        for version, body in commands:
            if version <= (hosted.record.forked_at or 0):
                raise forbidden(hosted, before_fork)
            if body["player"] in others or (body["by"] in PEOPLE and body["player"] not in own):
                raise forbidden(hosted, not_theirs.format(player=body["player"]))
    if restored:
        left_by = next(ancestry(to + 1))
        if left_by.body["kind"] != "rewind" or not left_by.was_made_by(caller):
            raise forbidden(hosted, say("A seat may redo only what its own rewind undid."))
    if others and hosted.position.game.is_over:
        raise forbidden(hosted, say("That would reopen the game."))
    if others and _has_run_out(hosted, ancestry(to), uptime):
        raise forbidden(hosted, say("The time for that decision has run out."))
    return is_undo


def require_earlier(hosted: HostedGame, to: int) -> None:
    if to >= (latest := hosted.position.version):
        raise Refusal(
            "bad_rewind", say("A rewind goes to a version before the latest, which is {latest}.", latest=latest)
        )


def _has_run_out(hosted: HostedGame, ancestry: Iterator[Entry], uptime: Callable[[], Uptime] | None) -> bool:
    """Each entry starts the clock again, so a player could otherwise move and undo for ever."""
    clock = hosted.record.clock
    if not clock or clock.deadline["then"] == "remind":
        return False
    bodies = (entry.body for entry in ancestry)
    reached = next(body for body in bodies if body["kind"] != "rewind" or body["by"] != "seat")
    return clock.due_at(reached["at"], uptime() if uptime else None) < now_ms()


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
