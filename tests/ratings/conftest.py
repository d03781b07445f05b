from tests.people.conftest import api, api_with, backend

__all__ = ["api", "api_with", "backend"]
