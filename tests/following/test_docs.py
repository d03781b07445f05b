import re

import pytest

from tests.following.club import KEY
from tests.harness.manual import DOCS
from tests.harness.processes import eventually
from tests.harness.receiver import LOOPBACK
from tests.harness.service import RunningService


@pytest.mark.slow
def test_the_examples_run_and_a_real_worker_delivers_with_no_secret_in_its_log(tmp_path, receiver):
    settings = {"api_keys": f"club:{KEY}", "webhook_allow": LOOPBACK, "webhook_delay_seconds": 0, "log_level": "debug"}
    receiver.answers = [500]
    with RunningService(tmp_path, worker_processes=1, **settings) as service:
        names = {"URL": service.url, "KEY": KEY, "RECEIVER": f"{receiver.url}/hush"}
        for example in re.findall(r"(?s)```python\n(.*?)```", (DOCS / "clubs.md").read_text()):
            exec(example, names)
        club = names["club"]
        changes = club.follow()
        game = club.create_game(["Cat", "Dan"])
        assert next(changes)["game"] == game["id"]
        eventually(lambda: len(club.deliveries(names["hook"]["id"])) == 2, "the second attempt")
    _, headers, body = receiver.received[1]
    assert names["receive"](body, headers) == ("turn", "Cat")
    assert "A task ran" in service.output
    assert "hush" not in service.output and names["secret"] not in service.output
