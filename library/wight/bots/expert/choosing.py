"""The network's own move: it likes some moves at sight, tries those, and judges the positions after them."""

from random import Random
from typing import TYPE_CHECKING, Final

from wight.bots.expert.candidates import Candidate
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.judged import Judged

if TYPE_CHECKING:
    from wight.bots.expert.network import Network

EDGE: Final = 100.0  # against the prior, which is a logit
WHIM: Final = 0.5  # moves whose merits are closer than this are nearly equal
AUCTION_WHIM: Final = 3.0
REFUSED: Final = 0.05  # the edge that is taken off an offer which the seller should decline


class Choice:
    """The candidates get their priors, and are sorted by them, the best first."""

    def __init__(self, position: Judged, candidates: list[Candidate], imagination: Imagination) -> None:
        self.position = position
        self.state = position.state
        self.candidates = candidates
        self.imagination = imagination
        prior_of = position.priors.item
        for candidate in candidates:
            candidate.prior = candidate.hint + prior_of(candidate.first) + prior_of(candidate.second)
        candidates.sort(key=_prior, reverse=True)

    def narrow(self, most: int, margin: float) -> None:
        least = self.candidates[0].prior - margin
        self.candidates = [candidate for candidate in self.candidates[:most] if candidate.prior >= least]

    def best(self, rng: Random) -> Candidate:
        """By merit, and by lot among those that are nearly equal."""
        whim = AUCTION_WHIM if self.state.round == "auction" else WHIM
        merits = [merit(each) + whim * rng.random() for each in self.candidates]
        return self.candidates[merits.index(max(merits))]


def merit(candidate: Candidate) -> float:
    return candidate.prior + EDGE * candidate.edge + candidate.promise


def _prior(candidate: Candidate) -> float:
    return candidate.prior


def try_out(network: "Network", choices: list[Choice]) -> None:
    """Each candidate gets the position after it, and its edge. The network is far quicker with many at once.

    An offer for a rival's train is judged as accepted, and counts against a player if the rival would lose by it.
    """
    states = []
    for choice in choices:
        for candidate in choice.candidates:
            after = choice.imagination.after(choice.state, candidate.command)
            states.append(after)
            if after.request:
                states.append(choice.imagination.after(after, {"type": "accept"}))
    judged = network.judge(states)
    judged.reverse()
    for choice in choices:
        seat, declined = choice.state.to_act().seat, choice.position
        for candidate in choice.candidates:
            position = candidate.after = judged.pop()
            candidate.edge = position.edge(seat)
            if position.state.request:
                accepted, seller = judged.pop(), position.state.to_act().seat
                is_welcome = accepted.edge(seller) > declined.edge(seller)
                candidate.edge = accepted.edge(seat) if is_welcome else declined.edge(seat) - REFUSED
