"""A typed wrapper for each Lua script. `base.py` explains how the two sides share their names."""
