"""The search for the best run. docs/search.md explains it, and why it is exact."""
