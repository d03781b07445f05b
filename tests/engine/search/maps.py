"""Maps to search: small ones grown from a seed, and the densest that we could build."""

from engine.board.island import ALL_EDGES
from engine.board.layout import fitting
from engine.board.network import network
from engine.box.companies import CHARTERS
from engine.operating.tokens import why_not_token

# Found by simulated annealing over the tile supply, for the most links between stops: 65, among 42 stops.
DENSEST = """
    A5:741:5 A7:756:3 B4:5:5 B6:776:1 C5:767:5 C7:750:3 D4:7:4 D6:752:1 D8:9:2 E3:9:1 E5:768:4 E7:8:4 E9:770:2
    E11:8:3 F2:788:0 F4:753:3 F6:768:4 F8:9:4 F10:752:5 F12:776:2 G1:747:5 G3:751:0 G5:773:0 G7:775:0 G9:762:3
    G11:769:5 G13:8:2 H2:8:0 H4:784:2 H6:626:4 H8:769:4 H10:767:2 H12:752:1 I3:758:0 I5:751:2 I7:783:5 I9:206:4
    I11:760:0 J4:205:5 J6:770:0 J8:776:1 K5:751:2 K7:9:4 L6:772:1
"""


def grow(state, rng, corporation, lays):
    """Lay tiles that fit and touch the corporation's network, whatever the phase, the cost and the reach."""
    for _ in range(lays):
        board = state.board
        track = network(board, corporation).track | ALL_EDGES << board.island.hexes[CHARTERS[corporation].home].shift
        choices = [
            (hex, new)
            for hex in board.island.hexes.values()
            for new in fitting(board.layouts[hex.id], hex.open_edges)
            if board.supply[new.tile.name] and new.edges & track >> hex.shift
        ]
        if not choices:
            return
        # Upgrades make junctions and loops, which are what is hard.
        weights = [1 if new.tile.colour == "yellow" else 3 for _, new in choices]
        state.board = board.with_tile(*rng.choices(choices, weights)[0])


def scatter_tokens(state, rng, corporation, owners):
    """Give each of the owners a token in a city of the corporation's network, where there is room."""
    for owner in owners:
        board = state.board
        free = [
            stop for stop in sorted(network(board, corporation).stops) if not why_not_token(board, corporation, stop)
        ]
        if free:
            state.board = board.with_token(owner, rng.choice(free))
