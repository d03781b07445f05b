"""Cheaper reads: compression, answers that a client may keep, and long polls that need not wait."""

import gzip

import pytest

from tests.api.caller import problem

GZIP = {"Accept-Encoding": "gzip, br"}


def test_a_read_is_compressed_for_a_client_that_takes_it(api):
    path, client = f"{api.game(to=20).path}/log", api.app.test_client()
    plain, packed = client.get(path), client.get(path, headers=GZIP)
    assert gzip.decompress(packed.data) == plain.data
    assert int(packed.headers["Content-Length"]) == len(packed.data) < len(plain.data) / 3
    assert (packed.headers["Content-Encoding"], "Accept-Encoding" in plain.vary) == ("gzip", True)
    assert client.get(path, headers={"Accept-Encoding": "gzip;q=0"}).data == plain.data


def test_an_answer_with_tokens_is_never_compressed(api):
    assert "Content-Encoding" not in api.post("/v1/games", {"players": ["Ann", "Bob"]}, headers=GZIP).headers


@pytest.mark.parametrize(
    ("past", "latest"),
    [(f"{name}?version=2", name) for name in ("board.svg", "stats", "export")] + [("log?limit=2", "log?limit=4")],
)
def test_the_past_is_not_sent_again_until_the_game_is_gone(api, past, latest):
    game = api.game(to=3)
    tags = {each: api.get(f"{game.path}/{each}").headers["ETag"] for each in (past, latest)}

    def status(each):
        return api.get(f"{game.path}/{each}", headers={"If-None-Match": tags[each]}).status_code

    assert (status(past), status(latest)) == (304, 304)
    game.play_to(4)
    assert (status(past), status(latest)) == (304, 200)
    api.delete(game.path, token=game.host)
    assert status(past) == 404


def test_only_an_address_with_the_stamp_is_kept_without_asking(api):
    game = api.game(to=3)
    board, stamp = f"{game.path}/board.svg?version=2", game.read("?version=2")["stamp"]
    assert api.get(board).headers["Cache-Control"] == "private, no-cache"
    assert api.get(f"{board}&stamp={stamp}").headers["Cache-Control"] == "private, max-age=86400, immutable"
    assert problem(api.get(f"{board}&stamp=lost")) == (409, "stale_version")
    latest = api.get(f"{game.path}/board.svg?stamp={game.read()['stamp']}")
    assert latest.headers["Cache-Control"] == "private, no-cache"


def test_a_long_poll_waits_only_while_its_tag_is_current(api_with):
    api = api_with(max_waiters=0)  # so a request that would wait is refused
    game = api.game()
    poll, held = f"{game.path}?after=0&wait=30", {"If-None-Match": api.get(game.path).headers["ETag"]}
    assert problem(api.get(poll, headers=held)) == (429, "too_many_waiters")
    api.patch(f"{game.path}/seats/0", {"display_name": "Zoe"}, token=game.host)
    assert api.get(poll, headers=held).json["seats"][0]["display_name"] == "Zoe"
