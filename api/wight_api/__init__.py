"""The HTTP API: requests in, answers out, and no rules."""
