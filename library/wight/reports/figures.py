"""What a report takes from a game: at most one value for each figure."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from wight.batches.files.columns import MEASURES, type_of
from wight.batches.files.rows import LARGEST
from wight.batches.outcomes import winners
from wight.measures.flat import Cell
from wight.types import GameLine


class Topic(NamedTuple):
    """One plot. See `ReportTopic`."""

    name: str
    title: str
    kind: Literal["rate", "even", "mean"]
    about: str = ""


BOTS = Topic("bots", "Win rate by bot", "rate", "A tie shares the win. A bot with several seats has all their wins.")
FAILURES = Topic("failures", "Share of games that failed", "rate")
SEATS = Topic("seats", "Win rate by seat", "even", "Seat 0 opens the auction.")
FIRST_PICKS = Topic(
    "first_picks", "Win rate by opening: the first pick", "even", "Of the player who chose first, by what they chose."
)
ITEMS = Topic("items", "Win rate by opening: each item", "even", "Of the player who took the item in the auction.")
FOUNDERS = Topic("founders", "Win rate by corporation founded", "even", "Of the player who first started it.")
SCORES = Topic("scores", "Mean score, in pounds", "mean")
LENGTHS = Topic("lengths", "Mean length", "mean")
ENDINGS = Topic("endings", "Share of games by ending", "rate")
ORDERS = Topic("measures.auction.order", "Place in the auction's order", "mean")
OPENINGS = (FIRST_PICKS, ITEMS, FOUNDERS)
USUAL = (BOTS, FAILURES, SEATS, *OPENINGS, SCORES, LENGTHS, ENDINGS)
WINNER, COMMANDS = "The winner", "Commands"

TITLES = {
    "measures.auction.bid": "Bid for the choice, in pounds",
    "measures.auction.price": "Price in the auction, in pounds",
    ORDERS.name: ORDERS.title,
    "measures.corporations.par": "First par, in pounds",
    "measures.corporations.turn": "Turn of founding",
    "measures.corporations.price": "Final share price, in pounds",
    "measures.trains.new": "Trains bought new",
    "measures.trains.used": "Trains bought used",
    "measures.phases": "Turn in which it began",
    "measures.bankruptcies": "Bankruptcies a game",
}

# The topic, the figure's name and its value. A text is one of several outcomes, whose shares are wanted.
Value = tuple[Topic, str, float | str]


def wins_of(line: GameLine) -> list[float]:
    """By seat. Empty if the game counts for nobody."""
    seats = winners(line)
    return [(seat in seats) / len(seats) for seat in range(len(line["bots"]))] if seats else []


def played(line: GameLine) -> Iterator[Value]:
    wins, bots = wins_of(line), line["bots"]
    for bot in dict.fromkeys(bots):
        seats = [seat for seat, name in enumerate(bots) if name == bot]
        yield FAILURES, f"Forfeited by {bot}", line.get("forfeit") in seats
        if wins and len(seats) < len(bots):  # against itself, it always wins
            yield BOTS, bot, min(1.0, sum(wins[seat] for seat in seats))
        if "scores" in line:
            yield SCORES, bot, sum(line["scores"][seat] for seat in seats) / len(seats)
    yield FAILURES, "By no seat's fault", not wins
    for seat, win in enumerate(wins):
        yield SEATS, f"Seat {seat}", win
    if "scores" in line:
        yield SCORES, WINNER, max(line["scores"])
        if "commands" in line:
            yield LENGTHS, COMMANDS, line["commands"]
        if "reason" in line:
            yield ENDINGS, "", line["reason"]


def measured(measures: Mapping[str, Cell]) -> Iterator[Value]:
    """In the topics of `OPENINGS`, the value is the seat whose win counts."""
    for name, cell in measures.items():
        measure, _, rest = name.partition(".")
        item, _, key = rest.partition(".")
        if isinstance(cell, str | bool):
            text = cell if isinstance(cell, str) else str(cell).lower()
            yield Topic(f"shares.{name}", f"Share of games by {name}", "rate"), "", text
        elif cell is None or not abs(cell) < LARGEST:
            continue
        elif key in ("seat", "founder") and type_of(MEASURES + name):
            yield ITEMS if key == "seat" else FOUNDERS, item, cell
            if measures.get(f"{measure}.{item}.order") == 1:
                yield FIRST_PICKS, item, cell
        elif title := TITLES.get(topic := MEASURES + (f"{measure}.{key}" if key else measure)):
            yield Topic(topic, title, "mean"), f"Phase {item}" if measure == "phases" else item, cell
        else:
            yield Topic(MEASURES + measure, f"Mean of {measure}", "mean"), rest or measure, cell
