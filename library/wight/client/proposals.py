"""What the players of a game decide together."""

from typing import cast

from wight.client.transport import Transport, at, given
from wight.types import HostedGame, ProposalType


class Proposals(Transport):
    def propose(
        self, game_id: str, type: ProposalType, to: int | None = None, *, version: int | None = None
    ) -> HostedGame | None:
        """For a seat: propose to `end`, `abandon`, `delete` or `rewind` the game, or agree to that proposal.

        It is carried out once every person still playing has agreed, and lapses with the next move. With a `version`,
        it is refused if the game has moved on. Gives None once the game is deleted.
        """
        response = self._request(
            "POST", at("games", game_id, "proposals"), json=given(type=type, to=to, version=version)
        )
        return cast(HostedGame, response.json()) if response.content else None

    def decline(self, game_id: str) -> None:
        """For a seat: decline the open proposal, or withdraw it."""
        self._request("DELETE", at("games", game_id, "proposals"))
