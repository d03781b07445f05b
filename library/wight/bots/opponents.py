"""The bots as a player chooses between them."""

from collections.abc import Mapping

from wight.types import Opponent
from wight_engine.wording import say

_BY_STRENGTH: tuple[Opponent, ...] = (
    {
        "bot": "random",
        "strength": say("Very easy"),
        "description": say("Leaves its moves to chance. You should beat it."),
        "suits": None,
    },
    {
        "bot": "gentle",
        "strength": say("Easy"),
        "description": say("For a first game. It never bids against you, and leaves your corporations to you."),
        "suits": "first_game",
    },
    {
        "bot": "greedy",
        "strength": say("Medium"),
        "description": say("Plays like a careful beginner. A fair match once you know the rules."),
        "suits": "usual",
    },
    {
        "bot": "planner",
        "strength": say("Hard"),
        "description": say("Thinks a few rounds ahead. Try it when the medium one is too easy."),
        "suits": None,
    },
    {
        "bot": "expert",
        "strength": say("Hardest"),
        "description": say("The strongest here, and the slowest to move. Expect to lose at first."),
        "suits": "challenge",
    },
)


def opponents(installed: Mapping[str, str]) -> list[Opponent]:
    """The built-in bots, the weakest first, and then the others of `installed`, whose strength is not known."""
    known = {each["bot"] for each in _BY_STRENGTH}
    others: list[Opponent] = [
        {"bot": bot, "strength": None, "description": line, "suits": None}
        for bot, line in installed.items()
        if bot not in known
    ]
    return [*_BY_STRENGTH, *others]
