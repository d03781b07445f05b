"""What a report takes from a finished game: at most one value for each figure, so that its values are independent."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from wight.batches.files.rows import MEASURES, Cell, row_of
from wight.measures import BUILT_IN
from wight.types import GameLine


class Topic(NamedTuple):
    """One plot. The kind `even` is a win rate that would be one over the number of seats if nothing mattered."""

    title: str
    kind: Literal["rate", "even", "mean"]
    about: str = ""


BOTS = Topic("Win rate by bot", "rate", "A tie shares the win. A bot with several seats has the wins of them all.")
SEATS = Topic("Win rate by seat", "even", "Seat 0 opens the auction.")
FIRST_PICKS = Topic("Win rate by opening: the first pick", "even", "Of the player who chose first, by what they chose.")
ITEMS = Topic("Win rate by opening: each item", "even", "Of the player who took the item in the auction.")
FOUNDERS = Topic("Win rate by corporation founded", "even", "Of the player who first started it.")
SCORES = Topic("Mean score, in pounds", "mean")
LENGTHS = Topic("Mean length", "mean")
ENDINGS = Topic("Share of games by ending", "rate")
WINNER, COMMANDS = "The winner", "Commands"

_TITLES = {
    "auction.bid": "Bid for the choice, in pounds",
    "auction.price": "Price in the auction, in pounds",
    "auction.order": "Place in the auction's order",
    "corporations.par": "First par, in pounds",
    "corporations.turn": "Turn of founding",
    "corporations.price": "Final share price, in pounds",
    "trains.new": "Trains bought new",
    "trains.used": "Trains bought used",
    "phases": "Turn in which it began",
    "bankruptcies": "Bankruptcies a game",
}
LARGEST = 1e100  # squares of larger numbers would overflow


def figures(line: GameLine) -> Iterator[tuple[Topic, str, float | str]]:
    """The topic, the figure's name and its value. A text is one of several outcomes, whose shares are wanted."""
    scores = line["scores"]
    wins = [(score == max(scores)) / scores.count(max(scores)) for score in scores]
    yield SCORES, WINNER, max(scores)
    for bot in dict.fromkeys(line["bots"]):
        seats = [seat for seat, name in enumerate(line["bots"]) if name == bot]
        yield BOTS, bot, sum(wins[seat] for seat in seats)
        yield SCORES, bot, sum(scores[seat] for seat in seats) / len(seats)
    for seat, win in enumerate(wins):
        yield SEATS, f"Seat {seat}", win
    yield LENGTHS, COMMANDS, line["commands"]
    yield ENDINGS, "", line["reason"]
    cells = {name.removeprefix(MEASURES): cell for name, cell in row_of(line).items() if name.startswith(MEASURES)}
    for name, cell in cells.items():
        if cell is not None:
            yield from _measured(name, cell, cells, wins)


def _measured(
    name: str, cell: Cell, cells: dict[str, Cell], wins: list[float]
) -> Iterator[tuple[Topic, str, float | str]]:
    measure, _, rest = name.partition(".")
    item, _, key = rest.partition(".")
    if measure in BUILT_IN and key in ("seat", "founder") and isinstance(cell, int):
        yield ITEMS if key == "seat" else FOUNDERS, item, wins[cell]
        if cells.get(f"{measure}.{item}.order") == 1:
            yield FIRST_PICKS, item, wins[cell]
    elif isinstance(cell, str | bool):
        yield Topic(f"Share of games by {name}", "rate"), "", cell if isinstance(cell, str) else str(cell).lower()
    elif cell is not None and abs(cell) < LARGEST:
        if title := _TITLES.get(f"{measure}.{key}" if key else measure):
            yield Topic(title, "mean"), f"Phase {item}" if measure == "phases" else item, cell
        else:
            yield Topic(f"Mean of {measure}", "mean"), rest or measure, cell
