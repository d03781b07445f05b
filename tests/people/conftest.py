from tests.api.conftest import api, api_with
from tests.following.conftest import backend

__all__ = ["api", "api_with", "backend"]
