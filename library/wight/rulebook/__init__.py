"""The rules in a player's words. Each figure is the engine's, and each sentence holds under the rules given."""

from collections.abc import Iterable

from wight.rulebook import ending, operating, overview, shares, trains
from wight.types import Chapter, HouseRulesLike
from wight_engine.options import choose_rules
from wight_engine.wording import say


def rulebook(options: Iterable[str] = (), house_rules: HouseRulesLike | None = None) -> list[Chapter]:
    """Raises `InvalidSetup` for rules that a game would refuse."""
    rules = choose_rules(options, house_rules=house_rules)
    chapters = (
        (say("The game in brief"), overview.in_brief),
        (say("Privates and the auction"), overview.opening),
        (say("Shares"), shares.topics),
        (say("Running a railway"), operating.topics),
        (say("Trains"), trains.topics),
        (say("Corporations in trouble"), ending.trouble),
        (say("The end"), ending.the_end),
    )
    return [{"title": title, "topics": list(topics(rules))} for title, topics in chapters]
