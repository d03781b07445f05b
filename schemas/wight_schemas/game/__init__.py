"""The shape of what the engine takes."""
