"""When to look at the games that have a deadline."""
