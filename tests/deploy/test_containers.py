import shutil

import pytest

from tests.deploy import containers
from tests.harness.players import Caller, Table
from tests.harness.processes import eventually
from wight_cli.launcher.binaries import find_server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    return containers.build_image(tmp_path_factory.mktemp("image"))


def test_the_image_runs_as_a_numbered_user_who_is_not_root():
    [user] = containers.instructions("USER")
    assert all(int(number) > 0 for number in user.split(":"))


@pytest.mark.parametrize("described", [containers.compose_containers, containers.kubernetes_containers])
def test_the_containers_become_healthy_serve_each_queue_and_stop_cleanly(image, described, tmp_path):
    if not shutil.which("valkey-cli", path=find_server().parent):
        pytest.skip("no valkey-cli beside the server")
    with containers.running(list(described()), image, tmp_path) as url:
        caller = Caller(url, headers={"X-API-Key": containers.SECRET["api-keys"].partition(":")[2]})
        assert all("<html" in caller.send("GET", page).text for page in ("/", "/docs"))
        table = Table(caller).play_to("run")
        assert caller.ended(table.ask({"type": "best_run"}))["status"] == "done"
        table.play().check()
        batch = caller.create("/v1/batches", {"games": 2, "bots": ["random", "random"]})
        assert caller.ended(f"/v1/batches/{batch['id']}")["done"] == 2
        game = caller.create("/v1/games", {"players": ["Ann", "Bob"], "bots": {"Ann": "random"}})
        assert caller.get(f"/v1/games/{game['id']}", after=0, wait=30)["version"] > 0
        eventually(lambda: caller.metric("wight_flags") == 0, "the folds")
