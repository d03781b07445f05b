import pytest

from tests.api.caller import Api
from tests.worker.conftest import backend

__all__ = ["backend"]


@pytest.fixture
def api_with(backend):
    """Starts another API on the same Redis, with these settings."""
    return lambda **settings: Api(backend.service(**settings))


@pytest.fixture
def api(api_with):
    return api_with()
