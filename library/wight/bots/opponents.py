"""The bots as a player chooses between them."""

from collections.abc import Mapping

from wight.types import Opponent
from wight_engine.wording import say

_BY_STRENGTH: tuple[Opponent, ...] = (
    {
        "bot": "random",
        "title": say("Careless"),
        "description": say("Leaves its moves to chance. You should beat it."),
        "suits": None,
    },
    {
        "bot": "gentle",
        "title": say("Gentle"),
        "description": say("For a first game. It never bids against you, and leaves your corporations to you."),
        "suits": "first_game",
    },
    {
        "bot": "greedy",
        "title": say("Steady"),
        "description": say("Plays like a careful beginner. A fair match once you know the rules."),
        "suits": "usual",
    },
    {
        "bot": "planner",
        "title": say("Strong"),
        "description": say("Thinks a few rounds ahead. Try it when you beat the steady one."),
        "suits": None,
    },
    {
        "bot": "expert",
        "title": say("Expert"),
        "description": say("The strongest here, and the slowest to move. Expect to lose at first."),
        "suits": "challenge",
    },
)


def opponents(installed: Mapping[str, str]) -> list[Opponent]:
    """The built-in bots, the weakest first, and then the others of `installed`, whose strength is not known."""
    known = {each["bot"] for each in _BY_STRENGTH}
    others: list[Opponent] = [
        {"bot": bot, "title": bot, "description": line, "suits": None}
        for bot, line in installed.items()
        if bot not in known
    ]
    return [*_BY_STRENGTH, *others]
