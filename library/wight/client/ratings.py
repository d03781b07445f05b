"""Profiles, ratings and the ladder, which anyone may read."""

from collections.abc import Iterator
from typing import cast

from wight.client.transport import Transport, at
from wight.types import Profile, RankedProfile, RatedGame


class Ratings(Transport):
    def ratings(self) -> Iterator[RankedProfile]:
        """The ladder: people and bots, the best first, page after page."""
        return self._pages(at("ratings"), {}, "ratings", "cursor")

    def profile(self, person_id: str) -> Profile:
        """Of a person, or of an installed bot by its id on the ladder."""
        return cast(Profile, self._json("GET", at("people", person_id)))

    def rated_games(self, person_id: str) -> Iterator[RatedGame]:
        """Their finished rated games, the latest first, page after page."""
        return self._pages(at("people", person_id, "games"), {}, "games", "cursor")

    def rated_game(self, game_id: str) -> RatedGame:
        """What a finished rated game did to the ratings."""
        return cast(RatedGame, self._json("GET", at("games", game_id, "ratings")))
