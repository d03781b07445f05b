"""What a run may be, and what it earns."""
