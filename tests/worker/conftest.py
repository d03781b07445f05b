import pytest

from tests.service.hosting import Backend


@pytest.fixture
def backend(redis_url):
    backend = Backend(redis_url)
    yield backend
    backend.close()


@pytest.fixture
def service(backend):
    return backend.service()
