"""What to know before trusting a summary's figures."""

from collections.abc import Iterator

from wight.types import BatchSummary


def cautions(summary: BatchSummary) -> Iterator[str]:
    finished, games, openings = summary["finished"], summary["distinct_games"], summary["distinct_openings"]
    if 2 * games <= finished > 1:
        differ = "are all the same game" if games == 1 else f"are repeats of {games:,} games"
        yield f"The {finished:,} finished games {differ}. A repeat tells nothing new, so the intervals are wide."
    elif openings and 4 * openings <= games:
        differ = "all had the same opening auction" if openings == 1 else f"had only {openings:,} opening auctions"
        yield (
            f"The {finished:,} finished games {differ}. They cannot tell what is true of the game from what is true "
            f"of {'that opening' if openings == 1 else 'those openings'}, and the seats' intervals allow for that. "
            "To ask about one opening, start the games after it."
        )
    if forfeits := summary["forfeits"]:
        yield f"A crash, an illegal command or a time-out is that seat's loss. That decided {_games(forfeits)}."
    if others := summary["errors"] - forfeits:
        yield f"{_games(others)} failed by no seat's fault. Leaving such games out may bias the rest."


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"
