"""Two accidents of the site's code that wight does not copy, even with `site_rules`. This notices them."""

from typing import NamedTuple

from wight.files.errors import GameFileError
from wight.types import Command, Event
from wight_engine.wording import joined, say


class Accident(NamedTuple):
    """`stuck` is the player whom the site asks in vain. Without one, the site's position differs from here on."""

    text: str
    stuck: str | None = None

    def refusal(self, place: str, advice: str) -> GameFileError:
        return GameFileError("site_accident", joined([self.at(place), advice]))

    def at(self, place: str) -> str:
        # Translators: {place} is such as "Action 12", and {accident} is a whole sentence.
        return say(
            "{place} meets an accident of 18xx.games that wight does not copy. {accident}",
            code="site_accident",
            place=place,
            accident=self.text,
        )


class Accidents:
    """Follows a game from its start."""

    def __init__(self) -> None:
        self._bankrupt: set[str] = set()

    def met_by(self, command: Command, events: list[Event]) -> Accident | None:
        for event in events:
            if event["type"] == "corporation_floated":
                self._bankrupt.discard(event["corporation"])
            elif event["type"] == "corporation_bankrupted":
                if (corporation := event["corporation"]) in self._bankrupt:
                    return Accident(
                        say(
                            "{corporation} goes bankrupt a second time before it has floated again, "
                            "and the site ignores that bankruptcy.",
                            corporation=corporation,
                        )
                    )
                self._bankrupt.add(corporation)
        return _asked_in_vain(events) if command["type"] == "sell_shares" else None


def _asked_in_vain(events: list[Event]) -> Accident | None:
    """A sale that bankrupts a corporation restarts the stock round. The site skips nobody at that start."""
    bankrupt = None
    for event in events:
        if event["type"] == "round_started" and event["kind"] == "operating":
            break
        if event["type"] == "corporation_bankrupted":
            bankrupt = event["corporation"]
        elif event["type"] == "passed" and bankrupt:
            player = event["player"]
            text = say(
                "After {bankrupt} goes bankrupt, the site asks {player}, who cannot act, and wight passes for them.",
                bankrupt=bankrupt,
                player=player,
            )
            return Accident(text, stuck=player)
    return None
