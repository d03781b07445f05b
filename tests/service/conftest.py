import pytest

from tests.service.hosting import Backend


@pytest.fixture(params=["fakeredis", "server", pytest.param("cluster", marks=pytest.mark.slow)])
def backend(request):
    """Every test of the store runs on each."""
    fixture = {"server": "redis_url", "cluster": "cluster_url"}.get(request.param)
    backend = Backend(fixture and request.getfixturevalue(fixture))
    yield backend
    backend.close()


@pytest.fixture
def service(backend):
    return backend.service()
