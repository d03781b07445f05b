"""The network's own move: it likes some moves at sight, tries those, and judges the positions after them.

Everything here takes many positions at once, because the network is far quicker that way.
"""

from random import Random
from typing import TYPE_CHECKING, Final

from wight.bots.expert.candidates import Candidate
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.traits import TRAITS
from wight_engine.rules.ending import OVER
from wight_engine.rules.worth import value
from wight_engine.state import State

if TYPE_CHECKING:
    from wight.bots.expert.network import Network

EDGE: Final = 100.0  # against the prior, which is a logit
WHIM: Final = 0.5  # moves whose merits are closer than this are nearly equal
AUCTION_WHIM: Final = 3.0
REFUSED: Final = 0.05  # the edge that is taken off an offer which the seller should decline


class Choice:
    def __init__(self, state: State, candidates: list[Candidate], imagination: Imagination) -> None:
        self.state = state
        self.candidates = candidates
        self.imagination = imagination

    def after(self, candidate: Candidate) -> State:
        if candidate.after is None:
            candidate.after = self.imagination.after(self.state, candidate.command)
        return candidate.after

    def narrow(self, most: int, margin: float) -> None:
        """To those with the best priors, which must be known."""
        least = self.candidates[0].prior - margin
        self.candidates = [candidate for candidate in self.candidates[:most] if candidate.prior >= least]

    def best(self, rng: Random) -> Candidate:
        """By merit, and by lot among those that are nearly equal."""
        whim = AUCTION_WHIM if self.state.round == "auction" else WHIM
        merits = [merit(each) + whim * rng.random() for each in self.candidates]
        return self.candidates[merits.index(max(merits))]


def merit(candidate: Candidate) -> float:
    return candidate.prior + EDGE * candidate.edge


def set_priors(network: "Network", choices: list[Choice]) -> None:
    """It sorts the candidates by them, the best first."""
    choices = [choice for choice in choices if len(choice.candidates) > 1]
    if not choices:
        return
    places = []
    for index, choice in enumerate(choices):
        for candidate in choice.candidates:
            places.append(index * TRAITS + candidate.first)
            places.append(index * TRAITS + candidate.second)
    numbers = network.priors([choice.state for choice in choices], places)
    for choice in reversed(choices):
        for candidate in reversed(choice.candidates):
            candidate.prior = candidate.hint + numbers.pop() + numbers.pop()
        choice.candidates.sort(key=_prior, reverse=True)


def _prior(candidate: Candidate) -> float:
    return candidate.prior


def set_edges(network: "Network", choices: list[Choice]) -> None:
    """An offer for a rival's train is judged as accepted, and counts against a player if the rival would lose by it."""
    choices = [choice for choice in choices if len(choice.candidates) > 1]
    states = []
    for choice in choices:
        for candidate in choice.candidates:
            after = choice.after(candidate)
            states.append(after)
            if after.request:
                states.append(choice.imagination.after(after, {"type": "accept"}))
                states.append(choice.state)
    leads = leads_of(network, states)
    leads.reverse()
    for choice in choices:
        seat = choice.state.to_act().seat
        for candidate in choice.candidates:
            candidate.edge = edge(leads.pop(), seat)
            after = choice.after(candidate)
            if after.request:
                accepted, declined, seller = leads.pop(), leads.pop(), after.to_act().seat
                is_welcome = edge(accepted, seller) > edge(declined, seller)
                candidate.edge = edge(accepted, seat) if is_welcome else edge(declined, seat) - REFUSED


def leads_of(network: "Network", states: list[State]) -> list[list[float]]:
    """Those of a finished game are exact."""
    open_states = [state for state in states if state.step != OVER]
    judged = network.leads(open_states) if open_states else []
    judged.reverse()
    return [final_leads(state) if state.step == OVER else judged.pop() for state in states]


def final_leads(state: State) -> list[float]:
    scores = [value(state, player) for player in state.players]
    total = sum(scores)
    return [score * len(scores) / total - 1.0 if total else 0.0 for score in scores]


def edge(leads: list[float], seat: int) -> float:
    """The lead over the rivals, of whom the best counts most. It keeps a player trying when the game is decided."""
    total, best = 0.0, -100.0
    for rival in range(len(leads)):
        if rival != seat:
            total += leads[rival]
            best = max(best, leads[rival])
    return leads[seat] - 0.5 * (best + total / (len(leads) - 1))
