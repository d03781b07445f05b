import pytest

from tests.following.club import Club
from tests.harness.receiver import Receiver
from tests.service.hosting import Backend


@pytest.fixture(params=["server", pytest.param("cluster", marks=pytest.mark.slow)])
def backend(request):
    backend = Backend(request.getfixturevalue({"server": "redis_url", "cluster": "cluster_url"}[request.param]))
    yield backend
    backend.close()


@pytest.fixture
def club(backend):
    return Club(backend)


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver
