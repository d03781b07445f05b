"""Ratings, and what a game's result does to them. docs/internals/ratings.md gives the reasons for the figures."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from openskill.models import BradleyTerryFull

from wight_service.model.hosted_game import HostedGame
from wight_service.model.stamps import now_ms

# Elo's scale: of two players whose ratings are sure, one who is 400 ahead wins ten games for each that they lose.
MODEL = BradleyTerryFull(mu=1500, sigma=250, beta=123, tau=5)
# The last digits of a float depend on the machine, and must not add up.
DECIMALS = 3


class Rating(NamedTuple):
    value: float = MODEL.mu
    deviation: float = MODEL.sigma
    games: int = 0


UNRATED = Rating()


@dataclass(frozen=True, slots=True)
class Finisher:
    """A seat of a rated game. `id` is a person's, or that of the installed `bot`. Those who tie share a `place`."""

    id: str
    bot: str | None
    place: int
    resigned: bool
    before: Rating = UNRATED
    after: Rating = UNRATED


@dataclass(frozen=True, slots=True)
class RatedGame:
    """It outlasts the game and its people, so it holds nobody's name. `at` is when it was counted."""

    id: str
    at: int
    seats: Sequence[Finisher]

    @classmethod
    def of(cls, hosted: HostedGame) -> Self | None:
        """None unless the game is rated and finished."""
        record = hosted.record
        if not record.is_rated or hosted.status != "finished" or not (result := hosted.result):
            return None
        resigned = result.get("resigned", [])

        def standing(player: str) -> tuple[bool, int]:
            return (False, resigned.index(player)) if player in resigned else (True, result["scores"][player])

        seats = []
        for rated_id, seat in zip(record.rated, record.seats, strict=True):
            place = 1 + sum(standing(other.player) > standing(seat.player) for other in record.seats)
            has_resigned = seat.player in resigned
            bot = seat.bot if seat.bot and bot_id(seat.bot) == rated_id else None
            seats.append(Finisher(rated_id, bot, place, has_resigned))
        return cls(hosted.id, now_ms(), seats)

    def counted(self, ratings: Mapping[str, Rating]) -> Self:
        """With each seat's rating before and after.

        A bot in several seats gains what they gain together, in which their results against each other cancel out.
        """
        before = [ratings.get(seat.id, UNRATED) for seat in self.seats]
        teams = [[MODEL.rating(each.value, each.deviation)] for each in before]
        rated = [team[0] for team in MODEL.rate(teams, ranks=[seat.place for seat in self.seats])]
        seats = []
        for seat, old in zip(self.seats, before, strict=True):
            own = [new for other, new in zip(self.seats, rated, strict=True) if other.id == seat.id]
            value, deviation = old.value + sum(new.mu - old.value for new in own), min(new.sigma for new in own)
            after = Rating(round(value, DECIMALS), round(deviation, DECIMALS), old.games + 1)
            seats.append(replace(seat, before=old, after=after))
        return replace(self, seats=seats)


def bot_id(bot: str) -> str:
    """An installed bot's, which looks like a person's and is the same on every server."""
    return hashlib.sha256(f"bot {bot}".encode()).hexdigest()[:32]
