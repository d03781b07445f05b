"""The server's answers about ratings."""

from typing import Annotated, TypedDict

from wight.types.hosted import Timestamp


class ProfileRating(TypedDict):
    """An estimate of strength, on Elo's scale. Everyone starts at 1500, with a deviation of 250."""

    value: int
    deviation: Annotated[int, "The standard error of `value`."]
    games: Annotated[int, "How many rated games it rests on."]


class Profile(TypedDict):
    """What anyone may know of a person or an installed bot."""

    id: str
    name: str
    bot: Annotated[bool, "Whether they are a program that plays."]
    installed: Annotated[bool, "Whether this is one of the server's own bots, which a lobby seats by `name`."]
    rating: Annotated[ProfileRating | None, "Null until they have finished a rated game."]


class RankedProfile(TypedDict):
    """A person or an installed bot on the ladder."""

    rank: Annotated[int, "Counted from 1."]
    id: str
    name: str
    bot: Annotated[bool, "Whether they are a program that plays."]
    installed: Annotated[bool, "Whether this is one of the server's own bots, which a lobby seats by `name`."]
    rating: ProfileRating


class RatedSeat(TypedDict):
    """How one seat did in a rated game."""

    id: Annotated[str, "That of its profile."]
    name: Annotated[str | None, "What they are called now; null for a person who was deleted."]
    bot: Annotated[bool, "Whether they are a program that plays."]
    place: Annotated[int, "1 for a winner. Those who tie share a place."]
    resigned: bool
    before: ProfileRating
    after: ProfileRating


class RatedGame(TypedDict):
    """The result of a rated game. It stays when the game is deleted."""

    id: Annotated[str, "The game's."]
    counted_at: Annotated[Timestamp, "When it was counted, which is just after its end."]
    seats: Annotated[list[RatedSeat], "In the order of the game's `players`."]
