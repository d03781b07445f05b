"""Who won a game of a batch, and which games repeat each other."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from wight.measures.flat import Cell, flat_measures
from wight.types import GameLine


class Identity(NamedTuple):
    """Numbers that are equal for games with the same opening auction, and for the same game, within one process."""

    opening: int
    game: int

    @property
    def by_game(self) -> "Identity":
        """For a figure about a bot. Its openings are part of how it plays, so only whole games repeat."""
        return Identity(self.game, self.game)


def winners(line: GameLine) -> list[int]:
    """The seats that share the win. After a forfeit those are all the others, and after another failure, none."""
    if "error" not in line:
        best = max(line["scores"])
        return [seat for seat, score in enumerate(line["scores"]) if score == best]
    return [seat for seat in range(len(line["bots"])) if seat != line["forfeit"]] if "forfeit" in line else []


def with_winner(line: GameLine) -> GameLine:
    seats = winners(line)
    seat = seats[0] if len(seats) == 1 else None
    return line | {"winner": seat, "winning_bot": None if seat is None else line["bots"][seat]}


def identity(line: GameLine) -> Identity:
    """An older line has no keys, so its figures stand in for them."""
    # Games that fail in the auction are alike only because they are so short.
    if "error" in line and not line.keys() >= {"opening_key", "final_key"}:
        return Identity(alone := hash((line.get("seed"), line["index"])), alone)
    if "final_key" in line:
        opening: object = line.get("opening_key")
        game: object = line["final_key"]
    else:
        measures = flat_measures(line)
        opening, game = _filled(measures, "auction."), _filled(measures, "")
    number = hash((game, *line.get("scores", ()), line.get("commands"), line.get("forfeit")))
    return Identity(hash(opening) if opening else number, number)


def distinct_openings(games: Collection[Identity]) -> int | None:
    """None if a game does not say what its opening was, or began after it."""
    return len({each.opening for each in games}) if games and all(each.opening != each.game for each in games) else None


def _filled(measures: Mapping[str, Cell], prefix: str) -> frozenset[tuple[str, Cell]]:
    return frozenset((name, cell) for name, cell in measures.items() if cell is not None and name.startswith(prefix))
