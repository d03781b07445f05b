"""Maps to search: small ones grown from a seed, and the densest that we could build."""

from wight_engine.board.island import ALL_EDGES
from wight_engine.board.layout import fitting
from wight_engine.board.network import network
from wight_engine.box.companies import CHARTERS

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
        track = network(board, corporation).track
        home = CHARTERS[corporation].home
        choices = [
            (hex, new)
            for hex in board.island.hexes.values()
            for new in fitting(board.layouts[hex.index], hex.open_edges)
            if board.supply[new.tile.index] and new.edges & (ALL_EDGES if hex.id == home else track.edges_of(hex))
        ]
        if not choices:
            return
        # Cities can be blocked, and upgrades make junctions and loops: these are what is hard.
        weights = [1 + 2 * (new.tile.colour != "yellow") + 6 * new.tile.cities for _, new in choices]
        state.board = board.with_tile(*rng.choices(choices, weights)[0])


def scatter_tokens(state, rng, corporation, owners):
    """Go through the cities that the corporation's track reaches, and give each free slot to an owner, or to None."""
    for city in sorted(network(state.board, corporation).stops):
        for _ in range(state.board.node(city).stop.slots):
            board, owner = state.board, rng.choice(owners)
            on_the_hex = [held for stop in board.island.hex_of[city].stops for held in board.holders.get(stop, ())]
            if owner and not board.is_full(city) and owner not in on_the_hex:
                state.board = board.with_token(owner, city)
