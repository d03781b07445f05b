"""The connection to Redis, and whether it is fit to hold games."""
