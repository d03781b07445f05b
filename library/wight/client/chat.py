"""A game's chat, for its seats and its host."""

from collections.abc import Iterator
from typing import cast

from wight.client.transport import Transport, at, polls
from wight.types import Message


class Chat(Transport):
    def post_message(self, game_id: str, text: str, *, idempotency_key: str | None = None) -> Message:
        """However often it has to be sent, it is written once."""
        return cast(Message, self._create(at("games", game_id, "messages"), idempotency_key, json={"text": text}))

    def messages(self, game_id: str, after: int = 0) -> list[Message]:
        """The messages that the game keeps, or those after an `id`, oldest first."""
        page = self._json("GET", at("games", game_id, "messages"), query={"after": after})
        return cast(list[Message], page["messages"])

    def mark_read(self, game_id: str, message_id: int) -> None:
        """For a person: the messages up to this `id` no longer count as `unread` in `my_games`."""
        self._request("PUT", at("games", game_id, "messages", "read"), json={"id": message_id})

    def watch_messages(self, game_id: str, after: int = 0, timeout: float | None = None) -> Iterator[Message]:
        """The same, and then each new one. Raises `TimeoutError` once `timeout` seconds have passed in all."""
        for wait in polls(timeout, "a message"):
            page = self._json("GET", at("games", game_id, "messages"), query={"after": after, "wait": wait})
            yield from page["messages"]
            after = page["next"]
