"""How the players stand in a position: the one judgement behind the chances, the advice and the review."""

from typing import Final

from wight.bots.expert.judged import Judged, final_leads
from wight.bots.expert.softmax import parts, softmax
from wight.bots.expert.weights import shipped
from wight_engine.rules.ending import OVER
from wight_engine.rules.worth import value
from wight_engine.state import State

LEAST_SHARE: Final = 0.01  # of the mean score, however far behind a player is
# The learned sharpness treats every change of a lead as news, though some is noise. A little less wanders less.
SOFTENING: Final = 0.9


class Prospects:
    """By seat: the chance to win, and the expected share of the final wealth."""

    def __init__(self, chances: list[float], shares: list[float]) -> None:
        self.chances = chances
        self.shares = shares


def prospects_of(states: list[State]) -> list[Prospects]:
    """Many positions at once take a third of the time for each."""
    return [prospects_in(position) for position in shipped().judge(states)]


def prospects_in(position: Judged) -> Prospects:
    """Those of a finished game are certain."""
    return _final(position.state) if position.state.step == OVER else _estimated(position.leads, position.sharpness)


def wins_in(state: State) -> list[float]:
    """By seat, if the game ended now. Equal scores share the win."""
    leads = final_leads(state)
    return parts([float(lead == max(leads)) for lead in leads])


def _final(state: State) -> Prospects:
    scores = [float(value(state, player)) for player in state.players]
    return Prospects(wins_in(state), parts(scores if any(scores) else [1.0] * len(scores)))


def _estimated(leads: list[float], sharpness: float) -> Prospects:
    shares = parts([max(LEAST_SHARE, 1.0 + lead) for lead in leads])
    return Prospects(softmax(leads, SOFTENING * sharpness), shares)
