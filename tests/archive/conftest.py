import pytest

from tests.service.conftest import backend  # noqa: F401


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "archive"


@pytest.fixture
def process(backend, folder):  # noqa: F811
    """Makes another process's service, with nothing cached. Every game is due for the archive at once."""
    defaults = {"archive_url": folder.as_uri(), "archive_after_seconds": 0, "partitions": 2}
    return lambda **settings: backend.service(**defaults | settings)


@pytest.fixture
def service(process):
    return process()
