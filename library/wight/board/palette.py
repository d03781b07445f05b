"""Colours and type."""

SANS = "Inter, 'Helvetica Neue', Arial, sans-serif"
SERIF = "'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, serif"

INK = "#23272b"
FAINT_INK = "#6b6f62"
PAPER = "#fffdf7"
SEA = "#b4d3df"
SHALLOWS = ("#bedae4", "#cbe3e9")
SEA_INK = "#35607a"
SAND = "#eadfbd"
GRID = "#3a3520"
WALL = "#a8231c"
MOUNTAIN = "#8a6a45"
WATER = "#2f7fb0"

HEXES = {"white": "#e7ebd3", "yellow": "#f7dc6f", "green": "#8fc784", "brown": "#cf9f72", "blue": "#9cc4d6"}

# A token's colour, and that of the letters on it.
LIVERIES = {
    "C&N": ("#1565a8", "#ffffff"),
    "IOW": ("#c0272d", "#ffffff"),
    "IWNJ": ("#23272b", "#ffffff"),
    "FYN": ("#1c6e3d", "#ffffff"),
    "NGStL": ("#f2c21b", "#23272b"),
    "BHI&R": ("#70399b", "#ffffff"),
    "S&C": ("#5fd0cf", "#23272b"),
    "VYSC": ("#f08a3c", "#23272b"),
}

# A colour and a dash pattern for each train of a run, so that colour is never the only difference.
ROUTES = (("#d81b60", "none"), ("#1a56db", "9 6"), ("#6a1b9a", "0.1 6"), ("#00695c", "9 6 0.1 6"))
