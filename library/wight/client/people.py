"""People. Most of these need a client with a person's token."""

from collections.abc import Iterator
from typing import cast

from wight.client.transport import Transport, at, given
from wight.types import ConnectedBot, Device, GameStatus, NewPerson, Person, PersonalGame, SignInLink


class People(Transport):
    def create_person(
        self, name: str, *, bot: bool = False, external_id: str | None = None, idempotency_key: str | None = None
    ) -> NewPerson:
        """Their `token` is shown this once. Pass it to `with_token` to act as them.

        With an API key, `external_id` is your own id for the user, and gives the same person each time.
        """
        body = given(name=name, bot=bot or None, external_id=external_id)
        return cast(NewPerson, self._create(at("people"), idempotency_key, json=body))

    def token_for(self, person_id: str) -> str:
        """For an API key: a token of a person whom it made."""
        return cast(str, self._json("POST", at("people", person_id, "tokens"))["token"])

    def me(self) -> Person:
        return cast(Person, self._json("GET", at("me")))

    def rename_me(self, name: str) -> Person:
        return cast(Person, self._json("PATCH", at("me"), json={"name": name}))

    def delete_me(self) -> None:
        """Your games stay whole. The token stops working, so this is not sent again if its answer is lost."""
        self._request("DELETE", at("me"), repeatable=False)

    def add_token(self) -> str:
        """A token for another device. This is not sent again if its answer is lost."""
        return cast(str, self._json("POST", at("me", "tokens"), repeatable=False)["token"])

    def sign_in_link(self) -> SignInLink:
        """Its `code` signs one more device in: by `sign_in`, or in a browser at `/#signin=CODE`."""
        return cast(SignInLink, self._json("POST", at("me", "sign-in-links")))

    def recovery_code(self) -> str:
        """A code for `sign_in` that works until it is replaced. Any earlier one stops working."""
        return cast(str, self._json("POST", at("me", "recovery-code"))["code"])

    def sign_in(self, code: str, device: str | None = None) -> NewPerson:
        """A `token` for a link's code or a recovery code. This is not sent again if its answer is lost.

        A client that has another person's token brings their games along, and that token stops working.
        """
        body = given(code=code, device=device)
        return cast(NewPerson, self._json("POST", at("sign-ins"), json=body, repeatable=False))

    def devices(self) -> list[Device]:
        return cast(list[Device], self._json("GET", at("me", "devices"))["devices"])

    def sign_out(self, device_id: str) -> None:
        """Also ends the tokens of your seats, and of the games that you host. This is not sent again."""
        self._request("DELETE", at("me", "devices", device_id), repeatable=False)

    def qr_code(self, link: str) -> str:
        """The link as a QR code, in SVG."""
        return self._request("POST", at("qr-codes"), json={"link": link}).text

    def sign_others_out(self) -> None:
        """Only this client's token goes on working."""
        self._request("DELETE", at("me", "tokens"))

    def my_games(self, status: GameStatus | None = None, *, waiting: bool = False) -> Iterator[PersonalGame]:
        """The games in which you hold a seat or are host, newest first, page after page.

        With `waiting`, only those that wait for your move or for your answer to a proposal.
        """
        return self._pages(at("me", "games"), {"status": status, "waiting": waiting or None}, "games", "cursor")

    def connected_bots(self) -> list[ConnectedBot]:
        """The bots that people have connected and listed, those that are online first. Invite one to play it."""
        return cast(list[ConnectedBot], self._json("GET", at("bots"))["bots"])

    def announce_presence(self, description: str | None = None, *, online: bool = True) -> None:
        """For a bot: be among the `connected_bots`, and `online` for the next minute."""
        self._request("PUT", at("me", "presence"), json=given(description=description, online=online))

    def withdraw_presence(self) -> None:
        self._request("DELETE", at("me", "presence"))
