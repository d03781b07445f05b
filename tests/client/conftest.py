import pytest

from wight import Client


@pytest.fixture
def client(server_url):
    with Client(server_url) as client:
        yield client
