"""The map and what lies on it: tiles, tokens, and where track leads."""
