"""A bot that searches a tree as AlphaZero does, with `greedy` for its policy and `wight.chances` for its value.

    wight simulate --games 10 --bots examples/tree_search.py:TreeSearch:simulations=50,greedy

It needs the extra `rl`. To search with a network of your own, give `evaluate` its answers for `choice.observation()`.
"""

from dataclasses import dataclass, field
from math import sqrt
from random import Random

import wight
from wight.env import Choice, actions_for
from wight.types import CommandLike

EXPLORATION = 0.5
TRUST = 0.6  # the part of the prior that goes to what `greedy` would do

Values = dict[str, float]  # each player's chance to win


@dataclass
class Edge:
    prior: float
    visits: int = 0
    total: float = 0.0  # of the values found below it, for the player who takes it
    child: "Node | None" = None


@dataclass
class Node:
    choice: Choice
    values: Values
    edges: dict[int, Edge] = field(default_factory=dict)

    def most_promising(self) -> int:
        """By the PUCT formula. An action that has not been tried counts as good as the position."""
        untried = self.values[self.choice.game.player or ""]
        weight = EXPLORATION * sqrt(1 + sum(edge.visits for edge in self.edges.values()))

        def promise(action: int) -> float:
            edge = self.edges[action]
            return (edge.total / edge.visits if edge.visits else untried) + weight * edge.prior / (1 + edge.visits)

        return max(self.edges, key=promise)

    def most_visited(self) -> int:
        return max(self.edges, key=lambda action: (self.edges[action].visits, self.edges[action].total))


def evaluate(game: wight.Game, rng: Random) -> tuple[Values, list[int]]:
    """The chances, and the actions that are likely to be best."""
    if game.result:
        winners = game.result["winners"]
        return {player: (player in winners) / len(winners) for player in game.players}, []
    return wight.chances(game), actions_for(game, wight.GreedyBot().decide(game, rng))


class Tree:
    """Choices with the same key share a node, so what is learnt on one way to a position serves all ways."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.nodes: dict[int, Node] = {}
        self.evaluations: dict[int, tuple[Values, list[int]]] = {}  # the stages of a command share their position's

    def node(self, choice: Choice) -> Node:
        if (key := choice.key()) not in self.nodes:
            if (position := choice.game.key()) not in self.evaluations:
                self.evaluations[position] = evaluate(choice.game, self.rng)
            values, likely = self.evaluations[position]
            actions = choice.mask().nonzero()[0].tolist()
            favoured = [action for action in actions if action in likely] or actions
            priors = {each: (1 - TRUST) / len(actions) + TRUST * (each in favoured) / len(favoured) for each in actions}
            self.nodes[key] = Node(choice, values, {action: Edge(prior) for action, prior in priors.items()})
        return self.nodes[key]

    def simulate(self, node: Node) -> None:
        """Walks down until it has evaluated a new position or the game is over, and credits the way there."""
        path, known = [], len(self.evaluations)
        while node.edges and len(self.evaluations) == known:
            action = node.most_promising()
            edge = node.edges[action]
            edge.visits += 1
            path.append((edge, node.choice.game.player or ""))
            node = edge.child = edge.child or self.node(node.choice.after(action))
        for edge, player in path:
            edge.total += node.values[player]


class TreeSearch(wight.Bot):
    """Searches a tree of the environments' actions."""

    def __init__(self, simulations: int = 50) -> None:
        self.simulations = simulations

    def decide(self, game: wight.Game, rng: Random) -> CommandLike:
        tree, choice = Tree(rng), Choice(game)
        while True:
            if choice.mask().sum() == 1:
                action = int(choice.mask().argmax())
            else:
                root = tree.node(choice.copy())
                # A later stage of the command keeps the visits that it has had.
                for _ in range(self.simulations - sum(edge.visits for edge in root.edges.values())):
                    tree.simulate(root)
                action = root.most_visited()
            if command := choice.take(action):
                return command
