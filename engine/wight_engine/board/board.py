"""The tiles and tokens on the map."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

from wight_engine.board.island import Hex, Island, island
from wight_engine.board.layout import STOP, Layout
from wight_engine.board.links import DEAD_END, Link, follow, links_from
from wight_engine.box.tiles import Stop


class Board:
    """Never changed once made: a lay or a token gives a new board.

    So copies of a game share their board, and with it its cache of networks and best runs.
    """

    def __init__(
        self,
        island: Island,
        layouts: dict[str, Layout],
        supply: dict[str, int],
        stops: dict[str, Stop],
        links: dict[str, tuple[Link, ...]],
        holders: dict[str, tuple[str, ...]],
        tokens: dict[str, tuple[str, ...]],
    ) -> None:
        self.island = island
        self.layouts = layouts  # of every hex, printed or laid
        self.supply = supply
        self.stops = stops
        self.links = links
        self.holders = holders  # the corporations with a token in each city that has any
        self.tokens = tokens  # the cities of each corporation that has placed any
        self.known: dict[Hashable, Any] = {}  # networks and best runs

    def laid(self) -> dict[str, Layout]:
        return {hex: layout for hex, layout in self.layouts.items() if layout.tile.count}

    def is_full(self, stop: str) -> bool:
        holders = self.holders.get(stop)
        return holders is not None and len(holders) == self.stops[stop].slots

    def tokens_of(self, corporation: str) -> tuple[str, ...]:
        return self.tokens.get(corporation, ())

    def place_name(self, stop: str) -> str:
        return self.island.hex_of[stop].name or stop

    def with_token(self, corporation: str, city: str) -> "Board":
        holders = {**self.holders, city: tuple(sorted((*self.holders.get(city, ()), corporation)))}
        tokens = {**self.tokens, corporation: tuple(sorted((*self.tokens.get(corporation, ()), city)))}
        return Board(self.island, self.layouts, self.supply, self.stops, self.links, holders, tokens)

    def with_tile(self, hex: Hex, new: Layout) -> "Board":
        """The board after a lay that fits. No such lay renumbers a city, so the tokens stay as they are."""
        board = self._unshared()
        board._put(hex, new)
        board._relink(hex)
        return board

    def with_tiles(self, layouts: Mapping[str, Layout]) -> "Board":
        """The board with these tiles put down at once, on hexes without tokens."""
        board = self._unshared()
        hexes = self.island.hexes
        for name, layout in layouts.items():
            board._put(hexes[name], layout)
        for stop in board.stops:
            board._link(stop)
        return board

    def _unshared(self) -> "Board":
        layouts, supply, stops, links = self.layouts.copy(), self.supply.copy(), self.stops.copy(), self.links.copy()
        return Board(self.island, layouts, supply, stops, links, self.holders, self.tokens)

    def _put(self, hex: Hex, layout: Layout) -> None:
        replaced = self.layouts[hex.id].tile
        if replaced.count:
            self.supply[replaced.name] += 1
        self.supply[layout.tile.name] -= 1
        self.layouts[hex.id] = layout
        for index, stop in enumerate(layout.tile.stops):
            self.stops[hex.stops[index]] = stop

    def _link(self, stop: str) -> None:
        hex = self.island.hex_of[stop]
        self.links[stop] = links_from(self.layouts, hex, hex.stops.index(stop))

    def _relink(self, hex: Hex) -> None:
        """Only the hex's own stops, and those that its track leads to, have new links."""
        layout = self.layouts[hex.id]
        if layout.tile.stops:
            changed = set()
            for stop in hex.stops[: len(layout.tile.stops)]:
                self._link(stop)
                for link in self.links[stop]:
                    changed.add(link.to)
        else:
            changed = {follow(self.layouts, hex, edge).to for edge in range(STOP) if layout.joined[edge]}
        for stop in changed:
            if stop != DEAD_END and self.island.hex_of[stop] is not hex:
                self._link(stop)


def empty_board(two_player_map: bool) -> Board:
    return board_with(two_player_map, {})


def board_with(two_player_map: bool, layouts: Mapping[str, Layout]) -> Board:
    return _printed_board(two_player_map).with_tiles(layouts)


@cache
def _printed_board(two_player_map: bool) -> Board:
    played = island(two_player_map)
    hexes = played.hexes.values()
    stops = {name: stop for hex in hexes for name, stop in zip(hex.stops, hex.printed.tile.stops, strict=False)}
    return Board(played, {hex.id: hex.printed for hex in hexes}, played.supply, stops, {}, {}, {})
