"""Routes that document themselves, and the OpenAPI document that they add up to."""

from wight_api.openapi.converters import CONVERTERS
from wight_api.openapi.generator import document
from wight_api.openapi.headers import ANYONE, FILE_NAME, IDEMPOTENCY_KEY, KEY, LOCATION, TOKEN
from wight_api.openapi.routes import Routes

__all__ = ["ANYONE", "CONVERTERS", "FILE_NAME", "IDEMPOTENCY_KEY", "KEY", "LOCATION", "TOKEN", "Routes", "document"]
