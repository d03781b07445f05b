"""A hosted game as plain objects: seats and tokens, undo and standing orders. Nothing here talks to Redis."""
