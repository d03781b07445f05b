"""The game as the expert imagines it: money, shares and trains, but no map, no events and no rare cases.

It decides nothing in a real game. It only has to be near enough, and a hundred times faster than the engine.
"""
