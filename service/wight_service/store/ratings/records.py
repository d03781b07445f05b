"""A rated game and a rating as stored JSON."""

from dataclasses import asdict
from typing import NamedTuple

import orjson

from wight_engine.wording import say
from wight_service.model.ratings import Finisher, RatedGame, Rating
from wight_service.store.upgrades import Upgrade, latest_format, upgraded

# As for a game's record: adding a step raises the format that is written.
UPGRADES: list[Upgrade] = []


class Rated(NamedTuple):
    """A person, or the installed `bot`, who has a rating."""

    id: str
    bot: str | None
    rating: Rating


def encode_game(game: RatedGame) -> bytes:
    return orjson.dumps({**asdict(game), "format": latest_format(UPGRADES)}, default=list)


def decode_game(stored: bytes) -> RatedGame:
    """Raises Unavailable if a later release wrote it."""
    data = upgraded(stored, UPGRADES, say("a rated game"))
    seats = [
        Finisher(it["id"], it["bot"], it["place"], it["resigned"], Rating(*it["before"]), Rating(*it["after"]))
        for it in data["seats"]
    ]
    return RatedGame(data["id"], data["at"], seats)


def encode_rated(rated: Rated) -> bytes:
    return orjson.dumps([rated.bot, *rated.rating])


def decode_rated(rated_id: str, stored: bytes) -> Rated:
    bot, *rating = orjson.loads(stored)
    return Rated(rated_id, bot, Rating(*rating))
