"""numpy's integers are whole numbers, in a batch and on the way to a server."""

import json

import pytest

from wight import InvalidSetup, simulate

np = pytest.importorskip("numpy")


def test_a_batch_takes_them_and_gives_plain_json():
    def lines(kind):
        played, numbers = [], {"seed": 7, "first": 3, "max_commands": 20, "jobs": 1}
        summary = simulate(kind(2), ["random"] * 2, on_line=played.append, **{k: kind(n) for k, n in numbers.items()})
        return json.dumps([played, summary])

    assert lines(np.int64) == lines(np.uint8) == lines(int)


@pytest.mark.parametrize("games", [np.int64(0), np.float64(2.5), np.True_])
def test_a_batch_still_needs_a_count_of_games(games):
    with pytest.raises(InvalidSetup, match="`games` must be a whole number from 1 up"):
        simulate(games, ["random"] * 2)


def test_the_client_sends_them(client):
    hosted = client.create_game(["Ann", "Bob"])
    host, id_ = client.with_token(hosted["tokens"]["host"]), hosted["id"]
    assert host.send(id_, np.int64(0), {"type": "bid", "amount": np.int32(10)})["state"]["auction"]["bid"] == 10
    assert host.rewind(id_, np.int64(1), to=np.uint8(0))["version"] == 2
    assert host.fork(id_, np.int64(1))["version"] == host.game(id_, version=np.int64(1))["version"] == 1
