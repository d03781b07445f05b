"""The futures of a position, grown by PUCT: along the moves that the network likes, and those that turn out well."""

from math import sqrt
from typing import TYPE_CHECKING, Final

from wight.bots.expert.candidates import Candidate, candidates
from wight.bots.expert.choosing import Choice
from wight.bots.expert.earnings import RUN_STEPS
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.judged import Judged
from wight.bots.expert.softmax import softmax
from wight_engine.rules.ending import OVER

if TYPE_CHECKING:
    from wight.bots.expert.network import Network

LAYS: Final = 3
BRANCHES: Final = 4
MARGIN: Final = 5.0  # by which a prior may trail, if its move is to be a branch
SHARPNESS: Final = 0.5  # of the priors: a tree that followed them closely would count on rivals to play just so
CURIOSITY: Final = 0.05  # against an edge
UNTRIED: Final = 0.003  # the edge by which a branch is taken to trail, until it is tried


class Branch:
    def __init__(self, move: Candidate, liking: float) -> None:
        self.command = move.command
        self.liking = liking
        self.node: Node | None = None


class Node:
    """`edges` has, by seat, the sum of the edges in the `size` positions from here on."""

    def __init__(self, position: Judged) -> None:
        self.position = position
        self.own = [position.edge(seat) for seat in range(len(position.leads))]
        self.edges = self.own.copy()
        self.size = 1
        self._branches: list[Branch] = []

    def mean(self, seat: int) -> float:
        return self.edges[seat] / self.size

    def add(self, leaf: "Node") -> None:
        self.size += 1
        for seat in range(len(self.edges)):
            self.edges[seat] += leaf.own[seat]

    def next_branch(self, imagination: Imagination) -> Branch:
        """The one that the player to act should look at next."""
        state = self.position.state
        if not self._branches:
            choice = Choice(self.position, candidates(state, imagination, LAYS, RUN_STEPS), imagination)
            choice.narrow(BRANCHES, MARGIN)
            likings = softmax([move.prior for move in choice.candidates], SHARPNESS)
            self._branches = [Branch(move, liking) for move, liking in zip(choice.candidates, likings, strict=True)]
        seat, curiosity = state.to_act().seat, CURIOSITY * sqrt(self.size)
        best, most = self._branches[0], -100.0
        for branch in self._branches:
            node, bonus = branch.node, curiosity * branch.liking
            hope = node.mean(seat) + bonus / (1 + node.size) if node else self.mean(seat) - UNTRIED + bonus
            if hope > most:
                best, most = branch, hope
        return best


def grow(network: "Network", roots: list[Node], imagination: Imagination) -> None:
    """Each tree by one position. The end of a game counts again each time that it is reached."""
    ways = [_way_down(root, imagination) for root in roots]
    judged = network.judge([imagination.after(way[-1].position.state, new.command) for way, new in ways if new])
    judged.reverse()
    for way, new in ways:
        leaf = way[-1]
        if new:
            leaf = new.node = Node(judged.pop())
        for node in way:
            node.add(leaf)


def _way_down(root: Node, imagination: Imagination) -> tuple[list[Node], Branch | None]:
    """To a branch that is yet to be tried, or to the end of the game."""
    way = [root]
    while way[-1].position.state.step != OVER:
        branch = way[-1].next_branch(imagination)
        if branch.node is None:
            return way, branch
        way.append(branch.node)
    return way, None
