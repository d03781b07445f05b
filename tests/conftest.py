"""Real servers and installs that tests in any area may ask for."""

from functools import partial

import pytest

from tests.harness import installs, pseudo, servers
from tests.harness.cluster import cluster
from tests.harness.declared_keys import checking_keys
from tests.harness.processes import unwind_on_signals
from tests.harness.service import RunningService
from wight_service.store import script as base

unwind_on_signals()
base.bind = checking_keys(base.bind)

# Their slow tests take minutes, so they start first, and no core stands idle at the end of a run.
LONGEST = ("tests/faults/", "tests/install/", "tests/browser/", "tests/processes/", "tests/release/", "tests/deploy/")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


@pytest.fixture(scope="session")
def redis_server():
    with servers.quick_folder() as folder, servers.RedisServer(folder, *servers.DURABLE) as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    """An empty real server, with no memory limit."""
    redis_server.client.config_set("maxmemory", 0)
    redis_server.client.flushall()
    return redis_server.url


@pytest.fixture(scope="session")
def redis_cluster():
    with servers.quick_folder() as folder, cluster(folder) as group:
        yield group


@pytest.fixture
def cluster_url(redis_cluster):
    """An empty real Cluster of three nodes."""
    for server in redis_cluster.servers:
        server.client.config_set("maxmemory", 0)
        server.client.flushall()
    return redis_cluster.url


@pytest.fixture(scope="session")
def running(tmp_path_factory, request):
    """A whole real `wight serve`, shared by the tests of a session. Tests that break one start their own."""
    # The pseudo-language takes seconds to make, so it is there only if a test will ask for it.
    is_asked = any(item.get_closest_marker("pseudo") for item in request.session.items)
    settings = {"language_folder": str(pseudo.file().parent)} if is_asked else {}
    with RunningService(tmp_path_factory.mktemp("service"), **settings) as running:
        yield running


@pytest.fixture(scope="session")
def server_url(running):
    return running.url


def installed_release(tmp_path_factory, commit):
    return installs.Install(installs.made_once(tmp_path_factory, commit, partial(installs.install_release, commit)))


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """The latest release, as an `Install`. A test that asks for it skips where git history lacks it."""
    return installed_release(tmp_path_factory, installs.RELEASE)


@pytest.fixture(scope="session", params=[installs.FIRST_RELEASE, installs.RELEASE])
def each_release(tmp_path_factory, request):
    return installed_release(tmp_path_factory, request.param)


@pytest.fixture(scope="session")
def sdist(tmp_path_factory):
    return next(installs.made_once(tmp_path_factory, "sdist", installs.build_sdist).glob("*.tar.gz"))


@pytest.fixture(scope="session")
def wheel(tmp_path_factory, sdist):
    """Today's wheel, built from the sdist."""
    return next(installs.made_once(tmp_path_factory, "wheel", partial(installs.build_wheel, sdist)).glob("*.whl"))


@pytest.fixture(scope="session")
def from_wheel(tmp_path_factory, wheel):
    """A plain `Install` of the wheel, on the pinned dependencies."""
    return installs.Install(installs.made_once(tmp_path_factory, "from-wheel", partial(installs.install_wheel, wheel)))


@pytest.fixture(scope="session")
def from_git(tmp_path_factory):
    """A plain `Install` from a git URL, with WIGHT_PURE=1, beside an older httpx."""
    return installs.Install(installs.made_once(tmp_path_factory, "from-git", installs.install_from_git))
