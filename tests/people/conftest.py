import pytest

from tests.api.caller import Api
from tests.service.hosting import Backend


@pytest.fixture(params=["server", pytest.param("cluster", marks=pytest.mark.slow)])
def backend(request):
    backend = Backend(request.getfixturevalue({"server": "redis_url", "cluster": "cluster_url"}[request.param]))
    yield backend
    backend.close()


@pytest.fixture
def api_with(backend):
    """Starts another API on the same Redis, with these settings."""
    return lambda **settings: Api(backend.service(**settings))


@pytest.fixture
def api(api_with):
    return api_with()
