"""The board as bare pieces of track, read from the view and the components alone: no links, bits or caches."""

from wight_engine import box_contents

ACROSS = ((0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1))


def neighbour(hex, edge):
    columns, rows = ACROSS[edge]
    return f"{chr(ord(hex[0]) + columns)}{int(hex[1:]) + rows}"


def border(hex, edge):
    """The same name for an edge from either side."""
    return frozenset((hex, neighbour(hex, edge)))


class PlainMap:
    """`pieces` are (hex, end, end), where an end is a stop's name or a `border`."""

    def __init__(self, laid, box):
        self.stops, self.pieces, self.at = {}, [], {}
        for hex, printed in box["hexes"].items():
            tile = box["tiles"][laid[hex]["tile"]] if hex in laid else printed
            rotation = laid[hex]["rotation"] if hex in laid else 0
            self.stops |= {f"{hex}-{index}": stop for index, stop in enumerate(tile["stops"])}
            for piece in tile["track"]:
                ends = [f"{hex}-{e[1]}" if e[0] == "s" else border(hex, (int(e[1]) + rotation) % 6) for e in piece]
                self.pieces.append((hex, *ends))
                for end in ends:
                    self.at.setdefault(end, []).append(self.pieces[-1])

    @classmethod
    def of(cls, game):
        return cls(game.view()["tiles"], box_contents(game.options))

    def leaving(self, end):
        """Each piece with this end, and its other end."""
        return [(piece, piece[2] if piece[1] == end else piece[1]) for piece in self.at.get(end, [])]

    def paths(self):
        """Every path of two stops or more that repeats no stop, in one direction, with its pieces."""
        found = []

        def walk(end, path, used):
            for piece, onward in self.leaving(end):
                if piece in used or onward in path:
                    continue
                if onward in self.stops:
                    if onward > path[0]:
                        found.append(([*path, onward], used | {piece}))
                    walk(onward, [*path, onward], used | {piece})
                else:
                    walk(onward, path if end in self.stops else [*path, piece[0]], used | {piece})

        for stop in self.stops:
            walk(stop, [stop], frozenset())
        return found
