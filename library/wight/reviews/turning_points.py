"""From the decisions that look costly to those that playouts show to be so."""

from contextlib import suppress
from functools import cached_property
from math import fsum

from wight.bots.bot import player_of
from wight.bots.expert import best_moves
from wight.reviews.advice import MOVES, position_after
from wight.reviews.decisions import Decision
from wight.reviews.reasons import advantages
from wight.reviews.rollouts import FEWEST_PAIRS, TOLD_APART, Budget, OutOfMoves, Rollout
from wight.reviews.rounds import round_name
from wight.reviews.wording import as_sentence, label, rated, reason_facts, sentence
from wight.types import Command, Curve, TurningPoint
from wight_engine import canonical_command

SUSPECTS = 16
TURNING_POINTS = 5
LEAST_LOSS = 0.03  # the network underrates mistakes that it never makes, so even this much is worth some playouts
FIRST_LOOK = 4  # the pairs of playouts that the network's own estimate is worth
MOST_PAIRS = 96


class Suspect:
    def __init__(self, decision: Decision) -> None:
        self.decision, self.game = decision, decision.game
        self.played = canonical_command(decision.played)
        self.player = player_of(self.game)
        self.seat = self.game.players.index(self.player)
        self.is_open = True
        self.promise = decision.loss  # the loss that is expected of it

    @cached_property
    def better(self) -> Command:
        """What advice would have put first."""
        return best_moves(self.game, MOVES)[0].command

    @cached_property
    def rollout(self) -> Rollout:
        played, better = (position_after(self.game, move) for move in (self.played, self.better))
        return Rollout(played, better, self.seat, f"review {self.game.key()}")

    def examine(self, budget: Budget) -> None:
        """Some more playouts. It is closed when they tell the moves apart, or look as if they never will."""
        # Two runs for the same money differ in nothing that a player could learn from.
        if label(self.game, self.better) == label(self.game, self.played):
            self.is_open = False
            return
        rollout = self.rollout
        rollout.extend(budget)
        differences = rollout.differences
        pairs, best_case = len(differences), rollout.best_case
        self.promise = (fsum(differences) + FIRST_LOOK * self.decision.loss) / (pairs + FIRST_LOOK)
        needed = TOLD_APART * rollout.error
        is_hopeless = pairs >= FEWEST_PAIRS and needed * needed * pairs > best_case * best_case * MOST_PAIRS
        self.is_open = not (rollout.is_told_apart or is_hopeless or pairs >= MOST_PAIRS)


def turning_points(decisions: list[Decision], curve: Curve, budget: Budget) -> list[TurningPoint]:
    """In the order of play. The next playouts always go to the suspect that promises the greatest loss."""
    suspects = _suspects(decisions) if budget.moves else []
    points: list[TurningPoint] = []
    with suppress(OutOfMoves):
        while len(points) < TURNING_POINTS and (left := [each for each in suspects if each.is_open]):
            suspect = max(left, key=lambda each: each.promise)
            suspect.examine(budget)
            if suspect.rollout.is_told_apart:
                points.append(_turning_point(suspect, curve))
    return sorted(points, key=lambda point: point["position"])


def _suspects(decisions: list[Decision]) -> list[Suspect]:
    """A move that a player overlooked turn after turn of one round counts once."""
    distinct: dict[tuple[str, ...], Decision] = {}
    for each in sorted(decisions, key=lambda decision: -decision.loss):
        if each.loss >= LEAST_LOSS:
            # A pass is no one move, and each failure to pass is a mistake of its own.
            move = each.played if each.liked["type"] == "pass" else each.liked
            overlooked = (player_of(each.game), round_name(each.game.round), str(each.game.corporation), str(move))
            distinct.setdefault(overlooked, each)
    return [Suspect(decision) for decision in list(distinct.values())[:SUSPECTS]]


def _turning_point(suspect: Suspect, curve: Curve) -> TurningPoint:
    game, rollout, position = suspect.game, suspect.rollout, suspect.decision.position
    move, better = (
        rated(game, command, dict(zip(game.players, chances, strict=True)))
        for command, chances in zip((suspect.played, suspect.better), rollout.chances(), strict=True)
    )
    reason = as_sentence(advantages(game, suspect.better, suspect.played))
    point: TurningPoint = {
        "position": position,
        "version": curve["versions"][position],
        "round": round_name(game.round),
        "player": suspect.player,
        "move": move,
        "better": better,
        "difference": rollout.gain,
        "error": rollout.error,
        "reason": reason,
        "reason_facts": reason_facts(reason),
        "corporation": game.corporation,
        "playouts": len(rollout.played),
        "text": "",
    }
    return {**point, "text": sentence(point)}
