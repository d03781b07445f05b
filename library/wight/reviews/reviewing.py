"""The chances through a game, and what the players' decisions cost them.

The curve is known at once. Then the network looks at every decision, and playouts test those that look costly.
"""

from collections.abc import Callable, Sequence

from wight.bots.expert.prospects import prospects_of
from wight.files.game_file import GameFile
from wight.languages import ENGLISH, in_language, spoken
from wight.reviews.decisions import decisions_of, losses_of
from wight.reviews.rollouts import Budget
from wight.reviews.rounds import round_name
from wight.reviews.turning_points import turning_points
from wight.reviews.wording import NOTE
from wight.types import Curve, Review, RoundStart
from wight_engine.queries import state_of
from wight_engine.rules.ending import with_resignations
from wight_engine.whole import whole_number

BUDGET = 60_000  # moves of playouts
JUDGED_AT_ONCE = 64  # positions
CURVE_DONE, DECISIONS_DONE = 0.02, 0.08  # of the time, roughly


def review(
    file: GameFile,
    on_progress: Callable[[float], object] | None = None,
    *,
    versions: Sequence[int] | None = None,
    on_curve: Callable[[Curve], object] | None = None,
    budget: int = BUDGET,
    language: str = ENGLISH,
) -> Review:
    """Everyone's estimated chances in each position of a game, its turning points, and each player's losses.

    `on_progress` is told the share of the work that is done, from 0 to 1. `on_curve` is given the chances as soon as
    they are known, long before the rest. `versions` numbers the positions, for a game whose log also has moves that
    were undone. `budget` is the most moves that the playouts may make: with more they can prove smaller mistakes.
    Raises `InvalidSetup` or `IllegalCommand`, as `file.play` does.
    """
    language = spoken(language)
    told = on_curve and (lambda curve: on_curve(in_language(curve, language)))
    return in_language(translatable_review(file, on_progress, versions, told, budget), language)


def translatable_review(
    file: GameFile,
    on_progress: Callable[[float], object] | None,
    versions: Sequence[int] | None,
    on_curve: Callable[[Curve], object] | None,
    budget: int = BUDGET,
) -> Review:
    moves, report = whole_number(budget), on_progress or (lambda done: None)
    if moves is None or moves < 0:
        raise ValueError(f"budget must be a whole number, 0 or more, not {budget!r}.")

    def between(start: float, end: float) -> Callable[[float], object]:
        return lambda done: report(start + (end - start) * done)

    curve = _curve(file, versions)
    if on_curve:
        on_curve(curve)
    report(CURVE_DONE)
    decisions = decisions_of(file, curve, between(CURVE_DONE, DECISIONS_DONE))
    points = turning_points(decisions, curve, Budget(moves, between(DECISIONS_DONE, 0.99)))
    report(1.0)
    return {**curve, "turning_points": points, "losses": losses_of(curve["players"], decisions, points)}


def _curve(file: GameFile, versions: Sequence[int] | None) -> Curve:
    count = len(file.commands) + 1
    numbers = list(range(count) if versions is None else versions)
    if len(numbers) != count:
        raise ValueError(f"versions must have a number for each of the {count} positions, not {len(numbers)}.")
    game, states = file.start(), []
    chances: list[dict[str, float]] = []
    rounds: list[RoundStart] = []
    for position in range(count):
        if position:
            game.play(file.commands[position - 1])
        if not rounds or round_name(game.round) != rounds[-1]["name"]:
            rounds.append({"name": round_name(game.round), "position": position})
        states.append(state_of(game).copy())
        if len(states) == JUDGED_AT_ONCE or position == count - 1:
            chances += [dict(zip(game.players, each.chances, strict=True)) for each in prospects_of(states)]
            states = []
    if file.ended_early or game.is_over:
        winners = with_resignations(game.standings(), file.resigned)["winners"]
        chances[-1] = {name: (name in winners) / len(winners) for name in game.players}
    return {"players": list(game.players), "chances": chances, "versions": numbers, "rounds": rounds, "note": NOTE}
