"""The rules of 1860."""
