"""Keeping a bot online as a person of a server, which is what `wight connect` does."""
