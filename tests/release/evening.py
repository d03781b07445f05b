"""What a club leaves on a server, and all that can be read of it afterwards."""

import json
from pathlib import Path

import wight
from tests.harness import pseudo
from tests.recordings import FIXTURES, recording_path

PROGRAMS = Path(__file__).parent / "programs"
RECORDING = "random-0002"


def hold_evening(release, url):
    """Runs programs/club.py with the release's client. Gives its `games` by name, its `jobs` and its `batch`."""
    export = FIXTURES / "exports" / "random-0020.json.xz"
    return json.loads(release.run("python", PROGRAMS / "club.py", url, recording_path(RECORDING), export))


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def read_back(caller, evening):
    found = {name: _game(caller, game) for name, game in evening["games"].items()}
    results = [json.loads(line) for line in caller.results({"id": evening["batch"]})]
    batch = caller.get(f"/v1/batches/{evening['batch']}")
    del batch["expires_at"]  # a restore starts its time anew
    return found | {"batch": batch, "results": results}


def listing(caller):
    return {game["id"]: game for game in caller.get("/v1/games")["games"]}


def reads_in_another_language(caller, game_id):
    """The service must speak the pseudo-language. The sentences are made anew, so they must say what was stored."""
    path = f"/v1/games/{game_id}"
    stored, other = (
        [event for entry in _log(caller, path, lang=code) for event in entry["events"]] for code in ("en", pseudo.CODE)
    )
    assert stored
    assert [wight.describe(event) for event in stored] == [event["text"] for event in stored]
    game = caller.get(path, lang=pseudo.CODE, hints="true")
    read = [other, game, caller.get(f"{path}/stats", lang=pseudo.CODE)]
    names = [game["name"], *(seat[key] for seat in game["seats"] for key in ("player", "display_name"))]
    assert not (english := pseudo.untranslated(read, names)), english


def _log(caller, path, **query):
    pages = [caller.get(f"{path}/log", **query)]
    while pages[-1]["next"] is not None:
        pages.append(caller.get(f"{path}/log", after=pages[-1]["next"], **query))
    return [entry for page in pages for entry in page["entries"]]


def _game(caller, game):
    path, tokens = f"/v1/games/{game['id']}", game["tokens"]
    now = caller.send("GET", path, headers=bearer(tokens["host"])).json()
    seats = {}
    for player, token in tokens["seats"].items():
        orders = caller.send("GET", f"{path}/seats/{game['players'].index(player)}/orders", headers=bearer(token))
        seats[player] = {"you": caller.send("GET", path, headers=bearer(token)).json()["you"], "orders": orders.json()}
    return {
        "now": now,
        "earlier": caller.get(path, version=now["version"] // 2),
        "log": _log(caller, path),
        "seats": seats,
        "exported": caller.get(f"{path}/export")["commands"],
        "statistics": caller.get(f"{path}/stats"),
    }
