"""A game's log: its entries, its snapshots, and the position at any version."""
