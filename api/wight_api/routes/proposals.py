"""What the players of a game decide together."""

from flask import Response

from wight import types as wire
from wight_api.access import credentials
from wight_api.answers import Wording, answer, game_body
from wight_api.context import service
from wight_api.openapi import TOKEN, Routes
from wight_engine.types import Json
from wight_schemas.games import HintsQuerySchema
from wight_schemas.proposals import NewProposalSchema
from wight_service.actions import proposals

routes = Routes("proposals", "Ending, abandoning, rewinding or deleting a game by the agreement of its players.")

PROPOSALS = "/games/<id:game_id>/proposals"


@routes.operation(
    "POST",
    PROPOSALS,
    body=NewProposalSchema,
    query=HintsQuerySchema,
    answers={201: wire.HostedGame, 204: {"description": "All have agreed to delete the game, and it is gone"}},
    refusals=(409,),
    security=TOKEN,
)
def propose(game_id: str, body: proposals.NewProposal, query: Json) -> Response:
    """Make a proposal, or agree to one

    For a seat. Sending the open proposal agrees to it, and sending another replaces it. It is carried out once every
    person still playing has agreed: at once, if all the other seats have resigned or have bots. A late player's seat
    keeps its say. `delete` is only for a game that the players control, and also needs those who have left it.

    A proposal lapses with the next entry of the log, and when a seat changes hands.
    """
    reading = proposals.propose(service(), credentials(), game_id, body)
    return answer(game_body(*reading, Wording.of(query)), 201) if reading else Response(status=204)


@routes.operation("DELETE", PROPOSALS, answers={204: None}, refusals=(409,), security=TOKEN)
def decline_proposal(game_id: str) -> Response:
    """Decline the open proposal, or withdraw it

    For a seat that has a say in it. If none is open, nothing changes.
    """
    proposals.decline(service(), credentials(), game_id)
    return Response(status=204)
