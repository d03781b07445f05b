"""The search for the best run. docs/internals/search.md explains it, and why it is exact."""
