"""The rules in a player's words, and the opponents that a player can choose from."""

from typing import Annotated, Literal, TypedDict

TopicId = Literal[
    "goal", "worth", "rounds", "corporation", "private", "exchange", "ferry", "auction", "stock_round", "share", "par",
    "president", "float", "ipo", "market", "price", "half_value", "certificate", "layer", "priority",
    "operating_round", "treasury", "track", "stops", "token", "run", "revenue", "subsidy", "dividend", "train", "depot",
    "train_limit", "phase", "rust", "insolvency", "receivership", "bankruptcy", "end", "bank", "southern_railway",
    "building_closed", "nationalisation", "nationalised", "forecast",
]  # fmt: skip


class Topic(TypedDict):
    """One term or rule of the game."""

    id: TopicId
    title: str
    summary: Annotated[str, "A sentence or two that can stand alone, as beside the term."]
    details: Annotated[list[str], "The rest, a paragraph each."]


class Chapter(TypedDict):
    """A part of the rules."""

    title: str
    topics: Annotated[list[Topic], "In the order for reading."]


class Opponent(TypedDict):
    """An installed bot, in a player's words."""

    bot: Annotated[str, "Its name in a request."]
    strength: Annotated[str | None, "How hard it is to beat, in a word or two; null if that is not known."]
    description: str
    suits: Annotated[
        Literal["first_game", "usual", "challenge"] | None, "What to offer it for. One bot has each of these."
    ]
