"""The `Client` class, and the routes that concern the service itself."""

import json
from collections.abc import Sequence
from typing import cast

import httpx

from wight.client.batches import Batches
from wight.client.chat import Chat
from wight.client.following import Following
from wight.client.games import Games
from wight.client.jobs import Jobs
from wight.client.lobbies import Lobbies
from wight.client.people import People
from wight.client.proposals import Proposals
from wight.client.ratings import Ratings
from wight.client.seats import Seats
from wight.client.transport import at
from wight.types import Catalogue, HouseRulesLike, Json, Language, Limits, PageMessages
from wight_engine.options import switched_on


class Client(Games, Seats, Proposals, Chat, People, Lobbies, Ratings, Jobs, Batches, Following):
    """A wight server, with a method for every route. A refusal raises `ApiError`, and no answer `Unreachable`.

    A request that meets a lost connection, a 429, or a 502 to 504 is sent again, in a way that never does
    anything twice. One client may be used from several threads.
    """

    def components(self, options: Sequence[str] = (), house_rules: HouseRulesLike | None = None) -> Catalogue:
        """The map, tiles, market, trains, corporations, privates, options and bots."""
        names = ",".join(switched_on(options))
        query = {"options": names or None, "house_rules": json.dumps(house_rules) if house_rules else None}
        return cast(Catalogue, self._json("GET", at("components"), query=query))

    def game_components(self, game_id: str) -> Catalogue:
        """The same, under one game's options and house rules."""
        return cast(Catalogue, self._json("GET", at("games", game_id, "components")))

    def limits(self) -> Limits:
        """The caps in force."""
        return cast(Limits, self._json("GET", at("limits")))

    def languages(self) -> list[Language]:
        """The languages that the server speaks."""
        return cast(list[Language], self._json("GET", at("languages"))["languages"])

    def page_messages(self, language: str) -> PageMessages:
        """The sentences of the server's own page."""
        return cast(PageMessages, self._json("GET", at("languages", language)))

    def openapi(self) -> Json:
        return cast(Json, self._json("GET", "/openapi.json"))

    def metrics(self) -> str:
        """In the text format of Prometheus."""
        return self._request("GET", "/metrics").text

    def is_alive(self) -> bool:
        """Whether the server answers. It is asked once, and nothing is raised."""
        return self._probe("/healthz")

    def is_ready(self) -> bool:
        """Whether the server can reach its store. It is asked once, and nothing is raised."""
        return self._probe("/readyz")

    def _probe(self, path: str) -> bool:
        try:
            return self._http.get(self.url + path, timeout=self.timeout).is_success
        except httpx.RequestError:
            return False
