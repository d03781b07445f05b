"""A club's evening on the server at URL, with the release's client: `club.py URL RECORDING EXPORT`.

It prints the ids and tokens of what it left there. The server may start new games under a later revision of the
rules, so those are played from its offers, and the recording is played in a game imported at the release's revision.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

from wight import ApiError, Client, Mirror, load_game, write_game

url, recording, export = sys.argv[1:]
anyone, recorded = Client(url), load_game(recording)


def host_of(game):
    return Client(url, token=game["tokens"]["host"])


def seat_of(game, player):
    return Client(url, token=game["tokens"]["seats"][player])


def first_offer(game):
    return {key: value["min"] if isinstance(value, dict) else value for key, value in game["legal"][0].items()}


def finished():
    game = anyone.import_game(write_game(replace(recorded, commands=[])))
    host = host_of(game)
    for version, command in enumerate(recorded.commands):
        latest = host.send(game["id"], version, command)
    assert latest["status"] == "finished"
    assert latest["state"]["result"]["scores"] == recorded.play().view()["result"]["scores"]
    assert Mirror(anyone).position(latest).is_over
    assert json.loads(anyone.export(game["id"]))["commands"] == list(recorded.commands)
    assert "<svg" in anyone.board_svg(game["id"]) and anyone.statistics(game["id"])
    return game


def with_bots():
    game = anyone.create_game(["Ann", "Bob", "Zoë"], bots={"Bob": "greedy", "Zoë": "random"})
    ann = seat_of(game, "Ann")
    for _ in range(6):
        turn = ann.wait_for_turn(game["id"], timeout=120)
        ann.send(game["id"], turn["version"], first_offer(turn), turn["stamp"])
    ann.wait_for_turn(game["id"], timeout=120)
    assert {"bot", "seat"} <= {entry["by"] for entry in ann.log(game["id"])}
    return game


def rewound():
    game = latest = anyone.create_game(["Ann", "Bob"], ["two_player_map"])
    host = host_of(game)
    for _ in range(5):
        latest = host.send(game["id"], latest["version"], first_offer(latest))
    undone = host.rewind(game["id"], 5, 2)
    assert host.rewind(game["id"], 6, undone["you"]["redo_to"])["state"] == latest["state"]
    latest = host.rewind(game["id"], 7, 3)
    preview = host.preview(game["id"], 8, [first_offer(latest)])
    assert host.send(game["id"], 8, first_offer(latest))["state"] == preview["state"]
    try:
        host.send(game["id"], 0, {"type": "pass"})
    except ApiError as error:
        assert error.code == "stale_version"
    else:
        raise AssertionError("A stale command was accepted.")
    host.set_display_name(game["id"], 0, "Ann of Ryde")
    game["tokens"]["seats"]["Bob"] = host.replace_token(game["id"], 1)
    return game


def with_orders(parent, version):
    """A fork at a run, where one seat that is not to act has standing orders."""
    game = anyone.fork(parent["id"], version)
    seat, player = next(each for each in enumerate(game["players"]) if each[1] != game["state"]["to_act"]["player"])
    seat_of(game, player).set_orders(game["id"], seat, pass_when_forced=True, run="total", pass_stock_round=True)
    assert seat_of(game, player).orders(game["id"], seat)["run"] == "total"
    return game


def abandoned():
    game = anyone.create_game(["Ann", "Bob", "Cat", "Dan"])
    assert host_of(game).set_bot(game["id"], 3, "greedy")["bot"] == "greedy"
    assert host_of(game).abandon_game(game["id"])["status"] == "abandoned"
    return game


def orphan():
    """A fork of a game that has since been deleted."""
    parent = anyone.import_game(write_game(replace(recorded, commands=recorded.commands[:40])))
    game = anyone.fork(parent["id"], 30)
    host_of(parent).delete_game(parent["id"])
    return game


assert anyone.is_alive() and anyone.is_ready() and anyone.components()["trains"] and anyone.limits()
first_run = next(version for version, command in enumerate(recorded.commands) if command.get("routes"))
games = {"finished": finished(), "with bots": with_bots(), "rewound": rewound(), "abandoned": abandoned()}
games |= {"with orders": with_orders(games["finished"], first_run), "orphan": orphan()}
games["imported"] = anyone.import_game(Path(export).read_bytes())

host, game_id = host_of(games["finished"]), games["finished"]["id"]
jobs = [host.create_job(game_id, kind, version=first_run)["id"] for kind in ("best_run", "nationalisation")]
run, forecast = (host.wait_for_job(job, timeout=120) for job in jobs)
assert host.quote(game_id, first_run, run["routes"])["revenue"] == run["revenue"] > 0 and forecast["scores"]

batch = anyone.create_batch(3, ["random", "greedy"], seed=7)["id"]
assert anyone.wait_for_batch(batch, timeout=120)["summary"]
assert [result["index"] for result in anyone.batch_results(batch)] == [0, 1, 2]
assert {game["id"] for game in anyone.games()} >= {game_id}

kept = {name: {key: game[key] for key in ("id", "players", "tokens")} for name, game in games.items()}
print(json.dumps({"games": kept, "jobs": jobs, "batch": batch, "first run": first_run}))
