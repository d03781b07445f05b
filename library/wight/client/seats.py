"""Who sits where, and their standing orders. Seats count from 0."""

from typing import Unpack, cast

from wight.client.transport import Transport, at, given
from wight.types import HostedGame, Json, Orders, Seat


class Seats(Transport):
    def orders(self, game_id: str, seat: int) -> Orders:
        """The standing orders of this token's seat."""
        return cast(Orders, self._json("GET", at("games", game_id, "seats", seat, "orders")))

    def set_orders(self, game_id: str, seat: int, **orders: Unpack[Orders]) -> Orders:
        """Replace all standing orders of this token's seat: those left out are switched off."""
        return cast(Orders, self._json("PUT", at("games", game_id, "seats", seat, "orders"), json=orders))

    def set_display_name(self, game_id: str, seat: int, name: str | None) -> Seat:
        """Show a seat under another name. The name in `players` never changes."""
        return cast(Seat, self._json("PATCH", at("games", game_id, "seats", seat), json={"display_name": name}))

    def set_bot(self, game_id: str, seat: int, bot: str | None) -> Seat:
        """For that seat or the host: hand it to one of the server's bots, or with None take it back."""
        return cast(Seat, self._json("PATCH", at("games", game_id, "seats", seat), json={"bot": bot}))

    def resign(self, game_id: str, seat: int) -> HostedGame:
        """For that seat, which then comes last. A bot plays it on, unless only one player is left."""
        return cast(HostedGame, self._json("POST", at("games", game_id, "seats", seat, "resignation")))

    def dismiss_stand_in(self, game_id: str, seat: int) -> Seat:
        """Take a seat back from the bot that has played it since a deadline passed."""
        return cast(Seat, self._json("PATCH", at("games", game_id, "seats", seat), json={"stand_in": None}))

    def set_seat_metadata(self, game_id: str, seat: int, metadata: Json) -> Seat:
        """Replace a seat's metadata, which every reader sees."""
        return cast(Seat, self._json("PATCH", at("games", game_id, "seats", seat), json={"metadata": metadata}))

    def claim_seat(self, game_id: str, seat: int, token: str, *, alongside: bool = False) -> Seat:
        """For a person: hold the seat whose `token` this is, in place of its holder or `alongside` them."""
        body = given(token=token, alongside=alongside or None)
        return cast(Seat, self._json("POST", at("games", game_id, "seats", seat, "claim"), json=body))

    def seat_person(self, game_id: str, seat: int, person_id: str) -> Seat:
        """For the game's API key: give a seat to a person whom it made."""
        return cast(Seat, self._json("PUT", at("games", game_id, "seats", seat, "holder"), json={"person": person_id}))

    def claim_host(self, game_id: str, token: str) -> None:
        """For a person: be a host of the game whose host's `token` this is."""
        self._request("POST", at("games", game_id, "host", "claim"), json={"token": token})

    def replace_host_token(self, game_id: str) -> str:
        """A new token for the host. The old one stops working, so this is not sent again if its answer is lost."""
        return cast(str, self._json("POST", at("games", game_id, "host", "tokens"), repeatable=False)["token"])

    def replace_token(self, game_id: str, seat: int) -> str:
        """A new token for a seat. The old one stops working, so this is not sent again if its answer is lost."""
        return cast(str, self._json("POST", at("games", game_id, "seats", seat, "tokens"), repeatable=False)["token"])
