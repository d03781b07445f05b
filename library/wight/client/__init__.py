"""A typed client of the HTTP API."""

from wight.client.client import Client
from wight.client.errors import ApiError, JobFailed, Unreachable
from wight.client.mirror import Mirror

__all__ = ["ApiError", "Client", "JobFailed", "Mirror", "Unreachable"]
