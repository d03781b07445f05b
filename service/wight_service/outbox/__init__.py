"""Pending work: what the workers owe, its leases, the sweep and the broker."""
