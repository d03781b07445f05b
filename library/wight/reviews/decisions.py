"""A first look at every decision of a game: the network's chance after its own move, less that after the player's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import fsum
from random import Random
from typing import NamedTuple, get_args

from wight.bots.bot import player_of
from wight.bots.expert.judged import Judged
from wight.bots.expert.playouts import play_on
from wight.bots.expert.prospects import prospects_in
from wight.bots.expert.search import considered
from wight.bots.expert.weights import shipped
from wight.files.game_file import GameFile
from wight.reviews.advice import position_after
from wight.types import Command, CommandLike, Curve, DecisionKind, Loss, Step, TurningPoint
from wight_engine import Game
from wight_engine.queries import state_of

MOST_DECISIONS = 1_500  # twice those of a long game. Of more, those are looked at after which the chance fell most.
BORNE_OUT = 0.5  # the part of the network's loss that playouts find, as `benchmarks.reviews` measures it
KINDS: dict[Step | None, DecisionKind] = {
    "bid": "auction",
    "choose": "auction",
    "trade": "shares",
    "home_tile": "track",
    "track": "track",
    "token": "tokens",
    "run": "runs",
    "dividend": "dividends",
    "discard": "trains",
    "trains": "trains",
    "consent": "trains",
}


class Decision(NamedTuple):
    """`liked` is the network's move. The `loss` is 0 if that came to the same, and negative if it looks worse."""

    position: int
    game: Game
    played: Command
    liked: CommandLike
    loss: float


def decisions_of(file: GameFile, curve: Curve, on_progress: Callable[[float], object]) -> list[Decision]:
    """Those with more than one move to choose from, in the order of play."""
    chances = curve["chances"]
    falls = {at: chances[at][player_of(game)] - chances[at + 1][player_of(game)] for at, game in _choices(file)}
    chosen = set(sorted(falls, key=lambda at: -falls[at])[:MOST_DECISIONS])
    found: list[Decision] = []
    for position, game in _choices(file):
        if position in chosen:
            found.append(_looked_at(position, game.copy(), file.commands[position]))
            on_progress(len(found) / len(chosen))
    return found


def _choices(file: GameFile) -> Iterator[tuple[int, Game]]:
    """It is one game, played on."""
    game = file.start()
    for position, command in enumerate(file.commands):
        if game.step == "run" or len(game.legal()) > 1:
            yield position, game
        game.play(command)


def _looked_at(position: int, game: Game, played: Command) -> Decision:
    state, network = state_of(game), shipped()
    liked, seat = considered(network, state, 0).candidates[0], state.to_act().seat
    could, had = (_chance(each, seat) for each in (liked.after, *network.judge([position_after(game, played)])))
    return Decision(position, game, played, liked.command, could - had)


def _chance(position: Judged, seat: int) -> float:
    """An offer for a train is worth what comes of it."""
    if position.state.request:
        (position,) = play_on(shipped(), [position], [Random(0)], 1)
    return prospects_in(position).chances[seat]


def losses_of(
    players: Iterable[str], decisions: list[Decision], points: list[TurningPoint]
) -> dict[str, dict[DecisionKind, Loss]]:
    """A turning point counts as its playouts found it. Moves that look better than the network's offset the others."""
    proved = {point["position"]: point["difference"] for point in points}
    made: dict[tuple[str, DecisionKind], list[Decision]] = defaultdict(list)
    for decision in decisions:
        made[player_of(decision.game), KINDS[decision.game.step]].append(decision)

    def added_up(some: list[Decision]) -> Loss:
        small = fsum(each.loss for each in some if each.position not in proved)
        loss = max(0.0, BORNE_OUT * small) + fsum(proved.get(each.position, 0) for each in some)
        return {"decisions": len(some), "differed": sum(each.loss != 0 for each in some), "loss": loss}

    return {player: {kind: added_up(made[player, kind]) for kind in get_args(DecisionKind)} for player in players}
