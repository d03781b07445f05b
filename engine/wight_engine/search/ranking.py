"""One train's routes in order of value, with sets of them kept as the bits of an integer."""

from collections import defaultdict

from wight_engine.search.packing import FIRST_TRACK, TALLY

LONGEST_KEPT = 100_000  # with more routes than this, a set for every byte would take too much memory

# For each bit of a byte, the table that turns bytes into that binary digit.
_DIGIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


def group_by_tally(routes: list[int]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for route in routes:
        groups[route & TALLY].append(route)
    return groups


class Ranking:
    """Route i is bit i of a set. The best route comes last, so a set's `bit_length` finds its best."""

    def __init__(self, groups: list[list[int]], values: list[int], above: int, width: int) -> None:
        """Ranks the groups of routes whose value is `above` a floor. `width` is the bytes that a route needs."""
        self.routes: list[int] = []
        self.values = [0]  # by `bit_length`: the empty set is worth 0
        for index in sorted([n for n, value in enumerate(values) if value > above], key=values.__getitem__):
            self.routes += groups[index]
            self.values += [values[index]] * len(groups[index])
        self.all = (1 << len(self.routes)) - 1
        self._width = width
        self._table = b""
        self._without: list[dict[int, int]] = [{} for _ in range(width)]

    def clear_of(self, route: int, among: int) -> int:
        """Those routes of a set that share no track with this one."""
        without = self._without
        position = FIRST_TRACK // 8
        for byte in (route >> FIRST_TRACK).to_bytes(self._width - position, "little"):
            if byte:
                known = without[position].get(byte)
                among &= self._lacking(position, byte) if known is None else known
            position += 1
        return among

    def meeting(self, stops: int, among: int) -> int:
        """Those routes of a set that visit one of these stops."""
        elsewhere = among
        for position, byte in enumerate(stops.to_bytes(self._width, "little")):
            if byte:
                elsewhere &= self._lacking(position, byte)
        return among ^ elsewhere

    def _lacking(self, position: int, byte: int) -> int:
        """The routes that have none of these bits in that byte."""
        known = self._without[position]
        if byte in known:
            return known[byte]
        lowest = byte & -byte
        if byte == lowest:
            routes = self.all ^ self._having(position, byte.bit_length() - 1)
        else:
            routes = self._lacking(position, lowest) & self._lacking(position, byte ^ lowest)
        if byte == lowest or len(self.routes) <= LONGEST_KEPT:
            known[byte] = routes
        return routes

    def _having(self, position: int, bit: int) -> int:
        """The set of routes that have this bit: one column of the routes' bytes, read as a binary number."""
        width = self._width
        if not self._table:
            self._table = b"".join([route.to_bytes(width, "little") for route in reversed(self.routes)])
        return int(self._table[position::width].translate(_DIGIT[bit]) or b"0", 2)
