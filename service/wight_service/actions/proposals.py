"""Making, accepting and declining proposals."""

from contextlib import suppress
from dataclasses import replace
from typing import NotRequired, TypedDict

from wight.types import ProposalType
from wight_engine.wording import say
from wight_service.actions import fair_play, leaving, moves, webhooks
from wight_service.actions.games import Reading
from wight_service.errors import Overtaken, Refusal, busy, stale
from wight_service.model import permissions, undo
from wight_service.model.callers import ALL_PLAYERS
from wight_service.model.credentials import Credentials
from wight_service.model.hosted_game import HostedGame
from wight_service.model.proposals import Proposal
from wight_service.model.records import Record
from wight_service.model.stamps import new_stamp
from wight_service.service import Service
from wight_service.store.deadlines.deadlines import LOCK_SECONDS
from wight_service.store.games.games import ATTEMPTS


class NewProposal(TypedDict):
    type: ProposalType
    to: NotRequired[int]
    version: NotRequired[int]


def propose(service: Service, credentials: Credentials, game_id: str, new: NewProposal) -> Reading | None:
    """Makes a proposal in place of any other, or agrees to the same one. None once the game is deleted.

    Ending and abandoning are one write with the last agreement. A rewind and a deletion follow it, so a request that
    was cut off between the two is finished by its repeat.
    """
    first, new_id = service.hosted_games.read(game_id), new_stamp()
    _voices(first.record, credentials, new["type"])
    leaving.drop_deleted(service, first)

    def edit(hosted: HostedGame) -> Record:
        players = _voices(hosted.record, credentials, new["type"])
        if _is_carried_out(service, hosted, new):
            return hosted.record
        if new.get("version", hosted.position.version) != hosted.position.version:
            raise stale(hosted.position.version, hosted.position.stamp)
        _require_possible(service, hosted, new)
        after = hosted.with_record(_agreed(service, hosted, new, new_id, players))
        # First for later, so that a crash after the write cannot lose the notice.
        webhooks.tell_of_proposal(service, after, new_id, LOCK_SECONDS)
        return after.settled() if new["type"] in ("end", "abandon") else after.record

    for _ in range(ATTEMPTS):
        hosted = service.games.change(game_id, edit, at_head=True)
        with suppress(Overtaken):
            if (proposal := hosted.proposal) and not hosted.record.awaited_by(proposal):
                if proposal.to is None:
                    service.ratings.count(hosted)  # its fold may not have come yet
                    service.games.delete(game_id)
                    return None
                hosted = moves.rewind_as_agreed(service, hosted, proposal.to)
            webhooks.tell_of_proposal(service, hosted, new_id)
            return Reading(hosted, permissions.reader(hosted.record, credentials))
    raise busy()


def decline(service: Service, credentials: Credentials, game_id: str) -> None:
    """For anyone who has a say in it, its maker too. It is too late once all have agreed."""

    def edit(hosted: HostedGame) -> Record:
        record, proposal = hosted.record, hosted.proposal
        _voices(record, credentials, proposal.type if proposal else "delete")
        return replace(record, proposal=None) if proposal and record.awaited_by(proposal) else record

    service.games.change(game_id, edit)


def _voices(record: Record, credentials: Credentials, proposed: ProposalType) -> list[str]:
    """The caller's players who have a say. Raises Refusal if there are none."""
    held = permissions.identify(record, credentials).players
    if players := [player for player in record.voters(proposed) if player in held]:
        return players
    if any(map(record.has_resigned, held)):
        raise Refusal("resigned", say("You have resigned, and so have no say in this."))
    raise Refusal("not_your_seat", say("Only those who still play a seat themselves have a say in this."))


def _is_carried_out(service: Service, hosted: HostedGame, new: NewProposal) -> bool:
    """Whether this is the repeat of a last agreement."""
    record, latest = hosted.record, hosted.position.version
    if new["type"] != "rewind":
        return {"end": record.ended, "abandon": record.abandoned, "delete": False}[new["type"]]
    if (version := new.get("version", latest - 1) + 1) > latest:
        return False
    entry = service.log.entry(hosted.id, version).unpacked()
    return entry.parent == new["to"] and entry.body["kind"] == "rewind" and entry.body["by"] == ALL_PLAYERS.by


def _require_possible(service: Service, hosted: HostedGame, new: NewProposal) -> None:
    has_host = hosted.record.control == "host"
    fair_play.require_proposable(hosted, new["type"])
    if new["type"] == "rewind":
        hosted.require_open(service.settings.max_entries, to_rewind=True)
        hosted.require_not_final()
        undo.require_earlier(hosted, new["to"])
        if has_host and new["to"] < (hosted.record.forked_at or 0):
            raise undo.forbidden(hosted, say("That would undo a move from before the fork."))
    elif new["type"] != "delete":
        hosted.require_active()
    elif has_host:
        raise Refusal("host_only", say("Only the host may delete this game."))


def _agreed(service: Service, hosted: HostedGame, new: NewProposal, new_id: str, players: list[str]) -> Record:
    """A proposal that has to wait for others counts against its maker's limit, since each sends them a notice."""
    record, proposal = hosted.record, hosted.proposal
    if proposal and (proposal.type, proposal.to) == (new["type"], new.get("to")):
        return replace(record, proposal=replace(proposal, agreed=list(dict.fromkeys([*proposal.agreed, *players]))))
    proposal = Proposal(new_id, new["type"], new.get("to"), hosted.position.stamp, players)
    if record.awaited_by(proposal):
        number = hosted.position.game.players.index(players[0])
        if (made := record.seat(number).proposals) >= (most := service.settings.max_proposals):
            raise Refusal(
                "too_many_proposals", say("A seat may make {most:,} proposals. You can still agree to one.", most=most)
            )
        record = record.with_seat(number, proposals=made + 1)
    return replace(record, proposal=proposal)
