"""The tiles and tokens on the map."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

from wight_engine.board.island import STOP_NUMBER, STOPS, Hex, Island, island
from wight_engine.board.layout import STOP, Layout
from wight_engine.board.links import DEAD_END, Link, follow, links_from, onward


class Node:
    """A stop where it lies, with every way out of it. A board gets a new one when either changes."""

    def __init__(self, hex: Hex, layout: Layout, index: int, links: list[Link]) -> None:
        self.hex = hex
        self.layout = layout
        self.index = index  # among the stops of that layout
        self.name = hex.stops[index]
        self.number = hex.numbers[index]
        self.bit = 1 << self.number
        self.stop = layout.tile.stops[index]
        self.is_town = self.stop.kind == "town"
        self.is_halt = self.stop.kind == "halt"
        self.slots = self.stop.slots
        self.hex_bit = hex.bit
        self.links = links
        self.code: bytes | None = None  # for the search kernel, once it has needed it


class Board:
    """Never changed once made: a lay or a token gives a new board.

    So copies of a game share their board, and with it its cache of networks and best runs.
    """

    def __init__(
        self,
        island: Island,
        layouts: list[Layout],
        supply: list[int],
        nodes: list[Node | None],
        holders: dict[str, tuple[str, ...]],
        tokens: dict[str, tuple[str, ...]],
        cities: dict[str, int],
        full: int,
    ) -> None:
        self.island = island
        self.layouts = layouts  # printed or laid, by the hex's index
        self.supply = supply  # by the tile's index
        self.nodes = nodes  # by the stop's number
        self.holders = holders  # the corporations with a token in each city that has any
        self.tokens = tokens  # the cities of each corporation that has placed any
        self.cities = cities  # the same, as sets
        self.full = full  # the set of cities with a token in every slot
        self.known: dict[Hashable, Any] = {}  # networks and best runs

    def laid(self) -> dict[str, Layout]:
        return {hex.id: layout for hex in self.island.in_order if (layout := self.layouts[hex.index]).tile.count}

    def layout_on(self, hex: str) -> Layout:
        return self.layouts[self.island.hexes[hex].index]

    def find(self, name: str) -> Node | None:
        """None if the map has no such stop."""
        number = STOP_NUMBER.get(name)
        return None if number is None else self.nodes[number]

    def node(self, stop: str) -> Node:
        return self.numbered(STOP_NUMBER[stop])

    def numbered(self, number: int) -> Node:
        node = self.nodes[number]
        assert node is not None
        return node

    def is_full(self, stop: str) -> bool:
        return self.full >> STOP_NUMBER[stop] & 1 == 1

    def tokens_of(self, corporation: str) -> tuple[str, ...]:
        return self.tokens.get(corporation, ())

    def cities_of(self, corporation: str) -> int:
        """The set of those with its tokens."""
        return self.cities.get(corporation, 0)

    def place_name(self, stop: str) -> str:
        return self.island.hex_of[stop].name or stop

    def with_token(self, corporation: str, city: str) -> "Board":
        holders, tokens, cities, node = self.holders.copy(), self.tokens.copy(), self.cities.copy(), self.node(city)
        cities[corporation] = self.cities_of(corporation) | node.bit
        holders[city] = _with(self.holders.get(city, ()), corporation)
        tokens[corporation] = _with(self.tokens_of(corporation), city)
        full = self.full | node.bit if len(holders[city]) == node.stop.slots else self.full & ~node.bit
        return Board(self.island, self.layouts, self.supply, self.nodes, holders, tokens, cities, full)

    def with_tile(self, hex: Hex, new: Layout) -> "Board":
        """The board after a lay that fits. No such lay renumbers a city, so the tokens stay as they are."""
        board, old = self.copy(), self.layouts[hex.index]
        board._put(hex, new)
        # Old track still leads where it did, unless the stops that it leads to may have changed places.
        stops = len(new.tile.stops)
        changed = new.edges if stops > 1 or len(old.tile.stops) > 1 else new.edges & ~old.edges
        for index in range(stops):
            for link in board._link(hex, new, index).links:
                if changed >> link.exit & 1:
                    board._relink(link, hex)
        if not stops:
            for edge in range(STOP):
                if changed >> edge & 1:
                    board._relink(follow(board.layouts, hex, edge), hex)
        return board

    def with_tiles(self, layouts: Mapping[str, Layout]) -> "Board":
        """The board with these tiles put down at once, on hexes without tokens."""
        board = self.copy()
        hexes = self.island.hexes
        for name, layout in layouts.items():
            board._put(hexes[name], layout)
        for hex in self.island.in_order:
            layout = board.layouts[hex.index]
            for index in range(len(layout.tile.stops)):
                if layout.pieces or board.nodes[hex.numbers[index]] is None:
                    board._link(hex, layout, index)
        return board

    def copy(self) -> "Board":
        """With nothing in its cache."""
        layouts, supply, nodes = self.layouts.copy(), self.supply.copy(), self.nodes.copy()
        return Board(self.island, layouts, supply, nodes, self.holders, self.tokens, self.cities, self.full)

    def _put(self, hex: Hex, layout: Layout) -> None:
        replaced = self.layouts[hex.index].tile
        if replaced.count:
            self.supply[replaced.index] += 1
        self.supply[layout.tile.index] -= 1
        self.layouts[hex.index] = layout
        for index in range(len(replaced.stops)):
            bit = 1 << hex.numbers[index]
            if self.full & bit and layout.tile.stops[index].slots > replaced.stops[index].slots:
                self.full ^= bit

    def _link(self, hex: Hex, layout: Layout, index: int) -> Node:
        node = Node(hex, layout, index, links_from(self.layouts, hex, index))
        self.nodes[node.number] = node
        return node

    def _relink(self, link: Link, built_on: Hex) -> None:
        """Beside that hex's own stops, only those that its track leads to have new links."""
        if link.number == DEAD_END or link.index == built_on.index:
            return
        node = self.numbered(link.number)
        links = node.links.copy()
        for place in range(len(links)):
            old = links[place]
            if old.index == built_on.index:
                is_dead_end = old.number == DEAD_END
                links[place] = onward(self.layouts, old) if is_dead_end else follow(self.layouts, node.hex, old.exit)
        self.nodes[node.number] = Node(node.hex, node.layout, node.index, links)


def _with(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(sorted([*names, name])) if names else (name,)


def empty_board(two_player_map: bool) -> Board:
    return _printed_board(two_player_map).copy()


def board_with(two_player_map: bool, layouts: Mapping[str, Layout]) -> Board:
    return _printed_board(two_player_map).with_tiles(layouts)


@cache
def _printed_board(two_player_map: bool) -> Board:
    played = island(two_player_map)
    layouts = [hex.printed for hex in island(False).in_order]  # no track leads to those that the map lacks
    for hex in played.in_order:
        layouts[hex.index] = hex.printed
    return Board(played, layouts, list(played.supply.values()), [None] * len(STOPS), {}, {}, {}, 0).with_tiles({})
